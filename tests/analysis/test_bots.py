import polars as pl
import pytest

import simcore
from simcore import InputError, analysis
from simcore.bots.files import load_profile
from simcore.games import get_game

RAILROADS = "russian-railroads"


@pytest.fixture(scope="module")
def run():
    return simcore.simulate(RAILROADS, games=30, tables=["moves"], jobs=1, progress=False)


def steady(name):
    expert = load_profile(get_game(RAILROADS), "expert")
    return expert.model_copy(update={"name": name, "network": expert.network.model_copy(update={"temperature": 0})})


def test_twins_always_agree_and_a_random_bot_agrees_by_chance(run):
    result = analysis.agreement(run, [steady("one"), steady("two"), "random"], decision="start_bonus")
    shares = {(bot, other): share for bot, other, share in result.table.select("bot", "other", "mean").rows()}
    assert shares["one", "two"] == shares["one", "one"] == 1
    assert shares["one", "random"] == shares["random", "one"]
    chance = (1 / 4 + 1 / 3 + 1 / 2) / 3
    for row in result.table.filter(other="random").to_dicts():
        assert row["low"] < chance < row["high"]
    assert len(result.plot().texts) == 9


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [({"bots": ["random", "random"]}, "name of its own"), ({"bots": "random", "decision": "acton"}, "action")],
)
def test_agreement_names_what_is_wrong(run, arguments, cause):
    with pytest.raises(InputError, match=cause):
        analysis.agreement(run, **arguments)


def test_the_championship_gives_its_published_figures():
    table = analysis.championship().table
    assert table.filter(measure="score")["mean"].round().to_list() == [451, 407, 375, 338]
    assert table.filter(measure="majority")["mean"].to_list() == pytest.approx([11 / 18, 3 / 18])


@pytest.mark.parametrize("bot", ["standard", "expert"])
def test_a_bot_that_is_held_to_a_plan_builds_it_more_than_its_rivals_do(bot):
    held = simcore.held_to(RAILROADS, "transsib", bot)
    seats = simcore.simulate(RAILROADS, games=40, bots=[held, bot, bot, bot], jobs=1, progress=False).seats
    built = dict(seats.group_by("bot").agg((pl.col("plan") == "transsib").mean()).collect().rows())
    assert built[f"{bot} on transsib"] > 0.8 > built[bot]


def test_a_plan_is_checked_and_a_bot_that_lacks_it_borrows_it():
    assert simcore.held_to(RAILROADS, "kiev", "industry").plans == simcore.held_to(RAILROADS, "kiev", "standard").plans
    with pytest.raises(InputError, match="kiev"):
        simcore.held_to(RAILROADS, "kiew")
