"""compare, ladder and replay on the command line."""

import shlex

import polars as pl
import pytest
from polars.testing import assert_frame_equal
from typer.testing import CliRunner

import simcore
from simcore.cli import app

COMPARE = "compare russian-railroads --bots random --games 40"


def simcore_says(command, *more, code=0):
    result = CliRunner().invoke(app, [*shlex.split(command), *map(str, more)])
    assert result.exit_code == code, (result.output, result.exception)
    return result.output


def test_flags_make_the_same_arms_as_python(tmp_path):
    output = simcore_says(
        f"{COMPARE} --force seat=4,decision=start_bonus,choice=doubler --grant seat=1,kind=end_bonus,item=flat,round=2"
        " --baseline-force seat=4,decision=start_bonus,choice=rouble"
        " --baseline-ban seat=any,decision=action,choice=hire"
        " --shared-set engineer_majority=[30,15] --where 'game < 30' --details"
        " --measure 'rounds: MAX(score)' --csv",
        tmp_path,
    )
    same = simcore.compare(
        "russian-railroads",
        bots="random",
        games=40,
        shared_overrides={"engineer_majority": [30, 15]},
        where="game < 30",
        variant=[
            simcore.force(seat=4, decision="start_bonus", choice="doubler"),
            simcore.grant(seat=1, kind="end_bonus", item="flat", round=2),
        ],
        baseline=[
            simcore.force(seat=4, decision="start_bonus", choice="rouble"),
            simcore.ban(seat=None, decision="action", choice="hire"),
        ],
    )
    assert str(same.variant.path) in output
    assert str(same.baseline.path) in output
    assert "applied in 100.0% of games" in output
    assert_frame_equal(pl.read_csv(tmp_path / "seats.csv").select("difference"), same.table.select("difference"))
    assert {"plans", "items", "choices", "tension", "measures", "on_seat"} < {path.stem for path in tmp_path.iterdir()}


def test_rules_and_bots_are_named_in_the_heading():
    output = simcore_says(f"{COMPARE} --set engineer_majority=[0,0] --baseline-bot 2=standard")
    assert "Variant: engineer_majority = [0, 0]; random in seat 2" in output
    assert "standard in seat 2" in output


def test_an_intervention_that_never_applies_gets_no_verdict():
    output = simcore_says(f"{COMPARE} --force seat=1,decision=start_bonus,choice=rouble")
    assert "applied in no game" in output
    assert "verdict" not in output


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--force rouble", "--force takes seat=N,decision=D,choice=C"),
        ("--force seat=4,decision=start_bonus", "has no choice"),
        ("--force seat=4,decison=start_bonus,choice=rouble", "Did you mean 'decision'"),
        ("--ban seat=four,decision=action,choice=hire", "seat must be a whole number"),
        ("--grant seat=1,seat=2,kind=end_bonus,item=flat", "given twice"),
        ("--bot novice", "SEAT=BOT"),
        ("--where 'rank = 1'", "cannot use 'rank'"),
        ("--measure MAX(scor)", "Did you mean 'score'"),
        ("--measure seets:MAX(score)", "Did you mean 'seats'"),
    ],
)
def test_bad_flags_exit_with_2_and_write_nothing(flags, message, tmp_path):
    assert message in simcore_says(f"{COMPARE} {flags} --out", tmp_path / "arms", code=2)
    assert not any(tmp_path.iterdir())


def test_a_bot_name_stays_text_in_the_ladder(tmp_path):
    profile = tmp_path / "=[bold]x.toml"
    profile.write_text('based_on = "standard"\n')
    output = simcore_says("ladder russian-railroads --games 10 --csv", tmp_path, "--bots", f"random,{profile}")
    assert "=[bold]x" in output
    assert pl.read_csv(tmp_path / "ratings.csv")["bot"].to_list() == ["'=[bold]x", "random"]


def test_replay_takes_a_number_or_a_kind_and_draws(tmp_path):
    run = simcore.simulate("russian-railroads", games=10, bots="random", out=tmp_path / "run")
    assert simcore_says("replay", run.path, 3) == f"{run.replay(3)}\n"
    output = simcore_says("replay", run.path, "closest", "--draw", tmp_path / "game.svg")
    assert f"game {run.find_game('closest')} of seed" in output
    assert (tmp_path / "game.svg").read_text().count("<svg") == 1
    assert "Unknown chart format" in simcore_says("replay", run.path, 3, "--draw", tmp_path / "game.doc", code=2)
