import json
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest
from typer.testing import CliRunner

import simcore
from simcore.cli import app
from simcore.experiments.balance import balance, search
from simcore.experiments.compare.retuned import compare_retuned
from simcore.experiments.parameters import make_parameters, with_changes
from simcore.experiments.sweep import sweep
from simcore.results.footer import Played
from simcore.simulation.setup import make_setup
from simcore.stats.pooling import pool
from simcore.training import adapt
from tests import helpers

GAME = "russian-railroads"
QUICK = {"bots": "random", "players": 2, "progress": False}


def invoke(line, *more, code=0):
    result = CliRunner().invoke(app, [*line.split(), *map(str, more)], catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.output


def test_ranges_become_values():
    setup = make_setup(GAME, players=3)
    parameters = make_parameters(
        setup, {"seat_handicap": "0..4:2", "Engineer_Majority.1": "0..45", "start_bonus_mode": ["NONE"]}, 5
    )
    assert [(parameter.key, parameter.values) for parameter in parameters] == [
        *((f"seat_handicap.{seat}", (0, 2, 4)) for seat in (1, 2, 3)),
        ("engineer_majority.1", (0, 10, 20, 30, 40, 45)),
        ("start_bonus_mode", ("none",)),
    ]


def test_a_sweep_is_paired_and_recovers_a_planted_effect():
    table = sweep(GAME, {"seat_handicap.2": [0, 10, 30]}, games=200, **QUICK).table
    scores, wins = table.filter(metric="score"), table.filter(metric="win_rate", seat=2)
    assert scores["difference"].to_list() == pytest.approx([0, 0, 0, 10, 0, 30])
    assert (scores["high"] - scores["low"]).max() == pytest.approx(0)
    assert 0 == wins["difference"][0] < wins["difference"][1] < wins["difference"][2]
    assert wins["value"].to_list() == pytest.approx((wins["baseline"] + wins["difference"]).to_list())


def test_the_sweep_command_writes_a_chart_and_a_table_and_spares_other_files(tmp_path):
    line = f"sweep {GAME} --bots random --games 20 --vary engineer_majority=[0,0],[40,20] --vary lines.kiev.length=2,9"
    said = invoke(line, "--out", tmp_path)
    assert "lines.kiev.length = 2 cannot be played" in said
    assert pl.read_csv(tmp_path / "sweep.csv")["engineer_majority"].unique().sort().to_list() == ["[0, 0]", "[40, 20]"]
    assert (tmp_path / "sweep.png").read_bytes().startswith(b"\x89PNG")
    (tmp_path / "sweep.csv").write_text("mine")
    assert "left as it is" in invoke(line, "--out", tmp_path, code=2)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("sweep", "Name a value to move"),
        ("sweep --vary engineer_majorty.1=0..9", "Did you mean 'engineer_majority.1'?"),
        ("sweep --vary engineer_workers=0..9", "1 to 6"),
        ("sweep --vary engineer_workers=3..1", "LOW..HIGH"),
        ("sweep --vary seat_handicap=0..9", "one or two values, not 4"),
        ("sweep --vary seat_handicap.1=0..999:1", "the limit is 200"),
        ("sweep --vary seat_handicap.1=0..9 --bots random --retune", "nothing to retune"),
        ("balance --vary seat_handicap=0..9 --vary seat_handicap.1=0..3", "two ranges"),
        ("balance --vary seat_handicap=0..9 --margin 1", "0.01 is one point"),
        ("balance --vary seat_handicap=0..9 --games 500", "could not show"),
    ],
)
def test_a_wrong_request_is_refused_before_anything_is_written(line, expected, tmp_path, monkeypatch):
    monkeypatch.setenv("SIMCORE_DATA", str(tmp_path / "runs"))
    assert expected in invoke(line, GAME, "--out", tmp_path / "out", code=2)
    assert not list(tmp_path.iterdir())


