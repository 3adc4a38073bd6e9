import numpy as np
import polars as pl
import pytest

from simcore.stats.ratings import ELO, ratings

TRUTH = {"weak": -200.0, "middle": 0.0, "strong": 120.0}


def table(bots, games, random):
    # With Gumbel noise, the odds of finishing ahead are exactly Bradley-Terry.
    form = np.array([TRUTH[bot] for bot in bots]) / ELO + random.gumbel(size=(games, len(bots)))
    rank = (-form).argsort(axis=1).argsort(axis=1) + 1
    return pl.DataFrame({"game": np.repeat(np.arange(games), len(bots)), "bot": bots * games, "rank": rank.ravel()})


def test_intervals_cover_known_ratings():
    random, held = np.random.default_rng(3), []
    for _ in range(40):
        tables = [table([bot, "middle", "middle", "middle"], 150, random) for bot in ("weak", "strong")]
        found = ratings(tables, "middle")
        held += [low <= TRUTH[bot] <= high for bot, _, _, low, high in found.filter(pl.col("bot") != "middle").rows()]
    assert found["bot"].to_list() == ["strong", "middle", "weak"]
    assert found["games"].to_list() == [150, 300, 150]
    assert found.row(1)[2:] == (0, 0, 0)
    assert 0.88 <= np.mean(held) < 1


def test_a_bot_that_never_loses_has_a_finite_rating_and_a_wide_interval():
    sweep = pl.DataFrame({"game": np.repeat(np.arange(100), 2), "bot": ["a", "b"] * 100, "rank": [1, 2] * 100})
    best = ratings([sweep], "b").row(0, named=True)
    assert best["rating"] == pytest.approx(400 * np.log10(100.5 / 0.5))
    assert 500 < best["low"] < best["rating"] < best["high"] - 500
