"""`make reports`: build shipped articles into reports/, and store their outputs in notebooks/."""

import hashlib
import json
import sys
from typing import Any

import nbformat

from simcore.games import SHIPPED
from simcore.reporting.catalog import ARTICLES
from simcore.reporting.report import report
from simcore.reporting.skills import CLUB, LADDER
from simcore.simulation.setup import make_setup
from simcore.storage.files import write_whole

STAMP = "simcore"  # a key of a notebook's metadata
PICTURES = ("image/png", "text/html")


def stamp(notebook: Any) -> str:
    """Of what the outputs follow from: the notebook's code, and the rules and bots of each game that it names."""
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    games = [game for game in SHIPPED if game in "".join(code)]
    setups = [make_setup(game, bots=bot).describe() for game in games for bot in LADDER if bot != CLUB]
    return hashlib.sha256(json.dumps([code, setups], sort_keys=True).encode()).hexdigest()[:16]


def _kept(output: Any, count: int) -> Any:
    """Without a second, plain copy of a table."""
    if any(kind in output.data for kind in PICTURES) and "\n" in output.data.get("text/plain", ""):
        del output.data["text/plain"]
    if output.output_type == "execute_result":
        output.execution_count = count
    return output


def with_outputs(notebook: Any, executed: Any) -> Any:
    """Progress and warnings are left out: they hold times and paths."""
    ran = [cell for cell in executed.cells if cell.cell_type == "code"]
    ran = [cell for cell in ran if "injected-parameters" not in cell.metadata.tags]
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for count, (cell, done) in enumerate(zip(cells, ran, strict=True), 1):
        cell.outputs = [_kept(output, count) for output in done.outputs if "data" in output]
        cell.execution_count = count
    notebook.metadata[STAMP] = stamp(notebook)
    return notebook


def publish(article: str) -> None:
    print(built := report(article, linked=True))
    for name, executed in built._notebooks.items():
        notebook = with_outputs(nbformat.read(ARTICLES[name], 4), executed)
        write_whole(ARTICLES[name], f"{nbformat.writes(notebook)}\n".encode())


if __name__ == "__main__":
    for given in sys.argv[1:] or ["all"]:
        publish(given)
