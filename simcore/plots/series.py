"""Intervals by item, lines, and histograms, each for one series or several side by side."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from simcore.errors import InputError
from simcore.plots.canvas import canvas, fitted, inches, ink, say_empty, series_style
from simcore.plots.columns import axis_label, estimates, name_of
from simcore.plots.theme import LINE_STYLES
from simcore.stats.frames import lazy_frame, require_numbers

MOST_ROWS, MOST_SERIES, MOST_TICKS, BINS = 120, 18, 12, 30
HEIGHT = 3.1  # inches


def _each_series(table: pl.DataFrame, series: str | None) -> list[tuple[pl.DataFrame, dict[str, Any]]]:
    parts = table.partition_by("series", maintain_order=True)
    if len(parts) > MOST_SERIES:
        raise InputError(f"{series!r} has {len(parts):,} values, and a plot can tell {MOST_SERIES} series apart.")
    # The space keeps a name that begins with an underscore in the legend.
    labels = [series and f" {name_of(series, part['series'][0])}" for part in parts]
    return [(part, {**series_style(at), "label": labels[at]}) for at, part in enumerate(parts)]


def _arrays(part: pl.DataFrame, *columns: str) -> Iterator[Any]:
    return (part[column].to_numpy() for column in columns)


def _fair_line(draw: Any, fair: float | None, percent: bool, label: str | None) -> None:
    if fair is not None:
        value = fair * (100 if percent else 1)
        named = f"fair share, {value:.3g}%" if label is None and percent and fair else label
        draw(value, color=ink(), alpha=0.7, linestyle="--", linewidth=1, label=named, zorder=1)


def _finish(axes: Axes, values: pl.Series, xlabel: str, ylabel: str, grid: Any) -> None:
    width, height = inches(axes)
    axes.set(xlabel=fitted(xlabel, 0.85 * width), ylabel=fitted(ylabel, height))
    axes.grid(True, axis=grid)
    if values.is_null().all():
        say_empty(axes)


def intervals(
    frame: Any,
    x: str,
    y: str,
    *,
    series: str | None = None,
    percent: bool = False,
    fair: float | None = None,
    fair_label: str | None = None,
    xlabel: str | None = None,
    ylabel: str = "",
    title: str | None = None,
    footer: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """The estimate `x` with its interval, in a row for each `y`. Rows and series keep the frame's order."""
    table = estimates(frame, x, percent, row=y, series=series)
    rows = table["row"].unique(maintain_order=True).to_list()
    count = table["series"].n_unique() if len(rows) < table.height else 1  # side by side only where they share a row
    if len(rows) > MOST_ROWS:
        raise InputError(f"{y!r} has {len(rows):,} values, and a plot has room for {MOST_ROWS}. Filter the frame.")
    with canvas(ax, 0.7 + max(1.2, len(rows) * max(0.26, 0.1 * count + 0.1)), title, footer) as axes:
        for place, (part, style) in enumerate(_each_series(table, series)):
            shift = (place % count - (count - 1) / 2) * 0.75 / count
            heights = np.array([rows.index(row) for row in part["row"]]) + shift
            value, low, high = _arrays(part, "value", "low", "high")
            axes.hlines(heights, low, high, color=style["color"], linewidth=1.6)
            axes.plot(value, heights, linestyle="none", markersize=5, **style)
        for place in range(1, len(rows), 2):
            axes.axhspan(place - 0.5, place + 0.5, color=ink(), alpha=0.04, linewidth=0, zorder=0)
        _fair_line(axes.axvline, fair, percent, fair_label)
        axes.set_yticks(range(len(rows)), [name_of(y, row) for row in rows])
        axes.set_ylim(max(len(rows), 1) - 0.5, -0.5)
        axes.tick_params(axis="y", length=0)
        axes.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))
        _finish(axes, table["value"], axis_label(xlabel, x, percent), ylabel, "x")
    return axes


def lines(
    frame: Any,
    x: str,
    y: str,
    *,
    series: str | None = None,
    percent: bool = False,
    fair: float | None = None,
    fair_label: str | None = None,
    xlabel: str | None = None,
    ylabel: str | None = None,
    title: str | None = None,
    footer: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """The estimate `y` over a numeric `x`, with its interval as a band."""
    require_numbers(lazy_frame(frame, x), x)
    table = estimates(frame, y, percent, along=x, series=series).drop_nulls("along")
    few = table["along"].n_unique() <= MOST_TICKS
    with canvas(ax, HEIGHT, title, footer) as axes:
        for place, (part, style) in enumerate(_each_series(table, series)):
            along, value, low, high = _arrays(part.sort("along"), "along", "value", "low", "high")
            axes.fill_between(along, low, high, color=style["color"], alpha=0.18, linewidth=0)
            if len(along) == 1:  # a band needs two points
                axes.vlines(along, low, high, color=style["color"])
            style |= {"markersize": 5, "markevery": max(1, len(along) // MOST_TICKS)}
            axes.plot(along, value, linestyle=LINE_STYLES[place % len(LINE_STYLES)], **style)
        _fair_line(axes.axhline, fair, percent, fair_label)
        if few:
            axes.set_xticks(table["along"].unique().sort().to_list())
        _finish(axes, table["value"], axis_label(xlabel, x, False), axis_label(ylabel, y, percent), "y")
    return axes


def _edges(values: pl.Series, bins: int) -> Any:
    """Whole numbers get bins that each hold as many of them, or the bars would show a comb that is not there."""
    numbers = values.to_numpy()
    if not len(numbers) or (numbers != np.round(numbers)).any():
        return np.histogram_bin_edges(numbers, bins)
    grain = np.gcd.reduce((numbers - numbers.min()).astype(np.int64)) or 1
    step = grain * np.ceil((np.ptp(numbers) / grain + 1) / bins)
    return np.arange(numbers.min() - grain / 2, numbers.max() + step, step)


def histogram(
    frame: Any,
    x: str,
    *,
    series: str | None = None,
    bins: int | Sequence[float] = BINS,
    fair: float | None = None,
    fair_label: str | None = None,
    xlabel: str | None = None,
    ylabel: str = "Share of cases (%)",
    title: str | None = None,
    footer: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """How `x` is spread over the frame's rows, as a share of each series. `bins` is the most bins, or their edges."""
    rows = lazy_frame(frame, x, series)
    require_numbers(rows, x)
    if isinstance(bins, int) and bins < 1:
        raise InputError(f"bins must be 1 or more, not {bins}.")
    table = rows.select(value=pl.col(x).cast(pl.Float64), series=series).filter(pl.col("value").is_finite()).collect()
    edges = _edges(table["value"], bins) if isinstance(bins, int) else bins
    with canvas(ax, HEIGHT, title, footer) as axes:
        for place, (part, style) in enumerate(_each_series(table, series)):
            shares = 100 * np.histogram(part["value"].to_numpy(), edges)[0] / part.height
            look = {"linestyle": LINE_STYLES[place % len(LINE_STYLES)], "linewidth": 1.6} if series else {"fill": True}
            axes.stairs(shares, edges, color=style["color"], label=style["label"], **look)
        _fair_line(axes.axvline, fair, False, fair_label)
        _finish(axes, table["value"], axis_label(xlabel, x, False), ylabel, "y")
    return axes
