import numpy as np
import polars as pl
import pytest

from simcore.stats.paired import means
from simcore.stats.verdicts import judge, rounded_up, simultaneous


def interval(value, reach, games=10_000):
    return pl.DataFrame({"games": [games], "difference": [value], "low": [value - reach], "high": [value + reach]})


@pytest.mark.parametrize(
    ("value", "reach", "games", "verdict", "needed"),
    [
        (0.5, 1.0, 10_000, "fair", None),
        (-4.0, 1.0, 10_000, "matters", None),
        (1.5, 1.0, 10_000, "undecided", 40_000),
        (-2.25, 1.0, 10_000, "undecided", 160_000),
        (2.0, 1.0, 10_000, "undecided", None),
        (0.0, 0.0, 10_000, "fair", None),
        (0.0, 0.0, 100, "undecided", 300),
        (9.0, 1.0, 5, "undecided", 30),
    ],
)
def test_verdicts(value, reach, games, verdict, needed):
    assert judge(interval(value, reach, games), margin=2).select("verdict", "games_needed").row(0) == (verdict, needed)


def test_each_metric_has_its_margin_and_the_centre_moves_it():
    both = pl.concat([interval(0.5, 0.1)] * 2).with_columns(metric=pl.Series(["win_rate", "score"]))
    assert judge(both)["verdict"].to_list() == ["matters", "fair"]
    assert judge(interval(0.252, 0.003), margin=0.01, centre=0.25)["verdict"].item() == "fair"


def test_simultaneous_intervals_all_hold_together_where_single_ones_do_not():
    trials, rows, games = 400, 8, 40
    trial, row, game = np.indices((trials, rows, games)).reshape(3, -1)
    values = pl.DataFrame(
        {"trial": trial, "row": row, "game": game, "x": np.random.default_rng(2).normal(size=len(game))}
    )
    single = means(values, "x", by=["trial", "row"])

    def all_hold(frame):
        return frame.group_by("trial").agg(held=((pl.col("low") < 0) & (pl.col("high") > 0)).all())["held"].mean()

    assert all_hold(single) < 0.75
    assert 0.92 < all_hold(simultaneous(single, "mean", family=rows)) < 0.98


def test_games_needed_are_rounded_up_in_words():
    assert rounded_up(123_456) == 130_000
    assert rounded_up(87) == 87
