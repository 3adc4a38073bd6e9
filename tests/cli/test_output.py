"""What every command prints and writes: JSON, names, the rules' changes, and whole files."""

import json
import os
import sys
from pathlib import Path

import polars as pl
import pytest
from matplotlib import rc_context
from matplotlib.text import Text

import simcore
from simcore import plots
from simcore.cli.printing import say
from simcore.simulation.labels import as_shown
from simcore.storage.locks import sole_writer
from tests.helpers import edit_description, invoke

GAME = "russian-railroads"
PLAY = f"{GAME} --bots random --jobs 1"
NAME = "黒 $x^$ [bold]"


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run():
    named = {"start_bonuses.black_track.name": NAME}
    return simcore.simulate(GAME, games=40, bots="random", overrides=named, tables="items,moves", out="run", jobs=1)


@pytest.mark.parametrize(
    ("line", "table", "rows"),
    [
        (f"run {PLAY} --games 20", "by_seat", 4),
        (f"compare {PLAY} --games 20 --details", "seats", 8),
        (f"sweep {PLAY} --games 10 --vary seat_handicap.2=0,5", "table", 16),
        (f"balance {PLAY} --players 2 --margin 0.25 --vary seat_handicap.2=0,5", "after", 2),
        (f"ladder {GAME} --bots random,novice --games 4 --jobs 1", "ratings", 2),
        (f"tune {GAME} --players 2 --games 100 --jobs 1", "confirmation", 1),
    ],
)
def test_stdout_holds_only_json_and_stderr_begins_with_the_changes(line, table, rows, monkeypatch):
    monkeypatch.setattr("simcore.experiments.balance._checkers", lambda setup: [])  # asking experts takes long
    result = invoke(line, "--set", "declined_card_points=11", "--json")
    found = json.loads(result.stdout, parse_constant=pytest.fail)
    assert (found["format"], found["game"], len(found[table])) == (1, GAME, rows)
    assert result.stderr.splitlines()[1] == "  declined_card_points = 11 (was 10)"


def test_playing_on_from_a_position_says_what_its_rules_change(monkeypatch):
    monkeypatch.setattr("simcore.web.server.serve", lambda *_: None)
    simcore.new_game("russian-railroads", rules="no-majority").save("p.toml")
    assert "engineer_majority" in invoke("play russian-railroads --position p.toml --bots random").output


def test_rules_that_change_nothing_are_said_to():
    assert "change nothing" in invoke(f"run {PLAY} --games 2 --set declined_card_points=10").stdout.splitlines()[0]


@pytest.mark.filterwarnings("ignore:Grouping by")
def test_json_has_the_numbers_of_python_with_ids_and_names(run):
    rows = json.loads(invoke("chart run --by start_bonus --json").stdout)["win_rates"]
    assert pl.DataFrame(rows).drop("start_bonus_name").equals(run.win_rates("start_bonus"))
    assert {row["start_bonus"]: row["start_bonus_name"] for row in rows}["black_track"] == NAME
    moves = json.loads(invoke("replay run 0 --json").stdout)["moves"]
    assert [move["choice"] for move in moves] == run.replay(0).tables["moves"]["choice"].to_list()
    assert "random" in [row["bot"] for row in json.loads(invoke(f"bots {GAME} --json").stdout)["bots"]]


@pytest.mark.filterwarnings("ignore:Glyph")
@pytest.mark.parametrize(
    "grouping", ["--by start_bonus", "--by choice --table moves --where \"decision = 'start_bonus'\""]
)
def test_people_see_names_and_files_hold_ids(run, grouping):
    said = invoke(f"chart run {grouping} --out a.svg").output
    for text in (said.replace("start_bonus", ""), Path("a.svg").read_text("utf-8")):
        assert NAME in text
        assert "black_track" not in text
    invoke(f"chart run {grouping} --out a.csv")
    assert "black_track" in pl.read_csv("a.csv")[:, 0]


def test_two_things_of_one_name_stay_two():
    frame = pl.DataFrame({"item": ["a", "b", "c", "c"], "item_name": ["Same", "Same", "Own", "Own"]})
    assert as_shown(frame)["item"].to_list() == ["Same (a)", "Same (b)", "Own", "Own"]


