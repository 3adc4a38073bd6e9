"""Observed win rates, with intervals that take the game as the unit."""

import warnings
from collections.abc import Sequence

import polars as pl

from simcore.stats.frames import Columns, column_list, group_keys, lazy_frame
from simcore.stats.paired import Frame, normal_value

GAMES_AT_ONCE = 250_000  # every sum below adds up over games, so memory need not grow with a run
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


def win_rates(frame: Frame, by: Columns, *, score: str = "score", game_count: int | None = None) -> pl.DataFrame:
    """A row per group: the `by` columns, `games` in which it occurs, `win_rate`, `low`, `high` and `mean_score`.

    `frame` has the columns `game` and `win`, and may have `seat` and `score`. A seat counts once in a group, however
    many of its rows are there. `game_count` saves a scan for the highest game number.
    """
    by = column_list(by)
    rows = lazy_frame(frame, *by, "game", "win")
    columns, groups = rows.collect_schema().names(), group_keys(by, RESULTS)
    keys = list(groups) or ["all"]  # with no groups, all rows are one
    rows = rows.select(
        "game",
        all=pl.lit(0),
        **groups,
        win=pl.col("win").cast(pl.Float64),
        seat="seat" if "seat" in columns else pl.lit(0),
        score=(pl.col(score) if score in columns else pl.lit(None)).cast(pl.Float64),
    )
    sums, seats = [], []
    for start in _slice_starts(rows, game_count):
        part = rows.filter(pl.col("game").is_between(start, start + GAMES_AT_ONCE, closed="left"))
        counted = (part.unique([*keys, "game", "seat"]) if "seat" in columns else part).collect(engine="streaming")
        sums.append(_sums(counted, keys))
        seats.append(counted.group_by(*keys, "seat").agg(rows=pl.len().cast(pl.Int64)))
    if by and "seat" not in by:
        _warn_of_seats(pl.concat(seats), groups)
    rates = _intervals(pl.concat(sums).group_by(keys).sum().sort(keys, nulls_last=True))
    mean_score = pl.col("score") / pl.col("n") if score in columns else pl.lit(None, pl.Float64)
    return rates.select(*groups, *RESULTS[:-1], mean_score=mean_score).rename(groups)


def _slice_starts(rows: pl.LazyFrame, game_count: int | None) -> list[int]:
    if game_count is not None:
        return list(range(0, max(1, game_count), GAMES_AT_ONCE))
    slices = rows.select(pl.col("game") // GAMES_AT_ONCE).unique().collect(engine="streaming")["game"]
    return [number * GAMES_AT_ONCE for number in slices.sort()] or [0]


def _sums(rows: pl.DataFrame, keys: Sequence[str]) -> pl.DataFrame:
    n, wins = pl.col("n"), pl.col("win")
    by_game = rows.lazy().group_by(*keys, "game").agg(wins.sum(), pl.col("score").sum(), n=pl.len().cast(pl.Float64))
    products = by_game.with_columns(games=pl.lit(1, pl.Int64), nn=n * n, n_wins=n * wins, wins_wins=wins * wins)
    return products.drop("game").group_by(keys).sum().collect()


def _intervals(sums: pl.DataFrame) -> pl.DataFrame:
    """Wilson's interval, at the number of independent trials that would give the variance seen between games."""
    games, rate = pl.col("games"), (pl.col("win") / pl.col("n")).clip(0, 1)
    coin = rate * (1 - rate)
    residuals = (pl.col("wins_wins") - 2 * rate * pl.col("n_wins") + rate**2 * pl.col("nn")).clip(0)
    seen = pl.when(coin > 0).then(residuals / (coin * pl.col("nn"))).otherwise(1.0)
    design_effect = (games * seen + PRIOR_GAMES) / (games + PRIOR_GAMES)
    low, high = wilson(rate, pl.col("n") ** 2 / (design_effect * pl.col("nn")))
    return sums.with_columns(win_rate=rate, low=low, high=high)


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
        counts.group_by(*groups, "seat")
        .agg(rows.sum())
        .with_columns(share=rows / rows.sum().over(*groups))
        .filter(rows >= SEAT_BOUND_ROWS, pl.col("share") >= 1 / seats + SEAT_BOUND * (1 - 1 / seats))
        .sort("rows", "seat", descending=True)
    )
    if bound.height:
        cases = bound.head(4).select(*groups, "seat", _share="share").rename(groups)
        warnings.warn(SeatWarning.about(list(groups.values()), cases), stacklevel=4)
