"""Small samples. The spread between a few games says little, and t intervals come out far too narrow."""

import polars as pl

from simcore.stats.paired import normal_value
from simcore.stats.verdicts import FEWEST_GAMES

FEWEST_DIFFERING = 10
Z = normal_value()


def small_sample_intervals(differences: pl.DataFrame, counted: pl.Expr) -> pl.DataFrame:
    """Paired differences, with honest intervals where hardly any games differ from the rest.

    The `counted` rows are of wins or things, which differ by about one if at all. They get one more game each way
    (Bonett and Price). Other rows have no natural step, so few games that all agree give them no interval.
    """
    games, value = pl.col("games").cast(pl.Float64), pl.col("difference")
    spread = pl.col("error").fill_null(0) ** 2 * games * (games - 1)
    centre = value * games / (games + 2)
    error = (((spread + games * value**2 + 2) / (games + 2) - centre**2) / (games + 2)).sqrt()
    sparse, unknown = counted & (spread < FEWEST_DIFFERING), (spread == 0) & (games < FEWEST_GAMES)
    wider = {
        "low": pl.min_horizontal("low", centre - Z * error),
        "high": pl.max_horizontal("high", centre + Z * error),
        "error": pl.max_horizontal("error", error),
    }
    return differences.with_columns(
        pl.when(sparse).then(end).when(~unknown).then(name).alias(name) for name, end in wider.items()
    )


def clip_shares(differences: pl.DataFrame, shares: pl.Expr) -> pl.DataFrame:
    """Two shares differ by at most one."""
    return differences.with_columns(
        pl.when(shares).then(pl.col(name).clip(-1, 1)).otherwise(name).alias(name) for name in ("low", "high")
    )
