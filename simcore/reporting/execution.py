"""Run a notebook with papermill, and collect its blocks."""

import logging
import os
import pickle
import re
import subprocess
from base64 import b64decode
from collections.abc import Callable, Collection
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any

import nbformat
import papermill
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from simcore.errors import InputError, RunError, first_line
from simcore.parallel import interruptible
from simcore.reporting.page import JOURNAL, WITH_SVG, Block
from simcore.storage.files import data_folder

MOST_MEGABYTES, DEEPEST = 200, 100
CELLS: dict[str, Callable[..., Any]] = {"code": new_code_cell, "markdown": new_markdown_cell}
PROGRESS_LINE = re.compile(r"^.*: [\d,]+ of [\d,]+ .*", re.MULTILINE)

logging.getLogger("papermill").addHandler(logging.NullHandler())  # it warns of every flag that a notebook does not use


def _nested_too_deeply(value: Any, levels: int = DEEPEST) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return any(not levels or _nested_too_deeply(entry, levels - 1) for entry in inner)


def read_notebook(path: Path) -> Any:
    """Only the text and tags of its cells: stored outputs and the name of a kernel play no part."""
    if path.stat().st_size > MOST_MEGABYTES * 10**6:
        raise InputError(f"{path} is larger than a notebook may be: {MOST_MEGABYTES} MB. Clear its outputs.")
    try:
        if _nested_too_deeply(stored := nbformat.reader.reads(path.read_bytes())):
            raise RecursionError
        given = (cell for cell in nbformat.convert(stored, 4).cells if cell.cell_type != "raw")
        cells = [CELLS[cell.cell_type](cell.source, metadata={"tags": cell.metadata.get("tags", [])}) for cell in given]
    except RecursionError:
        raise InputError(f"{path} is not a notebook: it is nested more than {DEEPEST} levels deep.") from None
    except (ValueError, AttributeError, LookupError, TypeError, nbformat.ValidationError) as error:
        raise InputError(f"{path} is not a notebook: {first_line(error)}") from None
    if not any(cell.cell_type == "code" and "parameters" in cell.metadata.tags for cell in cells):
        raise InputError(f"{path} has no code cell tagged `parameters`. Begin from a copy of a shipped notebook.")
    if cells[0].cell_type != "markdown" or not cells[0].source.startswith("# "):
        raise InputError(f"{path} must begin with a Markdown cell that holds its title, as `# Title`.")
    return new_notebook(cells=cells)


def _environment(journal: Path) -> dict[str, str]:
    """Ours, with each folder made absolute, since the kernel works in another."""
    search_path = [*filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep)), str(Path(__file__).parents[2])]
    folders = {JOURNAL: [str(journal)], "SIMCORE_DATA": [str(data_folder())], "PYTHONPATH": search_path}
    folders |= {"SIMCORE_CACHE": [cache]} if (cache := os.environ.get("SIMCORE_CACHE")) else {}
    return {**os.environ, **{name: os.pathsep.join(map(os.path.abspath, paths)) for name, paths in folders.items()}}


def prose(text: str, tags: Collection[str]) -> Block:
    """A Markdown cell. Of one that stays in the notebook, only the heading counts: the topic of what follows."""
    if {"article", "appendix"} & {*tags}:
        return Block("paragraph", text, "appendix" in tags)
    return Block("topic", facts={"text": text.splitlines()[0][3:] if text.startswith("## ") else ""})


def execute(notebook: Any, folder: Path, values: dict[str, Any], tell: Callable[[str], None], svg: bool) -> list[Block]:
    """The blocks in their order, from the opening to the executed notebook. `tell` is given lines of progress."""
    kernels, place = [], ""

    class Kernel(AsyncKernelManager):
        async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
            kernels.append(self)
            # With no kernel folders, the kernel is this interpreter and never one that the user has registered.
            self.kernel_spec_manager = KernelSpecManager(kernel_dirs=[])
            # Not papermill's `cwd`, which would move the caller's whole process.
            await super().start_kernel(**options, cwd=folder, env=environment, stderr=subprocess.DEVNULL)

    def begin_cell(cell: Any, cell_index: int) -> None:
        nonlocal place
        if cell.cell_type == "markdown":
            prose(cell.source, ["article"] if cell_index == 0 else cell.metadata.tags).append_to(journal)
        tell(place := f"cell {cell_index + 1} of {len(notebook.cells) + 1}")  # papermill adds one

    def printed(text: str) -> None:
        for line in PROGRESS_LINE.findall(text):
            tell(f"{place}. {line}")

    how: dict[str, Any] = {"kernel_name": "python3", "language": "python", "kernel_manager_class": Kernel}
    how |= {"start_timeout": 300, "shutdown_kernel": "immediate", "raise_on_iopub_timeout": False}
    how |= {"progress_bar": False, "on_cell_start": begin_cell}
    how |= dict.fromkeys(("stdout_file", "stderr_file"), SimpleNamespace(write=printed, flush=lambda: None))
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        environment = _environment(journal := Path(scratch, "blocks")) | {WITH_SVG: "1" * svg}
        try:
            executed = interruptible(lambda: papermill.execute_notebook(notebook, None, values, **how))
        except KeyboardInterrupt:
            # A kernel that has yet to start ends at its first cell, when the journal's folder is gone.
            for process in filter(None, (getattr(kernel.provisioner, "process", None) for kernel in kernels)):
                process.kill()
            raise
        except papermill.PapermillExecutionError as error:
            if error.ename == InputError.__name__:
                raise InputError(error.evalue) from None
            raise RunError(re.sub(r"\x1b\[[\d;]*m", "", f"The notebook failed.{error}").strip()) from None
        except RuntimeError as error:  # jupyter_client has no class for a kernel that does not start
            raise RunError(f"The notebook's process ended early, perhaps for lack of memory: {error}") from None
        blocks = [pickle.loads(b64decode(line)) for line in journal.read_bytes().splitlines()]
        return [*blocks, Block("notebook", facts={"executed": executed})]
