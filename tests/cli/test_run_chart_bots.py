import subprocess
import sys

import polars as pl
import pytest
from matplotlib.text import Text
from typer.testing import CliRunner

import simcore
from simcore import InputError
from simcore.cli import COMMANDS, app
from simcore.cli.flags import parse_overrides
from simcore.plots import files
from simcore.text import csv_text, guard_cell, unguard_cell

GAME = "russian-railroads"


def invoke(*arguments, code=0):
    result = CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.output


@pytest.fixture(scope="module")
def run():
    return simcore.simulate(GAME, games=300, bots="standard", seed=3, progress=False)


@pytest.fixture
def charted(monkeypatch):
    """The words on the charts that are saved."""
    words, real = [], files.render

    def spy(figure, suffix):
        written = real(figure, suffix)
        words.extend(word for text in figure.findobj(Text) for word in text.get_text().split())
        return written

    monkeypatch.setattr(files, "render", spy)
    return lambda: " ".join(words)


def test_help_lists_every_command_and_imports_nothing_heavy():
    shown = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "simcore", "--help"], capture_output=True, text=True, check=True
    )
    assert all(f"  {command.__name__} " in shown.stdout for command in COMMANDS)
    imported = {line.split("|")[-1].strip() for line in shown.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"numba", "polars", "matplotlib", "pandas"}


def test_a_run_ends_with_its_win_rates_and_its_folder(tmp_path):
    out = tmp_path / "run"
    shown = invoke(
        "run", GAME, "--games", 50, "--bots", "standard, random", "--set", "engineer_majority=[30,15]", "--out", out
    )
    run = simcore.open_run(out)
    assert (run.players, run.setup.rules.engineer_majority) == (2, [30, 15])
    for row in pl.concat([run.win_rates(by).drop(by) for by in ("seat", "bot")]).iter_rows(named=True):
        assert f"{row['win_rate']:.1%} ({100 * row['low']:.1f} to {100 * row['high']:.1f})" in shown
    assert str(out) in shown


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["russian-railways"], "russian-railroads"),
        ([GAME, "--bots", "standart"], "standard"),
        ([GAME, "--bots", "standard,,random"], "missing"),
        ([GAME, "--players", 5], "2 to 4"),
        ([GAME, "--set", "engineer_majorty=[1,2]"], "engineer_majority"),
        ([GAME, "--set", "engineer_majority"], "KEY=VALUE"),
        ([GAME, "--tables", "round"], "rounds"),
        ([GAME, "--games", -1], "whole number"),
    ],
)
def test_bad_input_exits_with_2_and_writes_nothing(tmp_path, arguments, hint):
    assert hint in invoke("run", *arguments, "--out", tmp_path / "run", code=2)
    assert not list(tmp_path.iterdir())


def test_overrides_are_toml_values():
    settings = ["a=[30, 15]", " b = draft", "c=True", 'd="x=y"', "e.2.f=-3"]
    assert parse_overrides(settings) == {"a": [30, 15], "b": "draft", "c": True, "d": "x=y", "e.2.f": -3}
    for bad in (["a=30,15"], ["a="], ["=1"], ["a=1\nb=2"], ["a=1", "a=2"], ["a=" + "[" * 5000]):
        with pytest.raises(InputError):
            parse_overrides(bad)


def test_a_chart_of_start_bonuses_warns_of_the_seat(run, tmp_path, charted):
    assert "Warning: Grouping by start_bonus" in invoke(
        "chart", run.path, "--by", "start_bonus", "--out", tmp_path / "a.png"
    )
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert "nearly always one seat" in charted()


def test_a_chart_as_csv_has_the_numbers(run, tmp_path):
    invoke(
        "chart",
        run.path,
        "--by",
        "round,rank",
        "--table",
        "rounds",
        "--where",
        "score > 50",
        "--out",
        tmp_path / "a.csv",
    )
    rates = pl.read_csv(tmp_path / "a.csv")
    assert rates.filter(pl.col("rank") > 1)["win_rate"].max() == 0
    assert rates.filter(rank=1)["win_rate"].min() > 0.9


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["--by", "seats"], "'seat'"),
        (["--table", "item"], "'items'"),
        (["--where", "scor > 1"], "'score'"),
        (["--where", "score >"], "Cannot give win rates"),
        (["--where", "bot > 3"], "Cannot give win rates"),
        (["--where", "score < -500"], "nothing to chart"),
        (["--by", "game,bot,plan,seat"], "has room for 120"),
        (["--out", "a.jpg"], ".png"),
    ],
)
def test_a_bad_chart_is_refused(run, tmp_path, monkeypatch, arguments, hint):
    monkeypatch.chdir(tmp_path)
    assert hint in invoke("chart", run.path, "--out", "a.png", *arguments, code=2)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("out", ["mine/a.png", "mine/below/a.csv"])
def test_a_file_in_place_of_a_folder_is_bad_input(run, tmp_path, out):
    (tmp_path / "mine").write_text("mine")
    assert "mine as a folder: it is a file" in invoke("chart", run.path, "--out", tmp_path / out, code=2)
    assert (tmp_path / "mine").read_text() == "mine"


def test_the_caveat_is_in_the_summary_and_on_the_chart(tmp_path, charted):
    shown = invoke("run", "dynasties", "--games", 20, "--bots", "random", "--out", tmp_path / "run")
    caveat = simcore.open_run(tmp_path / "run").caveat
    assert caveat in shown
    invoke("chart", tmp_path / "run", "--out", tmp_path / "a.svg")
    assert caveat in charted()


def test_an_exported_bot_plays_and_its_name_stays_text(tmp_path, charted):
    name = "=[bold]$x^$:smile:"
    profile, out = tmp_path / f"{name}.toml", tmp_path / "run"
    assert "novice" in invoke("bots", GAME)
    invoke("bots", GAME, "standard", "--export", profile)
    profile.write_text(f"# Mine.\n{profile.read_text()}")
    assert "has been edited" in invoke("bots", GAME, "novice", "--export", profile, code=2)
    assert name in invoke("run", GAME, "--games", 20, "--bots", f"{profile},standard", "--out", out)
    mine, shipped = simcore.open_run(out).setup.packed_bots
    assert mine.tobytes() == shipped.tobytes()
    invoke("chart", out, "--by", "bot", "--out", tmp_path / "a.png")
    assert name in charted()
    invoke("chart", out, "--by", "bot", "--out", tmp_path / "a.csv")
    assert f"\n'{name}," in (tmp_path / "a.csv").read_text()


def test_csv_guards_text_and_leaves_numbers():
    names = ["=1+1", "+a", "-a", "@a", " =a", "'=a", "a-b", "'a"]
    written = pl.read_csv(csv_text(pl.DataFrame({"=name": names, "value": -1.5})).encode())
    assert written["'=name"].to_list() == ["'=1+1", "'+a", "'-a", "'@a", "' =a", "''=a", "a-b", "'a"]
    assert written["value"].to_list() == [-1.5] * len(names)
    assert [unguard_cell(guard_cell(name)) for name in names] == names
