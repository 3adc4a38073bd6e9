"""Means and paired differences, with 95% confidence intervals clustered by game."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
import polars as pl
from scipy.special import ndtri, stdtrit

from simcore.stats.frames import Columns, column_list
from simcore.stats.streaming import added_up, game_sums

Frame = pl.DataFrame | pl.LazyFrame

CONFIDENCE = 0.95


def critical_values(games: pl.Series, family: int = 1) -> pl.Series:
    """Standard errors to either side, such that `family` intervals all hold at once (Bonferroni)."""
    freedom = games.cast(pl.Float64).to_numpy() - 1
    return pl.Series(stdtrit(np.where(freedom > 0, freedom, np.nan), 1 - (1 - CONFIDENCE) / 2 / family)).fill_nan(None)


def normal_value(family: int = 1, confidence: float = CONFIDENCE) -> float:
    """The same for very many games."""
    return float(ndtri(1 - (1 - confidence) / 2 / family))


def widening(family: int) -> float:
    """The factor by which 95% confidence intervals must grow for `family` of them to hold at once."""
    return normal_value(max(1, family)) / normal_value()


def _sums(per_game: pl.LazyFrame, by: Sequence[str]) -> pl.DataFrame:
    """From a row per game and group: its `_n` cases, and their totals `_a` and `_b` in the two arms."""
    return game_sums(per_game, by, a=pl.col("_a"), b=pl.col("_b"), d=pl.col("_b") - pl.col("_a"))


def _variance(name: str) -> pl.Expr:
    """Of a ratio of sums over games."""
    games, n = pl.col("games"), pl.col("_n")
    mean, squares = pl.col(f"_{name}") / n, pl.col(f"_{name}{name}")
    spread = squares - 2 * mean * pl.col(f"_{name}n") + mean**2 * pl.col("_nn")
    spread = pl.when(spread > squares * 1e-12).then(spread).otherwise(0.0)  # below that is rounding
    return pl.when(games > 1).then(spread * games / (games - 1) / n**2)


def mean_intervals(sums: pl.DataFrame) -> pl.DataFrame:
    """Student's interval. It adds `mean`, `low`, `high` and `error` to the `game_sums` of a total called d."""
    mean, error = pl.col("_d") / pl.col("_n"), _variance("d").sqrt()
    margin_of_error = error * critical_values(sums["games"])
    return sums.with_columns(mean=mean, low=mean - margin_of_error, high=mean + margin_of_error, error=error)


def _estimates(sums: pl.DataFrame, by: Sequence[str]) -> pl.DataFrame:
    return mean_intervals(sums).select(
        *by,
        "games",
        baseline=pl.col("_a") / pl.col("_n"),
        variant=pl.col("_b") / pl.col("_n"),
        difference="mean",
        low="low",
        high="high",
        error="error",
        saving=pl.when(pl.col("error") > 0).then((_variance("a") + _variance("b")) / _variance("d")),
    )


def _differences(blocks: Iterable[pl.LazyFrame], values: list[str], by: list[str]) -> pl.DataFrame:
    """Each block has `game`, the groups, and `_a<i>` and `_b<i>` for value number i."""

    def parts() -> Iterator[pl.DataFrame]:
        for block in blocks:
            rows = block.collect().lazy()
            for i in range(len(values)):
                per_game = (
                    rows.drop_nulls([f"_a{i}", f"_b{i}"])
                    .group_by(list(dict.fromkeys(["game", *by])))
                    .agg(_n=pl.len(), _a=pl.col(f"_a{i}").sum(), _b=pl.col(f"_b{i}").sum())
                )
                yield _sums(per_game.with_columns(metric=pl.lit(i)), [*by, "metric"])

    sums = added_up(parts(), [*by, "metric"]).sort("metric", *by, nulls_last=True)
    named = sums.with_columns(metric=pl.Series(values, dtype=pl.String).gather(sums["metric"]))
    return _estimates(named, [*by, "metric"])


def _as_floats(values: Sequence[str], prefix: str) -> list[pl.Expr]:
    return [pl.col(value).cast(pl.Float64).alias(f"{prefix}{i}") for i, value in enumerate(values)]


def paired_differences(
    blocks: Iterable[tuple[Frame, Frame]], values: Columns, *, by: Columns = (), on: Columns | None = None
) -> pl.DataFrame:
    """Variant minus baseline: `by`, metric, games, baseline, variant, difference, low, high, error, saving.

    Each block is a baseline and a variant, and no game may be in two. Rows are matched `on` those of game, round and
    seat that both have; `by` is read from the baseline. `saving` is how many times as many games the same interval
    would take without pairing.
    """
    values, by = column_list(values), column_list(by)

    def matched(baseline: pl.LazyFrame, variant: pl.LazyFrame) -> pl.LazyFrame:
        shared = set(baseline.collect_schema()) & set(variant.collect_schema())
        keys = [key for key in ("game", "round", "seat") if key in shared] if on is None else column_list(on)
        left = baseline.select(*dict.fromkeys([*keys, *by]), *_as_floats(values, "_a"))
        return left.join(variant.select(*keys, *_as_floats(values, "_b")), on=keys, validate="1:1")

    return _differences((matched(baseline.lazy(), variant.lazy()) for baseline, variant in blocks), values, by)


