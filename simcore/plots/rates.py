"""Observed win rates by group, each with its interval."""

from collections.abc import Sequence
from typing import Any

import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from simcore.errors import InputError
from simcore.plots.theme import LINE_STYLES, MARKERS, MUTED, PALETTE, fair_line, new_figure, themed
from simcore.stats.paired import normal_value
from simcore.text import printable

MOST_ROWS = 120
MOST_NUMBERED_ROWS = 12  # beyond it, a number is better shown along an axis
LONGEST_LABEL = 44
AXIS_LABEL = "Observed win rate, with 95% interval"


@themed()
def win_rate_chart(
    rates: pl.DataFrame,
    by: Sequence[str],
    *,
    fair: float,
    title: str | None = None,
    subtitle: str | None = None,
    caveat: str | None = None,
) -> Figure:
    """Chart the result of `win_rates`. With several `by` columns, the last one is told apart by marker and colour."""
    if rates.is_empty():
        raise InputError("No rows match, so there is nothing to chart.")
    split = by[-1] if len(by) > 1 and rates[by[-1]].n_unique() <= len(PALETTE) else None
    across = [column for column in by if column != split]
    first = rates[across[0]]
    along_axis = (
        len(across) == 1
        and first.dtype.is_numeric()
        and not first.has_nulls()
        and first.n_unique() > MOST_NUMBERED_ROWS
    )
    if rates.height > MOST_ROWS and not along_axis:
        raise InputError(f"{rates.height:,} groups are too many for one chart (at most {MOST_ROWS}). Use --where.")
    series = rates.sort(split, nulls_last=True, maintain_order=True).partition_by(split) if split else [rates]
    # The space keeps a name that begins with an underscore in the legend.
    names = [f" {_label(part.row(0, named=True), [split])}" if split else None for part in series]
    rows = rates.select(across).n_unique()
    height = 3.6 if along_axis else 1.2 + rows * max(0.3, 0.08 + 0.11 * len(series)) + 0.25 * (len(series) > 3)
    figure, axes = new_figure(title or _finding(rates, by), subtitle=subtitle, caveat=caveat, height=height)
    if along_axis:
        _draw_curves(axes, series, names, across[0])
    else:
        _draw_rows(axes, rates, series, names, across)
    fair_line(axes, fair, vertical=not along_axis, label=f"fair share, {fair:.1%}")
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=4, borderaxespad=0.1, columnspacing=1.2, fontsize=9)
    return figure


def _percent(share: float, _: float) -> str:
    return f"{round(100 * share, 6):g}%"


def _label(row: dict[str, Any], columns: Sequence[str]) -> str:
    words = []
    for column in columns:
        value, what = row[column], column.replace("_", " ")
        words.append(value if isinstance(value, str) else f"no {what}" if value is None else f"{what} {value}")
    text = printable(", ".join(words))
    return text if len(text) <= LONGEST_LABEL else f"{text[: LONGEST_LABEL // 2]}…{text[-LONGEST_LABEL // 2 :]}"


def _finding(rates: pl.DataFrame, by: Sequence[str]) -> str:
    """The highest and lowest of many rates differ by chance alone, so their intervals are widened to match."""
    rate, widen = pl.col("win_rate"), normal_value(rates.height) / normal_value()
    bounds = rates.with_columns(
        _floor=rate - widen * (rate - pl.col("low")), _top=rate + widen * (pl.col("high") - rate)
    )
    best, worst = bounds.sort("_floor").row(-1, named=True), bounds.sort("_top").row(0, named=True)
    if rates.height == 1:
        return f"Win rate of {_label(best, by)}: {best['win_rate']:.1%}"
    if best["_floor"] <= worst["_top"]:
        return f"No clear difference in win rate by {' and '.join(by).replace('_', ' ')}"
    high, low = (f"{row['win_rate']:.1%} for {_label(row, by)}" for row in (best, worst))
    return f"The win rate is {high}, but {low}"


def _draw_rows(
    axes: Axes, rates: pl.DataFrame, series: Sequence[pl.DataFrame], names: Sequence[str | None], across: Sequence[str]
) -> None:
    ranked = len(series) == len(across) == 1 and rates[across[0]].dtype == pl.String
    groups = (rates.sort("win_rate", descending=True) if ranked else rates).select(across).unique(maintain_order=True)
    places = {group: place for place, group in enumerate(groups.iter_rows())}
    for index, (part, name) in enumerate(zip(series, names, strict=True)):
        shift = (index - (len(series) - 1) / 2) * 0.75 / len(series)
        heights = [places[group] + shift for group in part.select(across).iter_rows()]
        axes.hlines(heights, part["low"], part["high"], color=PALETTE[index], linewidth=2)
        size = 6 if len(series) == 1 else 5
        axes.plot(part["win_rate"], heights, MARKERS[index], color=PALETTE[index], label=name, markersize=size)
        if len(series) == 1:
            for height, rate in zip(heights, part["win_rate"], strict=True):
                axes.text(1.01, height, f"{rate:.1%}", transform=axes.get_yaxis_transform(), va="center", color=MUTED)
    axes.set_yticks(range(len(places)), [_label(row, across) for row in groups.iter_rows(named=True)])
    for place in range(1, len(places), 2):
        axes.axhspan(place - 0.5, place + 0.5, color="#f5f5f5", linewidth=0, zorder=0)
    axes.set(ylim=(len(places) - 0.5, -0.5), xlabel=AXIS_LABEL)
    axes.tick_params(axis="y", length=0)
    axes.xaxis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(_percent)
    axes.grid(axis="x")


def _draw_curves(axes: Axes, series: Sequence[pl.DataFrame], names: Sequence[str | None], column: str) -> None:
    for index, (part, name) in enumerate(zip(series, names, strict=True)):
        axes.fill_between(part[column], part["low"], part["high"], color=PALETTE[index], alpha=0.2, linewidth=0)
        axes.plot(part[column], part["win_rate"], color=PALETTE[index], linestyle=LINE_STYLES[index], label=name)
    axes.set(xlabel=column.replace("_", " "), ylabel=AXIS_LABEL)
    axes.xaxis.set_major_locator(MaxNLocator(integer=series[0][column].dtype.is_integer()))
    axes.yaxis.set_major_formatter(_percent)
    axes.grid(axis="y")
