"""A heat map with each cell's estimate written in it."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Normalize

from simcore.plots.canvas import canvas, fitted, inches, say_empty
from simcore.plots.columns import axis_label, estimates, name_of
from simcore.plots.shades import DIVERGING, RISING
from simcore.plots.theme import INK
from simcore.text import printable


def _shades(values: Any, fair: float | None) -> tuple[Any, Normalize]:
    known = values[np.isfinite(values)] if np.isfinite(values).any() else np.zeros(1)
    if fair is None:
        return RISING, Normalize(known.min(), known.max() if np.ptp(known) else known.min() + 1)
    extent = np.abs(known - fair).max() or 1
    return DIVERGING, Normalize(fair - extent, fair + extent)


def _written(cell: dict[str, Any], signed: bool, decimals: int) -> str:
    value = round(cell["value"], decimals) + 0  # no minus on a zero
    text = f"{value:{'+' if signed and value else ''}.{decimals}f}".replace("-", "−")
    has_interval = cell["low"] is not None and cell["high"] is not None
    return f"{text}\n±{(cell['high'] - cell['low']) / 2:.{decimals}f}" if has_interval else text


def heatmap(
    frame: Any,
    x: str,
    y: str,
    value: str,
    *,
    note: str | None = None,
    percent: bool = False,
    fair: float | None = None,
    decimals: int = 1,
    label: str | None = None,
    xlabel: str | None = None,
    ylabel: str = "",
    title: str | None = None,
    footer: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Rows `y` keep the frame's order, as do columns `x` unless they are numbers. Colours diverge from `fair`.

    A cell that has a text in the column `note` shows that in place of its value, and is not coloured.
    """
    table = estimates(frame, value, percent, column=x, row=y, note=note)
    rows, across = table["row"].unique(maintain_order=True).to_list(), table["column"].unique(maintain_order=True)
    columns = (across.sort() if across.dtype.is_numeric() else across).to_list()
    cells = {(rows.index(cell["row"]), columns.index(cell["column"])): cell for cell in table.iter_rows(named=True)}
    values = np.full((max(len(rows), 1), max(len(columns), 1)), np.nan)
    for place, cell in cells.items():
        if cell["value"] is not None and not cell["note"]:
            values[place] = cell["value"]
    colours, norm = _shades(values, None if fair is None else fair * (100 if percent else 1))
    with canvas(ax, 0.65 + max(1.9, 0.36 * len(rows)), title, footer) as axes:
        edges = [np.arange(size + 1) - 0.5 for size in reversed(values.shape)]
        gaps: dict[str, Any] = {"edgecolors": axes.get_facecolor(), "linewidth": 1}
        mesh = axes.pcolormesh(*edges, np.ma.masked_invalid(values), cmap=colours, norm=norm, **gaps)
        for (down, along), cell in cells.items():
            look: dict[str, Any] = {"ha": "center", "va": "center", "size": "small", "linespacing": 1.0}
            if np.isnan(values[down, along]):
                axes.text(along, down, str(cell["note"] or ""), style="italic", alpha=0.7, **look)
                continue
            dark = np.dot(colours(norm(cell["value"]))[:3], (0.3, 0.59, 0.11)) < 0.5
            axes.text(along, down, _written(cell, fair == 0, decimals), color="white" if dark else INK, **look)
        width, height = inches(axes)
        headings = [fitted(printable(column), 0.8 * width / len(columns)) for column in columns]
        axes.set_xticks(range(len(columns)), headings)
        axes.set_yticks(range(len(rows)), [name_of(y, row) for row in rows])
        axes.set(xlabel=axis_label(xlabel, x, False), ylabel=fitted(ylabel, height), ylim=(len(values) - 0.5, -0.5))
        axes.tick_params(length=0)
        axes.grid(False)
        axes.spines[:].set_visible(False)
        if np.isfinite(values).any():
            measure = fitted(axis_label(label, value, percent), height)
            axes.figure.colorbar(mesh, ax=axes, label=measure, aspect=30, pad=0.02)
        elif table["note"].is_null().all():
            say_empty(axes)
    return axes
