"""Users have copied the notebooks of the first release, so those must still run."""

from pathlib import Path

import nbformat
import pytest

import simcore
from simcore.analysis import Result
from simcore.studies import lab

NOTEBOOKS = sorted((Path(__file__).parents[1] / "fixtures" / "release-0.1" / "notebooks").glob("*.ipynb"))


@pytest.mark.parametrize(
    "path",
    [NOTEBOOKS[0], *(pytest.param(path, marks=pytest.mark.slow) for path in NOTEBOOKS[1:])],
    ids=lambda p: p.stem,
)
def test_each_call_shows_an_analysis(path, capsys):
    parameters, opening, *calls, method = (
        cell.source for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"
    )
    names = {}
    exec(f"{parameters}\ngames, jobs = 100, 1\n{opening}", names)
    for cell in calls:
        *before, last = cell.splitlines()
        exec("\n".join(before), names)
        shown = eval(last, names)
        assert len(shown.table if isinstance(shown, Result) else shown), cell
    exec(method, names)
    assert "For the whole article, run: simcore report" in capsys.readouterr().out


def test_the_main_run_keeps_its_size_and_its_bots():
    run = lab.Lab("tour", games=50).main_run("russian-railroads")
    assert (run.path, run.game_count) == (simcore.simulate("russian-railroads", games=50).path, 50)
