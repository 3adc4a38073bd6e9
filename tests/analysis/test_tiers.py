import numpy as np
import polars as pl
import pytest

from simcore import InputError, analysis


def cards(points, reach):
    frame = pl.DataFrame({"item": list("abcdefgh"[: len(points)]), "points": points, "reach": reach}, strict=False)
    return frame.with_columns(
        points_low=pl.col("points") - pl.col("reach"), points_high=pl.col("points") + pl.col("reach")
    )


def test_near_neighbours_share_a_tier_however_far_its_top_is():
    table = analysis.tiers(cards([2.1, 9.6, 3.3, 2.7, 2.3, 5.9], 0.45)).table
    assert table.select("points", "tier").rows() == [(9.6, 1), (5.9, 2), (3.3, 3), (2.7, 3), (2.3, 3), (2.1, 3)]


def test_one_wide_interval_joins_the_tiers_that_it_reaches():
    assert analysis.tiers(cards([9.0, 5.0, 4.0, 0.0], [0.1, 0.1, 2, 0.1])).table["tier"].to_list() == [1, 2, 2, 3]


def test_a_row_without_an_interval_comes_last_and_has_no_tier():
    table = analysis.tiers(cards([50.0, 5.0, 1.0], [None, 1, 1])).table
    assert table.select("item", "tier").rows() == [("b", 1), ("c", 2), ("a", None)]


@pytest.mark.parametrize("seed", range(10))
def test_a_higher_tier_is_clearly_better_than_every_lower_one(seed):
    draw = np.random.default_rng(seed)
    table = analysis.tiers(cards(draw.uniform(0, 10, 8), draw.uniform(0, 0.8, 8))).table
    pairs = table.join(table, how="cross").filter(pl.col("tier") < pl.col("tier_right"))
    assert pairs.height
    assert (pairs["points_low"] > pairs["points_high_right"]).all()


def test_a_mean_is_ranked_by_its_own_interval_and_a_bare_column_is_refused():
    rows = pl.DataFrame({"game": [0, 1, 2] * 2, "card": list("aaabbb"), "paid": [1, 2, 1, 30, 31, 30]})
    ranked = analysis.tiers(analysis.mean(rows, "paid", "card"))
    assert [label.get_text() for label in ranked.plot().get_yticklabels()] == ["b", "a"]
    with pytest.raises(InputError, match="confidence interval of 'paid'"):
        analysis.tiers(rows, "paid")
