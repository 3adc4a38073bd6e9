"""Execute a notebook with given parameters, and collect its blocks."""

import json
import os
import re
import subprocess
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError

from simcore.errors import InputError, first_line
from simcore.parallel import interruptible
from simcore.reporting.catalog import PACKAGE
from simcore.reporting.page import BLOCK_TYPE, BUILDING, STANDALONE, Block
from simcore.reporting.parameters import Parameters

Progress = Callable[[int, int, str], None]  # cells done, cells in all, and the notebook's last line of progress
PROGRESS_LINE = re.compile(r".*: [\d,]+ of [\d,]+ .*")


class NotebookFailed(RuntimeError):
    """A notebook stopped for a reason other than bad input."""


class _Client(NotebookClient):
    progress: Progress

    def output(self, outs: Any, msg: Any, display_id: Any, cell_index: int) -> Any:
        for line in PROGRESS_LINE.findall(msg["content"].get("text", "")):
            self.progress(cell_index, len(self.nb.cells), line)
        return super().output(outs, msg, display_id, cell_index)


def read_notebook(path: Path) -> Any:
    try:
        notebook = nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise InputError(f"{path} is not a notebook: {first_line(error)}") from None
    if not any(cell.cell_type == "code" and "parameters" in _tags(cell) for cell in notebook.cells):
        raise InputError(f"{path} has no code cell tagged `parameters`. Begin from a copy of a shipped notebook.")
    if notebook.cells[0].cell_type != "markdown" or not notebook.cells[0].source.startswith("# "):
        raise InputError(f"{path} must begin with a Markdown cell that holds its title, as `# Title`.")
    return notebook


def _tags(cell: Any) -> list[str]:
    return cell.metadata.get("tags", [])


def execute(path: Path, parameters: Parameters, progress: Progress, *, standalone: bool = False) -> list[Block]:
    """The blocks in their order. The first is the opening: the title and the question."""
    notebook = read_notebook(path)
    cell = next(cell for cell in notebook.cells if "parameters" in _tags(cell))
    # As literals, so that nothing a user typed is run.
    cell.source += f"\nimport json\nglobals().update(json.loads({json.dumps(asdict(parameters), default=str)!r}))"
    # With no kernel folders, the kernel is this interpreter and never one that the user has registered.
    manager = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = _Client(notebook, km=manager, timeout=None, startup_timeout=300, record_timing=False)
    client.owns_km, client.progress, client.shutdown_kernel = True, progress, "immediate"
    client.on_cell_start = lambda cell, cell_index: progress(cell_index, len(notebook.cells), "")
    search_path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(PACKAGE.parent)]))
    environment = {**os.environ, BUILDING: STANDALONE if standalone else "1", "PYTHONPATH": search_path}
    try:
        # On the main thread, nbclient would take Ctrl-C for itself and report a dead kernel.
        interruptible(partial(client.execute, env=environment, stderr=subprocess.DEVNULL))
    except KeyboardInterrupt:
        if process := getattr(manager.provisioner, "process", None):
            process.kill()
        raise
    except CellExecutionError as error:
        if error.ename == InputError.__name__:
            raise InputError(error.evalue) from None
        raise NotebookFailed(re.sub(r"\x1b\[[\d;]*m", "", str(error))) from None
    except DeadKernelError:
        raise NotebookFailed("The notebook's process ended early. It may have run out of memory.") from None
    except RuntimeError as error:  # jupyter_client has no class for a kernel that does not start
        raise NotebookFailed(f"The notebook could not be run: {error}") from None
    return _blocks(notebook)


def _blocks(notebook: Any) -> list[Block]:
    blocks = [Block("opening", notebook.cells[0].source)]
    for cell in notebook.cells[1:]:
        if cell.cell_type == "markdown" and {"article", "appendix"} & {*_tags(cell)}:
            blocks.append(Block("paragraph", cell.source, "appendix" in _tags(cell)))
        sent = (output.get("data", {}).get(BLOCK_TYPE) for output in cell.get("outputs", ()))
        blocks += map(Block.received, filter(None, sent))
    return blocks
