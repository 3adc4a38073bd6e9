"""Intervals keep their promise with few games, after picking the largest, and whenever play stops."""

import numpy as np
import polars as pl
import pytest

from simcore.experiments.compare.play import looks
from simcore.stats.few_games import small_sample_intervals
from simcore.stats.paired import critical_values, paired_differences
from simcore.stats.verdicts import anytime, judge


def differences(changes):
    """A row for each line of `changes`, which holds one experiment's difference in each game."""
    trial, game = np.indices(np.shape(changes)).reshape(2, -1)
    variant = pl.DataFrame({"trial": trial, "game": game, "x": np.ravel(changes).astype(float)})
    return paired_differences([(variant.with_columns(x=0.0), variant)], "x", by="trial", on=["trial", "game"])


def test_wins_that_never_differed_get_bonett_and_prices_interval():
    row = small_sample_intervals(differences([[0] * 8]), pl.lit(True)).row(0, named=True)
    reach = 1.959964 * (0.2 / 10) ** 0.5  # one game in ten each way
    assert (row["difference"], row["low"], row["high"]) == pytest.approx((0, -reach, reach))


def test_the_games_that_it_asks_for_then_are_about_enough():
    def judged(games):
        return judge(small_sample_intervals(differences([[0] * games]), pl.lit(True)), margin=0.005).row(0, named=True)

    assert 500 < judged(100)["games_needed"] < 600
    assert (judged(500)["verdict"], judged(600)["verdict"]) == ("undecided", "fair")


def test_scores_that_agree_in_few_games_get_no_interval_and_in_many_an_exact_one():
    few, many = (small_sample_intervals(differences([[12] * games]), pl.lit(False)) for games in (5, 30))
    assert few.select("difference", "low", "high").row(0) == (12, None, None)
    assert many.select("difference", "low", "high").row(0) == (12, 12, 12)


def test_many_differing_games_keep_the_t_interval():
    plain = differences([[1, -1, 0, 1] * 20])
    assert small_sample_intervals(plain, pl.lit(True)).equals(plain)


@pytest.mark.parametrize(("games", "rate"), [(5, 0.1), (20, 0.05), (100, 0.01)])
def test_a_rare_gain_is_covered(games, rate):
    plain = differences(np.random.default_rng(0).random((1000, games)) < rate)

    def covered(frame):
        return frame.select(pl.lit(rate).is_between("low", "high").mean()).item()

    assert covered(plain) < 0.7
    assert covered(small_sample_intervals(plain, pl.lit(True))) > 0.94


def watched(effect, trials=1000, seats=4, most=200_000):
    """Each seat's paired win rate at every look. A win is gained or lost in a fifth of the games."""
    games = np.array([*looks(most), most])
    chances = [0.1 + effect / 2, 0.1 - effect / 2, 0.8]
    counts = np.random.default_rng(1).multinomial(np.diff(games, prepend=0), chances, (trials, seats, len(games)))
    gained, lost, _ = np.moveaxis(counts.cumsum(axis=2), 3, 0)
    mean = (gained - lost) / games
    error = np.sqrt(((gained + lost) / games - mean**2) / (games - 1)).ravel()
    trial, _, look = np.indices(mean.shape).reshape(3, -1)
    frame = pl.DataFrame({"trial": trial, "games": games[look], "difference": mean.ravel()})
    reach = critical_values(frame["games"]) * error
    return frame.with_columns(low=pl.col("difference") - reach, high=pl.col("difference") + reach)


def test_stopping_at_any_look_keeps_the_error_rate_where_fixed_intervals_lose_it():
    """The truth lies on the margin, so that either verdict is an error."""
    frame = watched(0.01)

    def ever_wrong(judged):
        return judged.group_by("trial").agg((pl.col("verdict") != "undecided").any())["verdict"].mean()

    assert ever_wrong(judge(frame, margin=0.01, family=4)) > 0.15
    assert ever_wrong(judge(anytime(frame), margin=0.01, family=4, sequential=True)) < 0.05


@pytest.mark.parametrize(("effect", "verdict"), [(0, "fair"), (0.03, "matters")])
def test_a_clear_case_is_decided_rightly(effect, verdict):
    judged = judge(anytime(watched(effect, trials=100)), margin=0.01, family=4, sequential=True)
    assert set(judged["verdict"]) == {"undecided", verdict}
    assert set(judged.filter(games=200_000)["verdict"]) == {verdict}
