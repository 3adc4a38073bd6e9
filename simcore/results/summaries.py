"""One sentence on a table of estimates, which says no more than its confidence intervals allow.

The highest and lowest of many estimates differ by chance alone, so every interval is widened to hold for all rows.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import polars as pl

from simcore.results.tables import interval_columns
from simcore.results.wording import listed
from simcore.stats.paired import widening

NO_CASE = "No game gave a case"
Words = Callable[[float], str]  # such as `percent`


def row_name(row: Mapping[str, Any], columns: Sequence[str]) -> str:
    """As in "seat 1, expert"."""
    named = ((column.replace("_", " "), row[column]) for column in columns)
    return ", ".join(
        value if isinstance(value, str) else f"no {what}" if value is None else f"{what} {value}"
        for what, value in named
    )


def _bounded(table: pl.DataFrame, estimate: str) -> pl.DataFrame:
    """The rows that have an interval, with its widened ends as `_floor` and `_top`."""
    ends = interval_columns(table.columns).get(estimate, ("low", "high"))
    value, low, high = pl.col(estimate), *map(pl.col, ends)
    widen = widening(table.height)
    return table.drop_nulls(ends).with_columns(
        _floor=value - widen * (value - low), _top=value + widen * (high - value)
    )


def contrast(
    table: pl.DataFrame, estimate: str, by: Sequence[str], noun: str, words: Words, within: Sequence[str] = ()
) -> str:
    """The two rows that differ most clearly. Only those that are alike `within` are set against each other."""
    rows = _bounded(table, estimate)
    if rows.is_empty():
        return f"Too few games to tell the {noun}" if table.height else NO_CASE
    if table.height == 1:
        row = rows.row(0, named=True)
        return f"The {noun} is about {words(row[estimate])}" + f" for {row_name(row, by)}" * bool(by)
    groups = rows.partition_by(within) if within else [rows]
    pairs = [(group.sort("_floor").row(-1, named=True), group.sort("_top").row(0, named=True)) for group in groups]
    best, worst = max(pairs, key=lambda pair: pair[0]["_floor"] - pair[1]["_top"])
    if best["_floor"] <= worst["_top"]:
        return f"No clear difference in {noun}" + f" by {listed(by).replace('_', ' ')}" * (list(by) != ["label"])
    high, low = (f"{words(row[estimate])} for {row_name(row, by)}" for row in (best, worst))
    return f"The {noun} is {high}, but {low}" + f" ({row_name(best, within)})" * bool(within)


def change(table: pl.DataFrame, by: Sequence[str], noun: str, words: Words) -> str:
    """The `difference` that lies most clearly off zero."""
    rows = _bounded(table, "difference").with_columns(_clear=pl.max_horizontal("_floor", -pl.col("_top")))
    if rows.is_empty():
        return f"Too few games to tell a change in {noun}" if table.height else NO_CASE
    row = rows.sort("_clear").row(-1, named=True)
    if row["_clear"] <= 0:
        return f"No clear change in {noun}"
    moves = f"{'rises' if row['difference'] > 0 else 'falls'} by {words(abs(row['difference']))}"
    return f"The {noun} {moves}" + f" for {row_name(row, by)}" * bool(by)
