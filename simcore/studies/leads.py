"""Who leads a race after each round, and whether the lead holds: in points, engineers or presence in a country."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simcore.kernel.records import Ints
from simcore.studies.estimates import mark_rare


def leaders(numbers: pl.Series, counts: Ints, prize: NDArray[Any]) -> pl.DataFrame:
    """`counts` is by game, round and seat, and `prize` (1 for coming first in the end) by game and seat.

    A row per game and round: `lead` over the second, 0 if level; whether the sole leader `kept` it; and whether the
    lead `changed`, which is when the sole leader is not the last seat to have been one.
    """
    ordered, leader = np.sort(counts, axis=2), counts.argmax(axis=2)
    lead, (games, rounds) = ordered[:, :, -1] - ordered[:, :, -2], leader.shape
    changed, last = np.zeros_like(lead, bool), np.full(games, -1)
    for at in range(rounds):
        changed[:, at] = (lead[:, at] > 0) & (last >= 0) & (leader[:, at] != last)
        last = np.where(lead[:, at] > 0, leader[:, at], last)
    return pl.DataFrame(
        {
            "game": np.repeat(numbers.to_numpy(), rounds),
            "round": np.tile(np.arange(1, rounds + 1), games),
            "lead": lead.ravel(),
            "kept": np.take_along_axis(prize, leader, axis=1).ravel().astype(np.float64),
            "changed": changed.ravel(),
        }
    )


def band(starts: Sequence[int]) -> pl.Expr:
    """The start of the band that a lead is in."""
    return pl.max_horizontal(pl.when(pl.col("lead") >= start).then(start) for start in starts).cast(pl.Int64)


def band_names(frame: pl.DataFrame, starts: Sequence[int]) -> pl.DataFrame:
    """Name the bands in `lead`, largest first, and mark the cells that are too rare to show."""
    ends = pairwise(starts)
    names = {start: f"{start}" if end == start + 1 else f"{start} to {end - 1}" for start, end in ends}
    names[starts[-1]] = f"{starts[-1]} or more"
    in_order = mark_rare(frame).sort("lead", "round", descending=[True, False])
    return in_order.with_columns(pl.col("lead").replace_strict(names, return_dtype=pl.String))
