import _thread
from types import SimpleNamespace

import nbformat
import pytest

from simcore.studies import majority
from simcore.studies.catalog import RAILROADS
from simcore.studies.execution import execute
from simcore.studies.lab import Lab
from simcore.studies.parameters import Parameters


def study(folder, code):
    cells = [nbformat.v4.new_markdown_cell("# Title"), nbformat.v4.new_code_cell(metadata={"tags": ["parameters"]})]
    nbformat.write(nbformat.v4.new_notebook(cells=[*cells, nbformat.v4.new_code_cell(code)]), folder / "a.ipynb")
    return SimpleNamespace(notebook=folder / "a.ipynb")


@pytest.mark.slow
def test_a_notebook_runs_to_its_end_unless_ctrl_c_stops_it(tmp_path):
    tell = "from simcore.studies.progress import advance\nadvance('begun', games)"
    told = []
    assert execute(study(tmp_path, tell), Parameters(games=77), lambda *said: told.append(said)).title == "Title"
    assert told == [("begun", 77)]
    with pytest.raises(KeyboardInterrupt):
        execute(
            study(tmp_path, f"{tell}\nimport time\ntime.sleep(600)"), Parameters(), lambda *_: _thread.interrupt_main()
        )


def test_a_game_of_one_round_has_no_busiest_round(monkeypatch):
    monkeypatch.setattr("simcore.studies.progress.forecast", lambda *_: "")
    section = majority.race(Lab("engineer-majority", overrides={"setups.4.rounds": 1}, games=20, jobs=1), RAILROADS)
    assert "was not seen to change hands" in section.findings[0]
    assert "None" not in section.markdown()
