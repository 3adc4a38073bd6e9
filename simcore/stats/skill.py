"""Win rates by seat, had the players been seated at random.

A seat wins in proportion to exp(its own edge + its player's skill): a conditional logit, with normal priors.
"""

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.special import softmax

from simcore.stats.rates import wilson

SEAT_SPREAD, SKILL_SPREAD = 3.0, 2.0  # of the priors. They are wide: a narrow one would leave skill among the seats.
FEWEST_PLAYED = 3  # games; the skill of a rarer guest cannot be told from luck
DRAWS, STEPS = 1_000, 100
Floats = NDArray[np.float64]


def _fit(effects: NDArray[np.int64], wins: Floats, spreads: Floats) -> tuple[Floats, Floats]:
    """The likeliest values and their covariance. `effects` holds, by game and seat, the two that add up there."""
    design = np.eye(len(spreads))[effects].sum(axis=2)
    values = np.zeros(len(spreads))
    for _ in range(STEPS):
        chances = softmax(design @ values, axis=1)
        centred = (design - (chances[:, :, None] * design).sum(axis=1, keepdims=True)).reshape(chances.size, -1)
        curvature = centred.T @ (chances.reshape(-1, 1) * centred) + np.diag(spreads**-2)
        step = np.linalg.solve(curvature, centred.T @ wins.ravel() - values / spreads**2)
        values += step / max(1, np.abs(step).max())  # Newton's method overshoots from afar
        if np.abs(step).max() < 1e-8:
            break
    return values, np.linalg.inv(curvature)


def rates_allowing_for_skill(seats: pl.DataFrame) -> pl.DataFrame:
    """`seat`, `win_rate`, `low` and `high`, from whole games of one player count that are sorted by game and seat."""
    count, player = seats["seat"].n_unique(), pl.col("player")
    regular = pl.when(pl.len().over(player) >= FEWEST_PLAYED).then(player).rank("dense").fill_null(0)
    players = count + seats.select(regular).to_series().to_numpy().astype(np.int64).reshape(-1, count)
    spreads = np.array([SEAT_SPREAD] * count + [SKILL_SPREAD] * (1 + players.max() - count))
    effects = np.stack([np.broadcast_to(np.arange(count), players.shape), players], axis=2)
    values, covariance = _fit(effects, seats["win"].to_numpy().reshape(-1, count), spreads)
    turned = np.concatenate([np.roll(players, shift, axis=1) for shift in range(count)])  # everyone in every seat

    def rates(drawn: Floats) -> Floats:
        return softmax(drawn[:count] + drawn[turned], axis=1).mean(axis=0)

    draws = np.random.default_rng(0).multivariate_normal(values, covariance, DRAWS, method="cholesky")
    variance = pl.Series(np.var([rates(drawn) for drawn in draws], axis=0))
    # As an interval at the number of games that would give this spread, which is never more than were played.
    rate = pl.col("win_rate")
    trials = (rate * (1 - rate) / variance).clip(1, len(players))
    low, high = wilson(rate, trials)
    return pl.DataFrame({"seat": np.arange(count) + 1, "win_rate": rates(values)}).with_columns(low=low, high=high)
