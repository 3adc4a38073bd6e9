"""What things are worth, side by side; and which of them stand out."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import polars as pl

from simcore.analysis.estimates import chart_of
from simcore.errors import InputError, unknown
from simcore.experiments.worth.result import METRICS, Worth
from simcore.results.footer import played
from simcore.results.result import Chart, Estimates, Result, stack
from simcore.results.summaries import contrast, row_name
from simcore.results.wording import percentage_points, quoted, vp
from simcore.simulation.labels import as_shown, with_names
from simcore.stats.frames import Columns, column_list, lazy_frame
from simcore.stats.verdicts import checked_margin

SPREADS = 3  # median distances from the median: about two standard deviations, but no outlier moves it


def _ranked(found: Worth, value: str) -> pl.DataFrame:
    rows = found.estimates.filter("ranked", pl.col("item").ne_missing(found.question.reference))
    groups = as_shown(with_names(rows.select(found.by), found.setup))
    return rows.select("item", "label", *groups, "cases", mean=value, low=f"{value}_low", high=f"{value}_high")


def gains(worths: Worth | Mapping[Any, Worth], value: str = "points", column: str = "bots") -> Result:
    """The ranked rows of one `worth` or several: `item`, `label`, the groups, `cases`, `mean`, `low` and `high`.

    `value` is "points" or "win_rate". The keys of a dict go in a first `column`. Items come best first.
    """
    named = dict(worths) if isinstance(worths, Mapping) else {"": worths}
    if not named or not all(isinstance(found, Worth) for found in named.values()):
        raise InputError("Give the result of worth, or a dict of them by name.")
    if value not in METRICS:
        raise unknown("value", value, METRICS)
    first, series = next(iter(named.values())), [column] * isinstance(worths, Mapping)
    table = stack({name: _ranked(found, value) for name, found in named.items()}, column)
    order = [*first.by, -pl.mean("mean").over(*first.by, "item")]
    table = table.sort(order, maintain_order=True).select(*series, pl.exclude(column))
    labels = ["label"] * (len(first.question.items) > 1 or not first.by)
    is_share, noun = value == "win_rate", f"gain over {first.against}"
    label = f"Win rate over {first.against} (percentage points)" if is_share else f"VP over {first.against}"
    chart = chart_of(table, "mean", [*first.by, *labels, *series], label, percent=is_share, fair=0)
    by, within = (labels, [*first.by, *series]) if labels else (first.by, series)
    words = partial(percentage_points if is_share else vp, signed=True)
    summary = contrast(table.with_columns(label=pl.format("“{}”", "label")), "mean", by, noun, words, within)
    return Estimates(table, summary, chart, played(worths))


def outliers(result: Result, margin: float, *, within: Columns = ()) -> Result:
    """The rows of a `mean` or of `gains`, each as its `gap` from the median of those that are alike `within`.

    One `stands_out` if its whole interval is further from that than `margin`, and than the others' spread explains.
    """
    if not isinstance(result, Estimates):
        raise InputError(f"Give the result of mean or gains, not a {type(result).__name__}.")
    groups, margin = column_list(within), checked_margin("margin", margin)
    rows = lazy_frame(result.table, "mean", "low", "high", *groups).drop_nulls("low").collect()
    name = "label" if "label" in rows.columns else next(column for column in rows.columns if column not in groups)
    median = pl.median("mean").over(groups or 0)
    usual = pl.max_horizontal(margin, SPREADS * (pl.col("mean") - median).abs().median().over(groups or 0))
    gaps = {"gap": pl.col("mean") - median, "low": pl.col("low") - median, "high": pl.col("high") - median}
    verdict = pl.when(gaps["low"] > usual).then(pl.lit("strong")).when(gaps["high"] < -usual).then(pl.lit("weak"))
    table = rows.select(pl.exclude("low", "high"), **gaps, stands_out=verdict)
    table = table.with_row_index("_at").sort(pl.min("_at").over(groups or 0), -pl.col("gap")).drop("_at")
    names = [row_name(row, [name]) for row in table.iter_rows(named=True)]
    told = [
        (word, pl.Series(names, dtype=pl.String).filter(table["stands_out"] == word)) for word in ("strong", "weak")
    ]
    parts = [f"{word}: {quoted(some, most=3)}" for word, some in told if len(some)]
    summary = f"Unusually {'; unusually '.join(parts)}" if parts else "None stands out among its like"
    marked = [f"{own} ({word})" if word else own for own, word in zip(names, table["stands_out"], strict=True)]
    look = {"percent": result.chart.options.get("percent", False), "fair": 0, "series": groups[0] if groups else None}
    chart = Chart("intervals", table.with_columns(_row=pl.Series(marked, dtype=pl.String)), x="gap", y="_row", **look)
    return Estimates(table, summary, chart, result.played)
