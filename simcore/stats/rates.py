"""Observed win rates, with intervals that take the game as the unit."""

import warnings
from collections.abc import Iterable, Sequence

import polars as pl

from simcore.stats.frames import Columns, column_list, group_keys, lazy_frame
from simcore.stats.paired import Frame, normal_value
from simcore.stats.streaming import Totals, game_sums, in_blocks

PRIOR_GAMES = 3  # a few games cannot show that their results vary less than coin flips do
SEAT_BOUND = 0.6  # of the way from an even spread over the seats to a single seat
SEAT_BOUND_ROWS = 20
RESULTS = ("games", "win_rate", "low", "high", "mean_score")


class SeatWarning(UserWarning):
    """A group is nearly always one seat, so its win rate cannot be told from that seat's."""

    by: Sequence[str]
    cases: pl.DataFrame  # the `by` columns, `seat` and `_share`

    @classmethod
    def about(cls, by: Sequence[str], cases: pl.DataFrame) -> "SeatWarning":
        told = (
            f"{', '.join('none' if row[key] is None else str(row[key]) for key in by)} is seat {row['seat']} "
            f"{row['_share']:.0%} of the time"
            for row in cases.iter_rows(named=True)
        )
        warning = cls(
            f"Grouping by {', '.join(by)} nearly coincides with the seat: {'; '.join(told)}. These win rates mix "
            "the two. Group by seat as well, or measure the effect with `compare`."
        )
        warning.by, warning.cases = by, cases
        return warning


def win_rates(frame: Frame, by: Columns) -> pl.DataFrame:
    """A row per group: the `by` columns, `games` in which it occurs, `win_rate`, `low`, `high` and `mean_score`.

    `frame` has the columns `game` and `win`, and may have `seat` and `score`. A seat counts once in a group, however
    many of its rows are there.
    """
    return rates_of_cases(in_blocks(rate_cases(frame, column_list(by))), column_list(by))


def rate_cases(frame: Frame, by: Sequence[str], score: str = "score") -> pl.LazyFrame:
    """No more columns than `rates_of_cases` needs."""
    rows = lazy_frame(frame, *by, "game", "win")
    columns = rows.collect_schema().names()
    return rows.select(
        "game",
        *["seat"] * ("seat" in columns),
        **group_keys(by, RESULTS),
        win=pl.col("win").cast(pl.Float64),
        **{"score": pl.col(score).cast(pl.Float64)} if score in columns else {},
    )


def rates_of_cases(blocks: Iterable[pl.DataFrame], by: Sequence[str], repeats: bool = True) -> pl.DataFrame:
    """Most of the time goes on `repeats`: finding a seat's further rows in a group."""
    groups = group_keys(by, RESULTS)
    keys = list(groups) or ["all"]  # with no groups, all rows are one
    totals, seats = Totals(keys), Totals([*keys, "seat"])
    for block in blocks:
        rows, figures = block.lazy().with_columns(all=0), pl.col("^(win|score)$")
        if repeats and "seat" in block:
            rows = rows.unique([*keys, "game", "seat"]).collect(engine="in-memory").lazy()
        if "seat" in by:  # then a game has one row in a group
            per_game = rows.with_columns(_n=1)
        else:
            per_game = rows.group_by(*keys, "game").agg(figures.sum(), _n=pl.len())
            if by and "seat" in block:
                seats.add(rows.group_by(*keys, "seat").agg(rows=pl.len().cast(pl.Int64)).collect())
        totals.add(game_sums(per_game, keys, figures.sum(), d=pl.col("win")))
    if seats.parts:
        _warn_of_seats(seats.frame(), groups)
    rates = rate_intervals(totals.frame().sort(keys, nulls_last=True))
    mean_score = pl.col("score") / pl.col("_n") if "score" in rates else pl.lit(None, pl.Float64)
    return rates.select(*groups, "games", win_rate="mean", low="low", high="high", mean_score=mean_score).rename(groups)


def rate_intervals(sums: pl.DataFrame) -> pl.DataFrame:
    """Wilson's interval, at the number of independent trials that would give the variance seen between games.

    It adds `mean`, `low` and `high` to the `game_sums` of a total called d.
    """
    games, rate = pl.col("games"), (pl.col("_d") / pl.col("_n")).clip(0, 1)
    coin = rate * (1 - rate)
    residuals = (pl.col("_dd") - 2 * rate * pl.col("_dn") + rate**2 * pl.col("_nn")).clip(0)
    seen = pl.when(coin > 0).then(residuals / (coin * pl.col("_nn"))).otherwise(1.0)
    design_effect = (games * seen + PRIOR_GAMES) / (games + PRIOR_GAMES)
    low, high = wilson(rate, pl.col("_n") ** 2 / (design_effect * pl.col("_nn")))
    return sums.with_columns(mean=rate, low=low, high=high)


def wilson(rate: pl.Expr, trials: pl.Expr) -> tuple[pl.Expr, pl.Expr]:
    """Intervals of a rate that have a width, and stay between 0 and 1, however few the trials."""
    pull = normal_value() ** 2 / trials
    centre, half = (rate + pull / 2) / (1 + pull), (rate * (1 - rate) * pull + pull**2 / 4).sqrt() / (1 + pull)
    return pl.when(rate > 0).then(centre - half).otherwise(0.0), pl.when(rate < 1).then(centre + half).otherwise(1.0)


def _warn_of_seats(counts: pl.DataFrame, groups: dict[str, str]) -> None:
    seats = counts["seat"].n_unique()
    if seats < 2:
        return
    rows = pl.col("rows")
    bound = (
        counts.with_columns(share=rows / rows.sum().over(*groups))
        .filter(rows >= SEAT_BOUND_ROWS, pl.col("share") >= 1 / seats + SEAT_BOUND * (1 - 1 / seats))
        .sort("rows", "seat", descending=True)
    )
    if bound.height:
        cases = bound.head(4).select(*groups, "seat", _share="share").rename(groups)
        warnings.warn(SeatWarning.about(list(groups.values()), cases), stacklevel=4)
