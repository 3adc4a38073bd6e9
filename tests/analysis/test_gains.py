import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import simcore
from simcore import InputError, analysis, lookup

RAILROADS = "russian-railroads"


def worth(**asked):
    return simcore.worth(RAILROADS, **{"bots": "standard", "jobs": 1, "progress": False, "games": 60, **asked})


def test_beside_gives_what_playing_against_that_item_gives():
    beside, against = worth(kind="start_bonus").beside("rouble"), worth(kind="start_bonus", against="rouble")
    assert_frame_equal(beside.table, against.table)
    assert beside.against == against.against
    with pytest.raises(InputError, match="'rouble'"):
        beside.beside("ruble")


def test_gains_keep_the_figures_of_each_worth_and_only_its_ranked_rows():
    found = {
        "many": worth(kind="end_bonus", overrides={"end_bonuses.flat.points": 60}),
        "few": worth(kind="end_bonus", games=5),
    }
    gains = analysis.gains(found)
    ranked = found["many"].estimates.filter("ranked").remove(item="ten_points")
    assert gains.table.select("item", "mean", "low").rows() == ranked.select("item", "points", "points_low").rows()
    assert set(gains.table["bots"]) == {"many"}
    assert "for “Flat points”" in gains.summary
    assert analysis.gains(found["few"], "win_rate").table.is_empty()


def test_only_what_lies_beyond_the_spread_of_its_like_stands_out():
    piles = {"early": [10, 25, 40, 55, 70, 85, 100], "late": [3, 4, 5, 6, 7, 8, 30]}
    rng = np.random.default_rng(0)
    rows = [
        (game, pile, f"{pile} {worth}", rng.normal(worth, 5))
        for pile in piles
        for worth in piles[pile]
        for game in range(400)
    ]
    means = analysis.mean(
        pl.DataFrame(rows, ["game", "pile", "label", "points"], orient="row"), "points", ["pile", "label"]
    )
    found = analysis.outliers(means, margin=2, within="pile")
    assert found.table.drop_nulls("stands_out").select("label", "stands_out").rows() == [("late 30", "strong")]
    assert found.table["pile"].to_list() == ["early"] * 7 + ["late"] * 7
    assert found.table["gap"][0] == pytest.approx(45, abs=1)
    assert found.summary == "Unusually strong: “late 30”"
    assert analysis.outliers(means, margin=30, within="pile").summary == "None stands out among its like"


def test_a_reading_drops_out_once_the_rules_supply_its_values():
    def readings(**overrides):
        return lookup.readings(simcore.simulate(RAILROADS, bots="random", games=1, overrides=overrides, progress=False))

    swapped = readings()["engineer piles A and B are swapped"]
    assert (swapped["engineers.engineer_2.pile"], swapped["engineers.engineer_15.pile"], len(swapped)) == ("B", "A", 14)
    assert set(readings()) - set(readings(**swapped)) == {"engineer piles A and B are swapped"}


def test_a_handicap_includes_the_one_that_the_games_had():
    def fitted(had):
        run = simcore.simulate(RAILROADS, bots="random", players=2, games=300, overrides={"seat_handicap": had})
        return analysis.handicap(run).table

    assert fitted([0, 50])["seat_handicap"].to_list() == fitted([0, 0])["points"].to_list()