@pytest.fixture
def unchecked(monkeypatch):
    """No expert is asked, which takes long."""
    monkeypatch.setattr("simcore.experiments.balance._checkers", lambda setup: [])


@pytest.mark.usefixtures("unchecked")
def test_balance_repairs_a_planted_imbalance_with_a_small_change(tmp_path):
    out = tmp_path / "fair.toml"
    planted = f"balance {GAME} --bots random --players 2 --set seat_handicap=[60,0] --margin 0.05 --trials 6"
    said = invoke(planted, "--vary", "seat_handicap.2=0..120:5", "--vary", "declined_card_points=5..15", "--out", out)
    assert "smallest change found" in said
    rules = make_setup(GAME, rules=out).rules
    assert (rules.seat_handicap[0], rules.declined_card_points) == (60, 10)
    assert 40 <= rules.seat_handicap[1] <= 65
    rates = simcore.simulate(GAME, rules=out, games=3000, seed=99, **QUICK).win_rates("seat")
    assert (rates["win_rate"] - 0.5).abs().max() < 0.05
    out.write_text(out.read_text() + "# mine")
    assert "left as it is" in invoke(planted, "--vary", "seat_handicap.2=0..120", "--out", out, code=2)


@pytest.mark.usefixtures("unchecked")
def test_balance_says_so_when_no_change_is_enough_or_none_is_needed(tmp_path):
    line = f"balance {GAME} --bots random --players 2 --set seat_handicap=[200,0] --vary seat_handicap.2=0..5"
    assert "No change was found" in invoke(line, "--margin", 0.1, "--trials", 2, "--out", tmp_path / "fair.toml")
    assert not list(tmp_path.iterdir())
    found = balance(GAME, {"seat_handicap": "0..20"}, margin=0.1, **QUICK)
    assert (found.found, found.fair, found.changes) == (True, False, {})
    assert found.trials["seed"].is_unique().all()


@pytest.fixture
def experts(monkeypatch):
    """Adapting only marks a bot, and its games are random ones in which seat 1 has the bot's `head_start`."""
    seen, real = SimpleNamespace(head_start={}, adapted=[], played=[]), search.run_games

    def marked(setup, bot, **how):
        seen.adapted.append((bot.name, setup.rules.seat_handicap[:2]))
        return bot.model_copy(update={"skill": bot.skill.model_copy(update={"noise": 77.0})})

    def play(setup, *, label, **how):
        bot, own = setup.bots[0], setup.rules.seat_handicap[0]
        seen.played.append((label.split()[0], bot.name, bot.skill.noise == 77))
        skewed = with_changes(setup, {"seat_handicap.1": own + seen.head_start.get(bot.name, 0)})
        run = real(replace(skewed, bots=make_setup(GAME, players=2, bots="random").bots), **how)
        return SimpleNamespace(win_rates=run.win_rates, played=[Played(setup, run.game_count, run.seed)])

    monkeypatch.setattr("simcore.experiments.balance.adapt", marked)
    monkeypatch.setattr(search, "run_games", play)
    return seen


LOPSIDED = f"balance {GAME} --players 2 --set seat_handicap=[150,0] --vary seat_handicap.2=0,150"
LOPSIDED += " --margin 0.2 --trials 1 --json"


@pytest.mark.parametrize(
    ("bots", "checkers"), [("", ["expert-b"]), ("expert-b", ["expert"]), ("standard", ["expert", "expert-b"])]
)
def test_a_change_is_fair_once_two_adapted_experts_confirm_it_on_new_games(experts, bots, checkers, tmp_path):
    found = json.loads(helpers.invoke(LOPSIDED, *["--bots", bots] * bool(bots), "--out", tmp_path / "a.toml").stdout)
    assert (found["found"], found["fair"], found["changes"]) == (True, True, {"seat_handicap.2": 150})
    assert found["summary"].startswith("Fair")
    assert experts.played[-1 - len(checkers) :] == [
        ("Confirmation", bots or "expert", bots != "standard"),
        *(("Check", name, True) for name in checkers),
    ]
    assert all((name, [150, 150]) in experts.adapted for name in ("expert", "expert-b"))
    assert pl.DataFrame(found["trials"])["seed"].is_unique().all()


