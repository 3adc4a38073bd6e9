"""How far behind the winner was."""

import polars as pl

from simcore.stats.paired import Frame


def comebacks(seats: Frame, rounds: Frame) -> pl.LazyFrame:
    """A row per game. `comeback`: the winner trailed at half-time. `deficit`: the most it trailed after any round.

    Half-time is the end of round 3 of 6 or 7, and of round 1 of 3. Seats that share a win share these too.
    """
    behind = rounds.lazy().select(
        "game",
        "seat",
        behind=pl.col("score").max().over("game", "round") - pl.col("score"),
        half_time=pl.col("round") == (pl.col("round").max().over("game") // 2).clip(1),
    )
    return (
        behind.join(seats.lazy().filter(pl.col("win") > 0).select("game", "seat"), on=["game", "seat"])
        .group_by("game", "seat")
        .agg(comeback=((pl.col("behind") > 0) & pl.col("half_time")).any(), deficit=pl.col("behind").max())
        .group_by("game")
        .agg(pl.col("comeback", "deficit").mean())
    )
