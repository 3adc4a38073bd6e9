"""Every experiment, training and analysis returns one kind of thing."""

import json
from html import escape

import numpy as np
import polars as pl
import pytest
from matplotlib.figure import Figure

import simcore
from simcore import analysis
from simcore.results.result import Result
from tests.helpers import invoke

GAME = "russian-railroads"
UNTRAINED = "Not fine-tuned for"
HOW = {"players": 2, "overrides": {"engineer_majority": [0, 0]}, "progress": False}
VARY = {"seat_handicap.2": [0, 5]}


@pytest.fixture(scope="module")
def bot():
    """An expert, whose name is markup."""
    return simcore.held_to(GAME, "kiev", name="<i>mine")


@pytest.fixture(autouse=True)
def _nobody_adapts(tmp_path, monkeypatch):
    """It takes long, and would end the need for a caveat."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("simcore.experiments.balance._checkers", lambda setup: [])
    for module in ("experiments.balance", "training.adapt"):
        monkeypatch.setattr(f"simcore.{module}.adapt", lambda setup, bot, **how: bot)


def run(bot):
    return simcore.simulate(GAME, games=12, bots=bot, **HOW)


RESULTS = {
    "compare": lambda bot: simcore.compare(GAME, games=12, bots=bot, **HOW),
    "retuned": lambda bot: simcore.compare(GAME, games=12, bots=bot, retune=True, **HOW),
    "worth": lambda bot: simcore.worth(GAME, "start_bonus", games=3, bots=bot, **HOW),
    "sweep": lambda bot: simcore.sweep(GAME, VARY, games=12, bots=bot, **HOW),
    "balance": lambda bot: simcore.balance(GAME, VARY, margin=0.25, games=40, trials=1, bots=bot, **HOW),
    "ladder": lambda bot: simcore.ladder(GAME, bots=[bot, "random"], games=6, **HOW),
    "tune": lambda bot: simcore.tune(GAME, out="a.toml", games=100, bots=bot, **HOW),
    "train": lambda bot: simcore.train(GAME, out="a.toml", games=100, exploit=bot, **HOW),
    "seat_rates": lambda bot: analysis.seat_rates({bot.name: run(bot)}),
    "handicap": lambda bot: analysis.handicap(run(bot)),
    "decided_by": lambda bot: analysis.decided_by(run(bot), "points_majority"),
    "agreement": lambda bot: analysis.agreement(run(bot), [bot, "random"], games=2),
    "mean": lambda bot: analysis.mean(run(bot).seats, "score", ["bot", "seat"], source=run(bot)),
    "difference": lambda bot: analysis.difference(run(bot).seats, run(bot).seats, "win", "seat", source=run(bot)),
    "verdicts": lambda bot: analysis.verdicts(RESULTS["mean"](bot), 1),
    "tiers": lambda bot: analysis.tiers(analysis.mean(run(bot).seats, "score", "seat", source=run(bot))),
    "gains": lambda bot: analysis.gains({bot.name: simcore.worth(GAME, "start_bonus", games=30, bots=bot, **HOW)}),
    "outliers": lambda bot: analysis.outliers(analysis.mean(run(bot).seats, "score", "seat", source=run(bot)), 2),
    "championship": lambda bot: analysis.championship(),
}


def test_no_analysis_is_left_out():
    assert {*analysis.__all__} - {*RESULTS} == {"Result"}


@pytest.mark.parametrize("name", [pytest.param(name, marks=[pytest.mark.slow] * (name == "train")) for name in RESULTS])
def test_a_result_has_its_table_summary_footer_caveat_chart_and_display(name, bot):
    result = RESULTS[name](bot)
    assert isinstance(result, Result)
    assert isinstance(result.table, pl.DataFrame)
    assert result.table.height
    assert result.summary[0].isupper()
    axes = result.plot()
    assert axes.get_title().split() == result.summary.split()
    assert "".join(axes.figure.get_supxlabel().split()) == "".join(result.footer.split())
    assert result.plot(ax=(mine := Figure().add_subplot()), title="Mine") is mine
    assert mine.get_title() == "Mine"
    page = result._repr_html_()
    assert "<table>" in page
    assert "<i>" not in page
    assert all(text in repr(result) and escape(text) in page for text in (result.summary, result.footer))
    if name == "championship":
        assert result.caveat is None
    else:
        assert bot.name in result.footer
        assert UNTRAINED in result.caveat
        assert result.caveat in result.footer


@pytest.mark.parametrize(
    "line",
    [
        "run {} --games 12",
        "compare {} --games 12",
        "worth {} --games 2 --kind start_bonus",
        "sweep {} --games 12 --vary seat_handicap.2=0,0",
        "balance {} --games 40 --trials 1 --margin 0.25 --vary seat_handicap.2=0,5",
        "ladder {} --games 2 --bots expert,random",
    ],
)
def test_json_has_the_caveat_under_changed_rules(line):
    found = json.loads(invoke(line.format(f"{GAME} --players 2 --set engineer_majority=[0,0] --json")).stdout)
    assert UNTRAINED in found["caveat"]
    assert line.startswith("run") or found["caveat"] in found["footer"]


def test_so_has_that_of_a_stored_run_or_a_position(bot):
    simcore.new_game(GAME, 2, overrides=HOW["overrides"]).play("rouble").save("p.toml")
    for words in (["chart", run(bot).path], ["replay", run(bot).path, 0], ["review", "p.toml", "--games", 2]):
        assert UNTRAINED in json.loads(invoke("", *words, "--json").stdout)["caveat"]


def test_there_is_no_caveat_under_the_rules_that_the_bots_know():
    assert analysis.seat_rates(simcore.simulate(GAME, games=2, players=2)).caveat is None


RANDOM = {"bots": "random", "players": 2, "games": 100, "progress": False}


def test_identical_arms_give_no_finding():
    assert simcore.compare(GAME, **RANDOM).summary == "No clear change in win rate"
    assert simcore.compare(GAME, games=30, players=2, bots="standard", retune=True).summary.startswith("No clear")
    assert "No setting" in simcore.sweep(GAME, {"seat_handicap.4": [0, 50]}, **RANDOM).summary  # nobody sits there


def test_a_planted_effect_is_named_with_its_direction():
    ahead = {"overrides": {"seat_handicap.1": 300}, **RANDOM}
    summary = simcore.compare(GAME, **ahead).summary
    assert ("rises" in summary, "falls" in summary) == ("seat 1" in summary, "seat 2" in summary) != (False, False)
    assert "fair at seat_handicap.2 = 300" in simcore.sweep(GAME, {"seat_handicap.2": [0, 300]}, **ahead).summary
    assert analysis.seat_rates(simcore.simulate(GAME, **ahead)).summary.endswith("for seat 2")


def test_the_extremes_of_many_equal_groups_are_seldom_called_different():
    random, claims = np.random.default_rng(0), 0
    for _ in range(20):
        first, second = (
            pl.DataFrame({"game": range(2000), "card": np.arange(2000) % 20, "score": random.normal(0, 9, 2000)})
            for _ in range(2)
        )
        results = analysis.mean(first, "score", "card"), analysis.difference(first, second, "score", "card")
        claims += sum(not result.summary.startswith("No clear") for result in results)
    assert claims <= 3
    planted = second.with_columns(pl.col("score") + 20 * (pl.col("card") == 7))
    assert "for card 7, but" in analysis.mean(planted, "score", "card").summary
    assert analysis.difference(planted, first, "score", "card").summary.startswith("The score falls")