def paired_counts(blocks: Iterable[tuple[Frame, Frame]], by: Columns, games: int) -> pl.DataFrame:
    """Rows per game in each group, compared. Those of the `games` games that have no such row count as zero."""
    by = column_list(by)

    def counted(baseline: Frame, variant: Frame) -> pl.DataFrame:
        left = baseline.lazy().group_by("game", *by).agg(_a=pl.len().cast(pl.Float64))
        right = variant.lazy().group_by("game", *by).agg(_b=pl.len().cast(pl.Float64))
        both = left.join(right, on=["game", *by], how="full", coalesce=True, nulls_equal=True)
        return _sums(both.with_columns(pl.col("_a", "_b").fill_null(0), _n=1), by)

    sums = added_up((counted(*block) for block in blocks), by).sort(by, nulls_last=True)
    return _estimates(sums.with_columns(games=pl.lit(games, pl.Int64), _n=float(games), _nn=float(games)), by)


def means(frame: Frame | Iterable[Frame], values: Columns, *, by: Columns = ()) -> pl.DataFrame:
    """`by`, metric, games, mean, low, high, error. It takes a frame with a `game` column, or blocks of one."""
    values, by = column_list(values), column_list(by)
    zeros = [pl.lit(0.0).alias(f"_a{i}") for i in range(len(values))]
    blocks = (
        block.lazy().select(*dict.fromkeys(["game", *by]), *_as_floats(values, "_b")).with_columns(zeros)
        for block in ([frame] if isinstance(frame, pl.DataFrame | pl.LazyFrame) else frame)
    )
    found = _differences(blocks, values, by).rename({"difference": "mean"})
    return found.select(*by, "metric", "games", "mean", "low", "high", "error")


def difference_of_means(
    blocks: Callable[[], Iterable[Sequence[pl.LazyFrame]]], by: list[str], independent: bool
) -> pl.DataFrame:
    """Of all rows' `value`: `by`, games, baseline, variant, difference, low, high, error, in the variant's order.

    Each block is a baseline and a variant. They are read twice: for the means, and for the spread around them.
    Unless they are known to be `independent`, rows with one game number are one cluster. That is right whether the
    deals were alike or not, and where every row has a partner it is the paired difference.
    """
    keys, value = by or ["_all"], pl.col("value")

    def stacked(block: Sequence[pl.LazyFrame]) -> pl.LazyFrame:
        arms = [rows.with_columns(_all=0, _arm=sign) for sign, rows in zip((-1, 1), block, strict=True)]
        return pl.concat(arms, how="vertical_relaxed")

    def totals(block: Sequence[pl.LazyFrame]) -> pl.DataFrame:
        counts = {"_rows": pl.len().cast(pl.Int64), "games": pl.col("game").n_unique().cast(pl.Int64)}
        groups = stacked(block).group_by(*keys, "_arm", maintain_order=True)
        return groups.agg(value.sum(), **counts).collect(engine="in-memory")

    means = added_up(map(totals, blocks()), [*keys, "_arm"]).with_columns(_mean=value / pl.col("_rows")).drop("value")
    means = means.with_row_index("_group").with_columns(pl.first("_group").over(keys))

    def spread(block: Sequence[pl.LazyFrame]) -> pl.DataFrame:
        rows, arm = stacked(block).join(means.lazy(), on=[*keys, "_arm"], nulls_equal=True), pl.col("_arm")
        share = arm * (value - pl.col("_mean")) / pl.col("_rows")  # what a row adds to the error of the difference
        clusters = rows.with_columns(_share=share).group_by("_group", "game", *["_arm"] * independent)
        return clusters.agg(pl.sum("_share")).group_by("_group").agg(_squares=(pl.col("_share") ** 2).sum()).collect()

    variant = means.filter(_arm=1).select(*keys, "_group", variant="_mean", _variant="games")
    baseline = means.filter(_arm=-1).select("_group", baseline="_mean", _baseline="games")
    found = variant.join(baseline, on="_group", maintain_order="left")
    found = found.join(added_up(map(spread, blocks()), ["_group"]), on="_group", maintain_order="left")
    games, gap = pl.col("games"), pl.col("variant") - pl.col("baseline")
    gap = pl.when(gap.abs() > 1e-12 * pl.col("baseline").abs()).then(gap).otherwise(0.0)
    squares = pl.when(pl.col("_squares") > 1e-24).then("_squares").otherwise(0.0)  # below these is rounding
    found = found.with_columns(games=pl.min_horizontal("_baseline", "_variant").cast(pl.Int64), difference=gap)
    found = found.with_columns(error=pl.when(games > 1).then((squares * games / (games - 1)).sqrt()))
    margin = pl.col("error") * critical_values(found["games"])
    return found.select(*by, "games", "baseline", "variant", "difference", "error", low=gap - margin, high=gap + margin)