def test_a_run_whose_rules_cannot_be_read_is_charted_by_ids(run):
    edit_description(run.path, rules=run.description.rules | {"spaces": 3})
    assert "black_track" in invoke("chart run --by start_bonus --out a.png").stdout


def test_a_comparison_leaves_no_table_of_an_earlier_one_and_no_untested_verdict(tmp_path):
    invoke(f"compare {PLAY} --games 10 --details --force seat=4,decision=start_bonus,choice=rouble --csv out")
    (tmp_path / "out" / "measures.csv").write_text("mine")
    invoke(f"compare {PLAY} --games 400 --force seat=1,decision=start_bonus,choice=rouble --csv out")
    assert sorted(path.name for path in (tmp_path / "out").glob("[!.]*")) == ["measures.csv", "seats.csv"]
    assert pl.read_csv("out/seats.csv")["verdict"].is_null().all()


def test_the_largest_of_many_differences_are_not_taken_for_findings():
    """Random bots that are denied one move of one turn play on at random, so hardly any count really changes."""
    ban = "--ban seat=1,decision=action,choice=roubles,round=1,nth=1"
    found = json.loads(invoke(f"compare {PLAY} --games 300 {ban} --details --json").stdout)
    choices = pl.DataFrame(found["choices"]).filter(pl.col("choice") != "roubles")
    assert (choices["difference"].abs() / choices["error"]).max() > 1
    assert ((choices["high"] - choices["difference"]) / choices["error"]).min() > 3.4  # of 1.96 for one row
    assert choices.filter((pl.col("low") > 0) | (pl.col("high") < 0)).is_empty()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("replay run 0 --draw run/seats/a.png", "a table's folder"),
        (f"compare {PLAY} --games 2 --csv run/items", "a table's folder"),
        (f"bots {GAME} --export run/moves/a.toml", "a table's folder"),
        ("replay run 0 --draw ''", "not the name of a file"),
        ("replay run 0 --draw .", "is a folder"),
        (f"run {PLAY} --games 2 --out ''", "not the name of a file"),
        (f"run {PLAY} --games 2 --out caf\udce9", "not UTF-8"),
        ("chart run --out a.png --title caf\udce9", "not UTF-8"),
    ],
)
def test_a_path_or_argument_that_cannot_serve_is_refused(run, tmp_path, line, message):
    before = set(tmp_path.rglob("*"))
    assert message in invoke(line, code=2).stderr
    assert set(tmp_path.rglob("*")) == before


@pytest.mark.parametrize("line", [f"compare {PLAY} --games 2", f"sweep {PLAY} --games 10 --vary seat_handicap.2=0,5"])
def test_a_folder_may_begin_with_a_tilde_and_hold_what_finder_leaves(line, tmp_path):
    (tmp_path / "~old").mkdir()
    (tmp_path / "~old" / ".DS_Store").touch()
    invoke(line, "--out", "~old")
    assert len(list((tmp_path / "~old").iterdir())) > 2


def test_a_second_tuning_into_one_file_is_refused(tmp_path):
    with sole_writer(tmp_path / "tuned.toml", is_file=True):
        assert "Another simcore" in invoke(f"tune {GAME} --games 100", code=2).stderr


@pytest.mark.skipif(sys.platform == "win32", reason="a closed pipe is another error there")
def test_work_goes_on_when_the_reader_has_gone(monkeypatch):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "w") as pipe:
        monkeypatch.setattr(sys, "stdout", pipe)
        say("lost")
        say("lost too")
        assert os.path.samestat(os.fstat(writer), os.stat(os.devnull))


@pytest.mark.filterwarnings("error::UserWarning")
def test_the_users_font_comes_first_and_another_has_the_letters_it_lacks():
    with rc_context({"font.family": "DejaVu Serif"}):
        axes = plots.intervals(pl.DataFrame({"x": [1], "y": ["☃"]}), "x", "y")  # which DejaVu Sans has
        axes.figure.savefig("a.png")
    families = next(text for text in axes.figure.findobj(Text) if text.get_text() == "☃").get_fontfamily()
    assert families[0] == "DejaVu Serif"
    assert "DejaVu Sans" in families
