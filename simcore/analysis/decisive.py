"""Does a source of points decide games?"""

import polars as pl

from simcore.analysis.estimates import VALUE, Value, value_sums
from simcore.analysis.seats import Runs, by_name
from simcore.errors import InputError
from simcore.results.footer import played
from simcore.results.result import Chart, Estimates, Result, stack
from simcore.results.wording import quoted, span
from simcore.runs.games import Games, Tables
from simcore.stats.frames import as_input_error, lazy_frame
from simcore.stats.rates import rate_intervals


def _share(run: Games, points: pl.Expr) -> pl.DataFrame:
    lazy_frame(run.seats, *points.meta.root_names())
    rest, column = pl.col("_rest"), run.played[0].setup.game.tie_break_column
    wins = rest == rest.max()
    if column and column in run.seats.collect_schema():
        wins &= pl.col(column) == pl.col(column).filter(wins).max()

    def changed(tables: Tables) -> pl.LazyFrame:
        games = tables("seats").with_columns(_rest=pl.col("score") - points.fill_null(0)).group_by("game")
        return games.agg((wins != (pl.col("win") > 0)).any().cast(pl.Float64).alias(VALUE))

    return rate_intervals(value_sums(run.in_blocks(changed), [])).select("games", share="mean", low="low", high="high")


def _in_words(points: pl.Expr) -> str:
    """An expression may take off only a part of its columns, so it is not named as they are."""
    columns = [name.removeprefix("points_").replace("_", " ") for name in dict.fromkeys(points.meta.root_names())]
    if points.meta.is_column():
        return f"the points of {quoted(columns)}"
    return f"the points worked out from {quoted(columns)}" if columns else "these points"


def decided_by(runs: Runs, points: Value, column: str = "bots") -> Result:
    """The `share` of `games` with other winners once `points` are taken off the same final boards; `low`, `high`.

    `points` is a column of `seats`, or an expression. A first `column` has the keys of a dict of runs, or the bots.
    """
    if not isinstance(points, str | pl.Expr):
        raise InputError(f"points must be the name of a column or a polars expression, not {points!r}.")
    taken = pl.col(points) if isinstance(points, str) else points
    with as_input_error(f"Cannot take {points} off the scores"):
        table = stack({name: _share(run, taken) for name, run in by_name(runs).items()}, column)
    summary = f"Without {_in_words(taken)}, {span(table['share'])} of the games had another winner"
    chart = Chart("intervals", table, x="share", y=column, percent=True, fair=0, xlabel="Games with another winner (%)")
    return Estimates(table, summary, chart, played(runs))
