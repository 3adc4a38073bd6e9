"""Estimates from several independently tuned sets of bots, as one."""

from collections.abc import Sequence

import polars as pl

from simcore.stats.paired import critical_values

FIGURES = ("games", "baseline", "variant", "difference", "mean", "low", "high", "error", "saving")


def pool(frames: Sequence[pl.DataFrame], estimate: str = "difference", family: int = 1) -> pl.DataFrame:
    """The mean over tunings. Its interval comes from their spread, but is never narrower than the games alone allow.

    A row that one frame lacks counts as zero there, as it does for an item that nobody gained.
    """
    if len(frames) == 1:
        return frames[0]
    columns, count = frames[0].columns, len(frames)
    keys, value = [name for name in columns if name not in FIGURES], pl.col(estimate)
    means = [name for name in ("baseline", "variant", estimate) if name in columns]
    spread = ((value**2).sum() - value.sum() ** 2 / count).clip(0) / (count - 1) / count
    pooled = (
        pl.concat(frames)
        .group_by(keys, maintain_order=True)
        .agg(
            *(pl.col(name).sum() / count for name in means),
            *([pl.col("saving").mean()] if "saving" in columns else []),
            pl.col("games").sum(),
            between=spread.sqrt(),
            within=(pl.col("error") ** 2).sum().sqrt() / count,
        )
    )
    between = pl.col("between") * critical_values(pl.Series([count]), family).item()
    margin_of_error = pl.max_horizontal(between, pl.col("within") * critical_values(pooled["games"], family))
    error = pl.max_horizontal("between", "within")
    return pooled.with_columns(low=value - margin_of_error, high=value + margin_of_error, error=error).select(columns)