@pytest.mark.parametrize(
    ("bots", "doubter"), [("expert", "expert-b"), ("standard", "expert"), ("standard", "expert-b")]
)
def test_a_change_that_an_expert_does_not_confirm_is_found_but_not_fair(experts, bots, doubter, tmp_path):
    experts.head_start[doubter] = 300
    found = json.loads(helpers.invoke(LOPSIDED, "--bots", bots, "--out", tmp_path / "a.toml").stdout)
    assert (found["found"], found["fair"]) == (True, False)
    assert found["summary"].startswith("Not confirmed as fair")
    assert found["summary"].endswith(f"for {bots}, but not for {doubter}")
    assert "Not confirmed as fair" in (tmp_path / "a.toml").read_text("utf-8")


@pytest.fixture
def tunings(monkeypatch):
    """The rules, games and seed of each tuning. So few games decide nothing, so only the first is called a gain."""
    calls, real = [], adapt.tune_and_confirm

    def spy(setup, **how):
        calls.append((setup.rules.engineer_majority[0], how["games"], how["seed"]))
        return replace(real(setup, **how), table=pl.DataFrame({"difference": [0.1 if len(calls) == 1 else -0.1]}))

    monkeypatch.setattr(adapt, "tune_and_confirm", spy)
    return calls


def test_both_arms_are_retuned_alike_from_three_seeds(tunings):
    baseline, variant = (make_setup(GAME, players=2, bots="standard", rules=rules) for rules in (None, "no-majority"))
    how = {"games": 30, "seed": 5, "retune_games": 100, "progress": False}
    found = compare_retuned(baseline, variant, **how)
    seeds = {seed for _, _, seed in tunings}
    assert len(seeds) == 3
    assert sorted(tunings) == sorted((prize, 100, seed) for prize in (0, 40) for seed in seeds)
    assert found.games == 30
    assert [part.baseline.setup.bots != baseline.bots for part in found.parts] == [True, False, False]
    assert found.footer.count("retuned standard bots") == 2
    assert "Of 6 tunings, 1 beat" in found.notes[0]
    parts = np.mean([part.table["difference"] for part in found.parts], axis=0)
    assert found.table["difference"].to_list() == pytest.approx(parts)
    assert found.measure(majority=pl.col("points_majority").sum())["variant"].item() == 0

    same = compare_retuned(baseline, replace(baseline), **how)
    assert same.table.select(pl.col("difference", "low", "high").abs().max()).row(0) == (0, 0, 0)
    swept = sweep(GAME, {"engineer_majority": [[40, 20]]}, players=2, bots="standard", retune=True, **how)
    assert swept.table["baseline"].to_list() == pytest.approx(found.table["baseline"].to_list())
    assert len(tunings) == 6  # tuned bots are kept


@pytest.mark.usefixtures("unchecked")
def test_retuned_rules_are_confirmed_for_each_tuning():
    found = balance(
        GAME,
        {"seat_handicap.2": [0]},
        players=2,
        bots="standard",
        margin=0.25,
        retune=True,
        retune_games=100,
        progress=False,
    )
    assert found.after["tuning"].to_list() == [1, 1, 2, 2, 3, 3]


def test_the_luck_of_tuning_is_not_taken_for_an_effect():
    dice, covered = np.random.default_rng(0), []
    for luck in dice.normal(0, 0.02, (3, 2000)):
        row = {"case": np.arange(2000), "games": 10_000, "difference": luck, "low": 0.0, "high": 0.0, "error": 0.002}
        covered.append(pl.DataFrame(row))
    pooled = pool(covered)
    assert 0.93 < ((pooled["low"] <= 0) & (pooled["high"] >= 0)).mean() < 0.97
