"""Means and paired differences of any frame of games, with intervals that take the game as the unit."""

from collections.abc import Sequence
from dataclasses import replace
from numbers import Real
from typing import Any

import polars as pl

from simcore.errors import InputError, first_line
from simcore.results.footer import played
from simcore.results.result import Result
from simcore.stats.few_games import possible, small_sample_intervals
from simcore.stats.frames import lazy_frame, require_numbers
from simcore.stats.paired import means, paired_differences
from simcore.stats.rates import win_rates
from simcore.stats.verdicts import judge

Columns = str | Sequence[str]
Value = str | pl.Expr
SHARES = ("win", "share")  # tied winners share a win, so it is no Boolean
VALUE = "_value"


def _listed(columns: Columns) -> list[str]:
    return [columns] if isinstance(columns, str) else list(dict.fromkeys(columns))


def _with_value(frame: Any, value: Value, columns: Sequence[str]) -> tuple[pl.LazyFrame, bool]:
    """The rows with their value, and whether that is a share."""
    if not isinstance(value, str | pl.Expr):
        raise InputError(f"value must be the name of a column or a polars expression, not {value!r}.")
    expression = pl.col(value) if isinstance(value, str) else value
    rows = lazy_frame(frame, "game", *columns, *expression.meta.root_names())
    if isinstance(value, str):
        require_numbers(rows, value)
    rows = rows.with_columns(expression.alias(VALUE))
    share = rows.collect_schema()[VALUE] == pl.Boolean
    if not share and isinstance(value, str) and value in SHARES:
        share = rows.select(pl.col(VALUE).is_between(0, 1).all()).collect(engine="streaming").item()
    return rows.with_columns(pl.col(VALUE).cast(pl.Float64).fill_nan(None)).drop_nulls(VALUE), share


def _keyed(by: Sequence[str], results: Sequence[str]) -> dict[str, str]:
    """Groups under names of our own, which no step of the sums can clash with."""
    if clash := set(by) & {"games", "low", "high", *results}:
        raise InputError(f"Cannot group by {clash.pop()!r}, which is a column of the result. Rename it first.")
    return {f"group_{place}": column for place, column in enumerate(by)}


def _in_order(table: pl.DataFrame, rows: pl.LazyFrame, by: Sequence[str]) -> pl.DataFrame:
    """Numbers ascend, and names keep the order in which the rows first have them."""

    def rank(column: str) -> pl.Expr:
        if table[column].dtype != pl.String:
            return pl.col(column)
        order = rows.select(pl.col(column).drop_nulls().unique(maintain_order=True)).collect().to_series()
        return pl.col(column).cast(pl.Enum(order))

    return table.sort(map(rank, by), nulls_last=True) if by else table


class Estimates(Result):
    @property
    def drawn(self) -> pl.DataFrame:
        """With its groups in one column, but for the series."""
        groups = self.table.columns[: self.table.columns.index("games")]
        rest = [column for column in groups if column != self.options.get("series")]
        words = [
            pl.col(column) if self.table[column].dtype == pl.String else pl.format("{} {}", pl.lit(column), column)
            for column in rest
        ]
        return self.table.with_columns(
            _group=pl.concat_str(words or [pl.lit("All")], separator=", ", ignore_nulls=True)
        )


def _result(table: pl.DataFrame, estimate: str, by: Sequence[str], source: Any, **options: Any) -> Result:
    """Rounds go along a line. Of two groups or more, the last is told apart by colour."""
    series = by[-1] if len(by) > 1 else None
    label, games = options.pop("label"), tuple(played(() if source is None else source))
    if len(by) in (1, 2) and by[0] == "round":
        return Estimates(
            table, "lines", {"x": "round", "y": estimate, "series": series, "ylabel": label, **options}, games
        )
    rows = by[0] if len(by) in (1, 2) else "_group"
    return Estimates(
        table, "intervals", {"x": estimate, "y": rows, "series": series, "xlabel": label, **options}, games
    )


def _name(value: Value) -> str:
    name = value if isinstance(value, str) else value.meta.output_name(raise_if_undetermined=False) or "value"
    return "win rate" if name == "win" else name.replace("_", " ")


