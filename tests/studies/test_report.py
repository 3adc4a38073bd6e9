from dataclasses import dataclass
from pathlib import Path

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

import simcore
from simcore.cli import app
from simcore.errors import InputError
from simcore.studies import markup, report
from simcore.studies.catalog import DYNASTIES, RAILROADS, Study
from simcore.studies.conditions import READINGS, other_assumptions
from simcore.studies.execution import Article, StudyFailed, execute
from simcore.studies.lab import Lab
from simcore.studies.parameters import Parameters


def run(*arguments):
    return CliRunner().invoke(app, ["report", *map(str, arguments)])


@pytest.fixture
def stub_notebooks(monkeypatch, tmp_path):
    """In place of executing notebooks. It returns the names of those that were asked for."""
    executed = []

    def stub(study, parameters, on_progress):
        executed.append(study.name)
        if study.name == "strategy" and executed.count("strategy") == 1:
            raise StudyFailed("out of luck")
        finding = {"text": f"Found {study.name}.", "details": [], "headline": True, "game": None, "caveat": None}
        facts = {"runs": {"shared": 100, study.name: 1}}
        return Article(f"# {study.name}", [], [finding], {f"{parameters.games}.csv": b"a"}, facts)

    monkeypatch.setenv("SIMCORE_DATA", str(tmp_path / "data"))
    monkeypatch.setattr(report, "execute", stub)
    return executed


def test_a_failed_study_costs_no_other_and_only_it_is_repeated(stub_notebooks, tmp_path):
    failed = run("all", "--games", 100, "--out", tmp_path / "out")
    assert failed.exit_code == 1
    assert "Not built: strategy" in failed.stderr
    assert "Found dynasties." in (tmp_path / "out" / "README.md").read_text("utf-8")

    studies = len(stub_notebooks)
    assert run("all", "--games", 100, "--out", tmp_path / "out").exit_code == 0
    assert stub_notebooks[studies:] == ["strategy"]
    assert f"rest on {100 + studies} simulated games" in (tmp_path / "out" / "README.md").read_text("utf-8")


def test_a_rebuild_drops_its_old_files_and_keeps_the_users(stub_notebooks, tmp_path):
    run("tour", "--games", 100, "--out", tmp_path)
    (tmp_path / "tour" / "notes.txt").write_text("mine")
    run("tour", "--games", 101, "--out", tmp_path)
    assert {"100.csv", "101.csv", "notes.txt"} & {path.name for path in (tmp_path / "tour").iterdir()} == {
        "101.csv",
        "notes.txt",
    }


@pytest.mark.parametrize(("study", "path"), [("tour", "tour/README.md"), ("all", "README.md")])
def test_other_files_are_not_written_over(stub_notebooks, tmp_path, study, path):
    (tmp_path / path).parent.mkdir(exist_ok=True)
    (tmp_path / path).write_text("mine")
    assert run(study, "--out", tmp_path).exit_code == 2
    assert (tmp_path / path).read_text() == "mine"
    assert not stub_notebooks


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["start-bonuses"], "'start-bonus'"),
        (["tour", "--set", "engineer_majorty=[0,0]"], "'engineer_majority'"),
        (["tour", "--set", "engineer_majority=-1"], "engineer_majority"),
        (["tour", "--rules", "no-majorty"], "no-majority"),
        (["tour", "--players", 6], "3 to 5"),
        (["tour", "--bots", "standrd"], "'standard'"),
        (["tour", "--games", 0], "games must be"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(tmp_path, arguments, words):
    refused = run(*arguments, "--out", tmp_path / "out")
    assert refused.exit_code == 2
    assert words in refused.stderr
    assert not (tmp_path / "out").exists()


def test_a_notebook_that_raises_is_reported_with_its_cause(tmp_path):
    @dataclass(frozen=True)
    class Broken(Study):
        notebook: Path = tmp_path / "broken.ipynb"

    cells = [
        nbformat.v4.new_code_cell("games = 0", metadata={"tags": ["parameters"]}),
        nbformat.v4.new_code_cell("raise OSError(f'no room for {games} games')"),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), Broken.notebook)
    with pytest.raises(StudyFailed, match="no room for 123 games"):
        execute(Broken("broken", 0, {}), Parameters(games=123), print)


def test_each_change_goes_to_the_game_that_knows_it():
    changes = {"engineer_majority": [9, 3], "wreath_points": 5, "setups.5.start_cards": 3}
    setups = Parameters(rules="crowns-need-all", overrides=changes, players=5, bots="kiev").setups
    railroads, dynasties = setups[RAILROADS], setups[DYNASTIES]
    assert (railroads.rules.engineer_majority, railroads.players, railroads.bots[0].name) == ([9, 3], 4, "kiev")
    assert (dynasties.rules.wreath_points, dynasties.players, dynasties.bots[0].name) == (5, 5, "standard")
    assert dynasties.rules.crowns_need_all
    assert dynasties.rules.setups[-1].start_cards == 3


def test_a_mistake_in_a_rules_file_is_never_passed_over(tmp_path):
    (tmp_path / "mine.toml").write_text('game = "russian-railroads"\nseat_handicap = [1, 2, 3, 4, 5]\n')
    with pytest.raises(InputError, match="seat_handicap"):
        _ = Parameters(rules=str(tmp_path / "mine.toml")).setups


def test_the_main_run_is_that_of_simulate():
    played = simcore.simulate(RAILROADS, games=50, progress=False)
    assert Lab("tour", games=50).main_run(RAILROADS).path == played.path


def test_every_reading_applies_until_the_user_supplies_its_values():
    for game, readings in READINGS.items():
        assert list(other_assumptions(Lab("tour", games=20), game)) == list(readings)
    supplied = Lab("tour", games=20, overrides={"upgrader_points": 4})
    assert READINGS[DYNASTIES].keys() - other_assumptions(supplied, DYNASTIES).keys() == {"upgraders worth 3"}


@given(
    st.text("\\`*_[]()<>&|~$#!+-=.:;1a ", min_size=1, max_size=12).map(lambda text: " ".join(text.split())).filter(bool)
)
def test_any_text_stays_text(text):
    shown = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    assert markup.fragment(markup.escape(text), {}) == f"<p>{shown}</p>\n"
    assert f"<li>{shown}</li>" in markup.fragment(markup.bullets([(text, ())]), {})
    assert f"<td>{shown}</td>" in markup.fragment(markup.table(["head"], [[text]]), {})
