"""A tier list that says no more than its intervals do."""

from typing import Any

import polars as pl

from simcore.errors import InputError
from simcore.results.footer import played
from simcore.results.result import Chart, Estimates, Result
from simcore.results.summaries import row_name
from simcore.results.wording import quoted
from simcore.stats.frames import lazy_frame, require_numbers


def tiers(estimates: Any, value: str | None = None) -> Result:
    """The rows of a result or frame, highest `value` first, with a `tier` from 1. Rows with no interval have none.

    A tier ends only where every interval above lies clear of every one below, so near neighbours are never parted.
    By default `value` is `points`, or else the column before `low`.
    """
    is_result = isinstance(estimates, Result)
    rows = lazy_frame(estimates.table if is_result else estimates).drop("tier", strict=False)
    columns = rows.collect_schema().names()
    if value is None:
        value = columns[columns.index("low") - 1] if "low" in columns and "points" not in columns else "points"
    lazy_frame(rows, value)
    low, high = (f"{value}_low", f"{value}_high") if f"{value}_low" in columns else ("low", "high")
    if low not in columns or high not in columns:
        raise InputError(
            f"Tiers need the confidence interval of {value!r}: {value}_low and {value}_high, or low and high."
        )
    require_numbers(rows, value)
    known = pl.all_horizontal(pl.col(value, low, high).is_not_null())
    gap = pl.col(low).cum_min().shift() > pl.when(known).then(high).cum_max(reverse=True)
    ordered = rows.sort(known, value, descending=True, nulls_last=True, maintain_order=True)
    tier = pl.when(known).then(1 + gap.fill_null(False).cum_sum().cast(pl.Int64))
    table = ordered.select(tier.alias("tier"), pl.all()).collect()
    label = "label" if "label" in columns else columns[0]
    count, top = table["tier"].drop_nulls().n_unique(), table.filter(tier=1).to_dicts()
    names = quoted((row_name(row, [label]) for row in top), most=3)
    summary = f"The first of {count} tiers holds {names}" if count > 1 else "No clear gap parts them into tiers"
    chart = Chart("intervals", table, x=value, y=label, series="tier")
    return Estimates(table, summary, chart, played(estimates if is_result else ()))