def mean(frame: Any, value: Value, by: Columns = (), *, source: Any = None) -> Result:
    """The `by` columns, `games`, `mean`, `low` and `high`. A game may have any number of rows; nulls are left out.

    A Boolean, `win` or `share` gives a share. `source` is the run or runs that the frame came from, for the footer.
    """
    by = _listed(by)
    keys = _keyed(by, ["mean"])
    try:
        rows, share = _with_value(frame, value, by)
        cases = rows.select("game", **keys, win=VALUE)
        found = (
            win_rates(cases, list(keys)).rename({"win_rate": "mean"}) if share else means(cases, "win", by=list(keys))
        )
    except pl.exceptions.PolarsError as error:
        raise InputError(f"Cannot take the mean of {value}: {first_line(error)}") from error
    table = _in_order(found.select(*keys, "games", "mean", "low", "high").rename(keys), rows, by)
    label = f"{_name(value).capitalize()} (%)" if share else f"Mean {_name(value)}"
    return _result(table, "mean", by, source, label=label, percent=share)


def difference(
    baseline: Any, variant: Any, value: Value, by: Columns = (), *, on: Columns | None = None, source: Any = None
) -> Result:
    """Variant minus baseline in the same deals: `by`, `games`, `baseline`, `variant`, `difference`, `low` and `high`.

    Rows are paired `on` those of game, round, seat and `by` that both frames have. A group that only the variant has,
    such as the choice that was forced, sets each of its values against the one baseline.
    """
    by = _listed(by)
    keys = _keyed(by, ["baseline", "variant", "difference"])
    try:
        (before, share), (after, too) = (_with_value(arm, value, _listed(on or ())) for arm in (baseline, variant))
        share &= too
        had, has = before.collect_schema().names(), after.collect_schema().names()
        shared = [column for column in ("game", "round", "seat", *by) if column in had and column in has]
        matched = _listed(shared if on is None else ["game", *_listed(on)])
        own = [column for column in by if column in has and column not in had]
        for arm, name, unique in ((before, "baseline", matched), (after, "variant", [*matched, *own])):
            if arm.select(pl.struct(unique).is_duplicated().any()).collect().item():
                raise InputError(
                    f"The {name} has several rows for one {' and '.join(unique)}, so they cannot be paired. "
                    "Sum them up first, or name the columns that tell them apart in by= or on=."
                )
        after = after.select(*matched, *own, _variant=VALUE)
        pairs = lazy_frame(after.join(before, on=matched, nulls_equal=True, maintain_order="left").collect(), *by)
        cases = pairs.select("game", VALUE, "_variant", **keys).with_row_index("pair")
        found = paired_differences(
            cases, cases.with_columns(pl.col("_variant").alias(VALUE)), VALUE, by=list(keys), on=["game", "pair"]
        )
    except pl.exceptions.PolarsError as error:
        raise InputError(f"Cannot take the difference in {value}: {first_line(error)}") from error
    found = possible(small_sample_intervals(found, pl.lit(share)), pl.lit(share))
    table = found.select(*keys, "games", "baseline", "variant", "difference", "low", "high").rename(keys)
    label = f"Change in {_name(value)}" + " (percentage points)" * share
    return _result(_in_order(table, pairs, by), "difference", by, source, label=label, percent=share, fair=0)


def with_verdicts(
    table: pl.DataFrame, estimate: str, margin: float, fair: float | pl.Expr, family: int
) -> pl.DataFrame:
    if not isinstance(margin, Real) or not float(margin) >= 0:
        raise InputError(f"margin must be a number from 0 up, not {margin!r}.")
    judged = judge(table, estimate, margin=margin, centre=fair, family=family)
    return table.with_columns(judged["verdict"], judged["games_needed"])


def verdicts(result: Result, margin: float, *, fair: float = 0.0) -> Result:
    """A `mean` or `difference` with each row's `verdict` and `games_needed`, against `fair` ± `margin`.

    The verdicts hold for all rows at once. `low` and `high` stay each row's own.
    """
    if not isinstance(result, Estimates):
        raise InputError(f"Give the result of mean or difference, not a {type(result).__name__}.")
    if not isinstance(fair, Real):
        raise InputError(f"fair must be a number, not {fair!r}.")
    estimate = "difference" if "difference" in result.table.columns else "mean"
    table = with_verdicts(result.table, estimate, margin, fair, result.table.height)
    return replace(result, table=table, options={**result.options, "fair": fair})
