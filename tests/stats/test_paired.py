import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from scipy import stats

from simcore.stats.comebacks import comebacks
from simcore.stats.paired import means, paired_counts, paired_differences


def arms(games=200, seats=3):
    random = np.random.default_rng(1)
    keys = {"game": np.repeat(np.arange(games), seats), "seat": np.tile(np.arange(1, seats + 1), games)}
    score = random.normal(300, 40, games * seats)
    changed = score + random.normal(3, 10, games * seats)
    return pl.DataFrame({**keys, "score": score}), pl.DataFrame({**keys, "score": changed})


def test_a_paired_interval_is_that_of_the_paired_t_test_whatever_the_row_order():
    baseline, variant = arms()
    row = paired_differences([(baseline, variant.reverse())], "score", by="seat").row(1, named=True)
    before, after = (arm.filter(seat=2)["score"].to_numpy() for arm in (baseline, variant))
    assert (row["seat"], row["games"]) == (2, 200)
    assert (row["low"], row["high"]) == pytest.approx(tuple(stats.ttest_rel(after, before).confidence_interval()))
    assert row["saving"] == pytest.approx((before.var() + after.var()) / (after - before).var())


def test_blocks_give_the_figures_of_the_whole():
    baseline, variant = arms()
    blocks = [
        (baseline.filter(block), variant.filter(block)) for block in (pl.col("game") // 70 == n for n in range(3))
    ]
    assert_frame_equal(paired_differences(blocks, "score"), paired_differences([(baseline, variant)], "score"))


def test_copies_of_a_seat_add_no_precision():
    one = arms(seats=1)[0]
    assert_frame_equal(means(pl.concat([one] * 4), "score"), means(one, "score"))


def test_a_game_without_a_row_counts_as_zero():
    baseline = pl.DataFrame({"game": [0, 0, 1], "item": ["a", "a", "b"]})
    variant = pl.DataFrame({"game": [0, 2], "item": ["a", "c"]})
    found = paired_counts([(baseline, variant)], "item", 4)
    assert found["difference"].to_list() == [-0.25, -0.25, 0.25]
    assert found["baseline"].to_list() == [0.5, 0.25, 0]
    assert found["error"][0] == pytest.approx(stats.sem([-1, 0, 0, 0]))


def test_one_game_gives_no_interval_and_none_gives_no_row():
    baseline, variant = arms(games=1)
    assert paired_differences([(baseline, variant)], "score")["low"].to_list() == [None]
    assert paired_differences([(baseline.clear(), variant)], "score").is_empty()


def test_a_comeback_is_a_win_from_behind_at_half_time():
    scores = {0: [(5, 1), (9, 8), (9, 30), (20, 31)], 1: [(1, 7), (9, 8), (12, 10), (20, 11)]}
    rows = [(g, r + 1, s + 1, pair[s]) for g, pairs in scores.items() for r, pair in enumerate(pairs) for s in (0, 1)]
    rounds = pl.DataFrame(rows, schema=["game", "round", "seat", "score"], orient="row")
    seats = pl.DataFrame({"game": [0, 0, 1, 1], "seat": [1, 2, 1, 2], "win": [0.0, 1.0, 1.0, 0.0]})
    assert comebacks(seats, rounds).sort("game").collect().rows() == [(0, 1.0, 4.0), (1, 0.0, 6.0)]
