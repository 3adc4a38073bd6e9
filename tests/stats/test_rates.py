import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from statsmodels.api import OLS
from statsmodels.stats.proportion import proportion_confint

from simcore import InputError
from simcore.stats import streaming
from simcore.stats.rates import SeatWarning, win_rates

pytestmark = pytest.mark.filterwarnings("error::simcore.stats.rates.SeatWarning")


def seats(games, seed=0):
    """Four seats with equal chances."""
    random = np.random.default_rng(seed)
    return pl.DataFrame(
        {
            "game": np.repeat(np.arange(games), 4),
            "seat": np.tile([1, 2, 3, 4], games),
            "win": np.eye(4)[random.integers(4, size=games)].ravel(),
            "score": random.integers(100, size=4 * games),
            "colour": random.choice(["red", "blue"], 4 * games),
        }
    )


def test_one_row_a_game_gives_wilsons_interval():
    frame = seats(300)
    for row in win_rates(frame, "seat").iter_rows(named=True):
        own = frame.filter(seat=row["seat"])
        assert (row["games"], row["mean_score"]) == (300, pytest.approx(own["score"].mean()))
        assert (row["low"], row["high"]) == pytest.approx(proportion_confint(own["win"].sum(), 300, method="wilson"))


def test_several_rows_a_game_agree_with_a_clustered_regression():
    red = seats(5_000).filter(colour="red")
    clusters = {"groups": red["game"].to_numpy()}
    fit = OLS(red["win"].to_numpy(), np.ones(red.height)).fit(cov_type="cluster", cov_kwds=clusters)
    row = win_rates(red, []).row(0, named=True)
    assert row["high"] - row["low"] == pytest.approx(np.ptp(fit.conf_int()), rel=0.005)


@pytest.mark.parametrize(("games", "most"), [(6, 1), (25, 0.98), (200, 0.965)])
def test_intervals_cover_the_truth_and_are_cautious_only_for_rare_groups(games, most):
    frame = seats(games * 1_000).with_columns(trial=pl.col("game") // games).filter(colour="red")
    found = win_rates(frame.drop("seat"), "trial")
    assert 0.935 <= ((found["low"] <= 0.25) & (found["high"] >= 0.25)).mean() <= most


def test_rare_groups_and_rates_of_nought_or_one_keep_honest_intervals():
    frame = pl.DataFrame({"game": [0, 1, 2, 3, 3], "win": [1, 0, 0, 1, 0], "item": ["won", "lost", "lost", "=", "="]})
    found = {row["item"]: (row["low"], row["high"]) for row in win_rates(frame, "item").iter_rows(named=True)}
    assert found["won"] == (pytest.approx(0.2065, abs=1e-4), 1)
    assert found["lost"] == (0, pytest.approx(0.6576, abs=1e-4))
    assert found["="][0] < 0.1 < 0.9 < found["="][1]


def test_a_seat_counts_once_in_a_group():
    frame = seats(100)
    assert_frame_equal(win_rates(pl.concat([frame, frame.filter(win=1)]), "colour"), win_rates(frame, "colour"))


def test_slices_add_up_to_the_whole(monkeypatch):
    frame = seats(500).lazy().filter(pl.col("score") > pl.col("score").mean())
    whole = win_rates(frame, ["colour", "seat"])
    monkeypatch.setattr(streaming, "GAMES_AT_ONCE", 70)
    assert_frame_equal(win_rates(frame, ["colour", "seat"]), whole)


def test_a_group_that_is_nearly_one_seat_gets_a_warning():
    mostly_last = (pl.col("seat") == 4) | (pl.col("score") < 3)
    frame = seats(400).with_columns(bonus=pl.when(mostly_last).then(pl.lit("rouble")))
    with pytest.warns(SeatWarning, match=r"rouble is seat 4 9\d%"):
        assert win_rates(frame, "bonus")["bonus"].to_list() == ["rouble", None]
    win_rates(frame, ["bonus", "seat"])
    win_rates(frame.filter(seat=4), "colour")


def test_an_unknown_column_is_refused():
    with pytest.raises(InputError, match="Did you mean 'colour'"):
        win_rates(seats(3), "color")
