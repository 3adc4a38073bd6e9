"""Execute a study's notebook with given parameters, and collect its prose and sections."""

import base64
import json
import os
import re
import subprocess
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError

from simcore.errors import InputError
from simcore.runs.threads import interruptible
from simcore.studies.catalog import PACKAGE, Study
from simcore.studies.parameters import Parameters
from simcore.studies.progress import BUILDING, PROGRESS_TYPE
from simcore.studies.sections import SECTION_TYPE


class StudyFailed(RuntimeError):
    """A notebook stopped for a reason other than bad input."""


@dataclass
class Article:
    """What an executed notebook holds."""

    opening: str  # its first cell: the title and the question
    body: list[str] = field(default_factory=list)  # Markdown
    findings: list[dict[str, Any]] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    facts: dict[str, Any] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return self.opening.splitlines()[0].lstrip("# ")


class _Client(NotebookClient):
    on_progress: Callable[[str, int], None]

    def output(self, outs: Any, msg: Any, display_id: Any, cell_index: int) -> Any:
        if progress := msg["content"].get("data", {}).get(PROGRESS_TYPE):
            self.on_progress(progress["label"], progress["games"])
            return None
        return super().output(outs, msg, display_id, cell_index)


def execute(study: Study, parameters: Parameters, on_progress: Callable[[str, int], None]) -> Article:
    notebook = nbformat.read(study.notebook, as_version=4)
    cell = next(cell for cell in notebook.cells if "parameters" in cell.metadata.get("tags", ()))
    # As literals, so that nothing a user typed is run.
    cell.source += f"\nimport json\nglobals().update(json.loads({parameters_json(parameters)!r}))"
    # With no kernel folders, the kernel is this interpreter and never one that the user has registered.
    manager = AsyncKernelManager(
        kernel_name="python3",
        kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
    )
    client = _Client(notebook, km=manager, timeout=None, startup_timeout=300, record_timing=False)
    client.owns_km, client.on_progress, client.shutdown_kernel = True, on_progress, "immediate"
    search_path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(PACKAGE.parent)]))
    environment = {**os.environ, BUILDING: "1", "PYTHONPATH": search_path}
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
        raise StudyFailed(re.sub(r"\x1b\[[\d;]*m", "", str(error))) from None
    except DeadKernelError:
        raise StudyFailed("The notebook's process ended early. It may have run out of memory.") from None
    return collect(notebook)


def parameters_json(parameters: Parameters) -> str:
    return json.dumps(asdict(parameters), default=str)


def collect(notebook: Any) -> Article:
    """Cells tagged `notebook-only` are left out."""
    article = Article(notebook.cells[0].source)
    for cell in notebook.cells[1:]:
        tags = cell.metadata.get("tags", ())
        if "notebook-only" in tags:
            continue
        if cell.cell_type == "markdown":
            article.body.append(cell.source)
        for output in cell.get("outputs", ()):
            if section := output.get("data", {}).get(SECTION_TYPE):
                if repeated := article.files.keys() & section["files"].keys():
                    raise StudyFailed(f"Two sections write {', '.join(sorted(repeated))}.")
                article.body.append(section["markdown"])
                article.findings += section["findings"]
                article.files |= {name: base64.b64decode(data) for name, data in section["files"].items()}
                article.facts |= section["facts"]
    return article
