"""What one choice loses against others in the same worlds: in win chance, in VP, and in both together."""

from collections.abc import Iterable
from itertools import permutations
from math import sqrt
from typing import Any

import numpy as np
import polars as pl

from simcore.kernel.records import Floats
from simcore.positions.stepping import Node
from simcore.stats.few_games import small_sample_intervals
from simcore.stats.paired import critical_values
from simcore.stats.rates import wilson

DECIDED, SURELY_DECIDED = 0.02, 0.05  # how near to 0 or 1 a win rate lies, and its whole interval


def mean_gaps(gaps: Iterable[Floats], family: int, *, of_wins: bool) -> Floats:
    """For each row of paired differences its mean, low and high. The intervals of `family` such rows hold at once."""
    games, mean, spread = np.array([(len(row), row.mean(), row.std()) for row in gaps]).T
    error = spread / np.sqrt(games - 1)
    if of_wins:
        frame = pl.DataFrame({"games": games, "difference": mean, "error": error, "low": np.nan, "high": np.nan})
        error = small_sample_intervals(frame, pl.lit(True))["error"].to_numpy()
    margin_of_error = error * critical_values(pl.Series(games), family).to_numpy()
    return np.array([mean, mean - margin_of_error, mean + margin_of_error]).T


def losses_to_best(wins: Floats) -> Floats:
    """Each choice's mean, low and high against whichever is truly best, allowing for our not knowing which that is."""
    count = len(wins)
    if count == 1:
        return np.zeros((1, 3))
    gaps = mean_gaps((rival - mine for mine, rival in permutations(wins, 2)), count - 1, of_wins=True)
    return gaps.reshape(count, count - 1, 3).max(axis=1).clip(0, 1)


def cost_of(node: Node, loss: Any, vp_loss: Any) -> Any:
    """The loss in win chance, plus about what the VP would cost in a close game. VP gained excuse nothing.

    The lead that is safe shrinks with the root of the rounds left, as the spread of a random walk does.
    """
    left = max(1, node.setup.rounds + 1 - node.round) / node.setup.rounds
    return loss + np.maximum(vp_loss, 0) / (node.setup.game.close_margin * sqrt(left))


def is_decided(win_rates: Floats, games: int) -> bool:
    """Whether all these choices surely win, or all surely lose."""
    rate = min(win_rates.max(), 1 - win_rates.min())
    return bool(rate <= DECIDED and pl.select(wilson(pl.lit(rate), pl.lit(games))[1]).item() <= SURELY_DECIDED)
