"""Charts of estimates with their intervals. A frame has the estimate in `value`, and its limits in `low` and `high`."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from textwrap import fill
from typing import Any

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from simcore.plots.theme import GRID, LINE_STYLES, MARKERS, MUTED, PALETTE, fair_line, new_figure, themed
from simcore.text import printable

INTERVALS = "95% intervals, which all hold at once."
FIELDS = "range over bot fields"
MOST_TICKS = 12


@dataclass(frozen=True)
class Axis:
    """What the estimates measure."""

    label: str  # with its unit
    scale: float = 1.0  # 100 shows shares as percentages
    fair: float | None = None  # before scaling
    fair_label: str = "fair"


def _panels(frame: pl.DataFrame, axis: Axis | Mapping[str, Axis]) -> list[tuple[pl.DataFrame, Axis]]:
    panels = [(frame, axis)] if isinstance(axis, Axis) else [(frame.filter(metric=m), a) for m, a in axis.items()]
    scaled = pl.col("^(value|low|high|field_low|field_high)$").cast(pl.Float64)
    return [(rows.with_columns(scaled * axis.scale), axis) for rows, axis in panels]


def _series(frame: pl.DataFrame, column: str | None, names: list[Any]) -> Iterator[tuple[int, pl.DataFrame, Any]]:
    for place, name in enumerate(names):
        style = {"color": PALETTE[place % len(PALETTE)], "marker": MARKERS[place % len(MARKERS)], "markersize": 5}
        rows = frame.filter(pl.col(column) == name) if column else frame
        yield place, rows, {**style, "label": printable(name) if column else None}


def _names(frame: pl.DataFrame, column: str | None) -> list[Any]:
    return frame[column].unique(maintain_order=True).to_list() if column else [None]


def _legend_shape(labels: Collection[str]) -> tuple[int, float]:
    """Its columns, and its height in inches."""
    columns = max(1, min(len(labels), 92 // (max(map(len, labels), default=0) + 6)))
    return columns, 0.1 + 0.2 * -(-len(labels) // columns) if labels else 0


def _legend_room(names: list[Any], panels: list[tuple[pl.DataFrame, Axis]]) -> float:
    rows, axis = panels[0]
    labels = [str(name) for name in names if name is not None] + [axis.fair_label] * (axis.fair is not None)
    return _legend_shape(labels + [FIELDS] * ("field_low" in rows.columns))[1]


def _legend(figure: Figure, panels: Any) -> None:
    """Above the plot, where it hides nothing."""
    found = {line.get_label(): line for axes in panels for line in axes.lines if not line.get_label().startswith("_")}
    if found:
        columns, inches = _legend_shape(found)
        legend = panels[0].legend(
            found.values(), found, loc="lower left", ncols=columns, fontsize=9, columnspacing=1.2, borderaxespad=0
        )
        engine: Any = figure.get_layout_engine()
        left, bottom, width, height = engine.get()["rect"]
        height -= inches / figure.get_figheight()
        engine.set(rect=(left, bottom, width, height))
        legend.set_bbox_to_anchor((0.01, bottom + height), figure.transFigure)
        legend.set_in_layout(False)


def upright(label: str, inches: float) -> str:
    """A label for a vertical axis of this length."""
    return fill(label, int(inches * 13))


def _say_if_empty(axes: Axes, rows: pl.DataFrame) -> None:
    if rows["value"].is_null().all():
        axes.text(0.5, 0.5, "No game gave a case", transform=axes.transAxes, ha="center", color=MUTED)


@themed()
def interval_chart(
    frame: pl.DataFrame,
    by: str,
    axis: Axis | Mapping[str, Axis],
    *,
    title: str,
    by_label: str,
    series: str | None = None,
    bars: bool = False,
    subtitle: str = "",
    caveat: str | None = None,
) -> Figure:
    """A row for each `by`, in the frame's order. Several axes, by the frame's `metric`, stand side by side.

    Columns `field_low` and `field_high` are drawn as a band behind the interval.
    """
    labels, names, panels = _names(frame, by), _names(frame, series), _panels(frame, axis)
    plot = max(1.5, len(labels) * max(0.25, 0.14 * len(names) + 0.04))
    height = plot + 0.7 + _legend_room(names, panels)
    subtitle = f"{subtitle} Lines are {INTERVALS}".strip()
    figure, grid = new_figure(
        title, subtitle=subtitle, caveat=caveat, height=height, columns=len(panels), sharey=True, squeeze=False
    )
    for axes, (rows, measured) in zip(grid[0], panels, strict=True):
        for place, part, style in _series(rows, series, names):
            y = np.array([labels.index(label) for label in part[by]]) + (place - (len(names) - 1) / 2) * 0.7 / len(
                names
            )
            if "field_low" in part.columns and part.height:
                ends = np.column_stack([part["field_low"], part["field_high"], np.full(part.height, np.nan)]).ravel()
                band = {"color": PALETTE[3], "linewidth": 9, "solid_capstyle": "butt", "label": FIELDS}
                axes.plot(ends, np.repeat(y, 3), zorder=1, **band)
            if bars:
                axes.barh(y, part["value"].to_numpy(), 0.65 / len(names), color=style["color"], alpha=0.35)
            axes.hlines(y, part["low"].to_numpy(), part["high"].to_numpy(), color=style["color"], linewidth=1.6)
            axes.plot(part["value"].to_numpy(), y, linestyle="none", **style)
        if measured.fair is not None:
            fair_line(axes, measured.fair * measured.scale, label=measured.fair_label)
        for boundary in range(1, len(labels) * (len(names) > 1)):
            axes.axhline(boundary - 0.5, color=GRID, linewidth=0.6, zorder=0)
        axes.set_xlabel(fill(measured.label, 64 // len(panels)))
        axes.xaxis.set_major_locator(MaxNLocator(8 // len(panels) + 1, steps=[1, 2, 5, 10]))
        axes.grid(axis="x")
        axes.tick_params(axis="y", length=0)
        _say_if_empty(axes, rows)
    grid[0, 0].set_yticks(range(len(labels)), [printable(label)[:40] for label in labels])
    grid[0, 0].set(ylim=(max(len(labels), 1) - 0.5, -0.5), ylabel=upright(by_label, plot))
    _legend(figure, grid[0])
    return figure


@themed()
def line_chart(
    frame: pl.DataFrame,
    x: str,
    axis: Axis | Mapping[str, Axis],
    *,
    title: str,
    x_label: str,
    series: str | None = None,
    subtitle: str = "",
    caveat: str | None = None,
) -> Figure:
    """A line for each `series` over a numeric `x`. Several axes, by the frame's `metric`, stand side by side."""
    names, panels = _names(frame, series), _panels(frame.sort(x, maintain_order=True), axis)
    subtitle = f"{subtitle} Bands are {INTERVALS}".strip()
    figure, grid = new_figure(
        title,
        subtitle=subtitle,
        caveat=caveat,
        height=3.2 + _legend_room(names, panels),
        columns=len(panels),
        squeeze=False,
    )
    for axes, (rows, measured) in zip(grid[0], panels, strict=True):
        for place, part, style in _series(rows, series, names):
            along, value, low, high = (part[column].to_numpy() for column in (x, "value", "low", "high"))
            axes.fill_between(along, low, high, color=style["color"], alpha=0.2, linewidth=0)
            axes.plot(along, value, linestyle=LINE_STYLES[place % len(LINE_STYLES)], **style)
        if measured.fair is not None:
            fair_line(axes, measured.fair * measured.scale, vertical=False, label=measured.fair_label)
        if rows[x].n_unique() <= MOST_TICKS:
            axes.set_xticks(rows[x].unique().to_list())
        axes.set(xlabel=x_label, ylabel=upright(measured.label, 2.7))
        axes.grid(axis="y")
        _say_if_empty(axes, rows)
    _legend(figure, grid[0])
    return figure
