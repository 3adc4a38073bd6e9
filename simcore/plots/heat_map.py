"""A table of estimates in colour. Each cell also prints its number, so it reads in grey."""

import numpy as np
import polars as pl
from matplotlib import colormaps
from matplotlib.colors import Normalize
from matplotlib.figure import Figure

from simcore.plots.estimates import INTERVALS, Axis, upright
from simcore.plots.theme import DIVERGING, INK, MUTED, new_figure, themed
from simcore.text import printable


@themed()
def heat_map(
    frame: pl.DataFrame,
    row: str,
    column: str,
    axis: Axis,
    *,
    title: str,
    row_label: str,
    column_label: str,
    subtitle: str = "",
    caveat: str | None = None,
) -> Figure:
    """Rows keep the frame's order and columns are sorted. A cell with a `mark` shows that in place of its value."""
    rows, columns = frame[row].unique(maintain_order=True).to_list(), frame[column].unique().sort().to_list()
    subtitle = f"{subtitle} ± gives {INTERVALS}".strip()
    plot = max(1.9, 0.35 * len(rows))
    figure, axes = new_figure(title, subtitle=subtitle, caveat=caveat, height=plot + 0.65)
    values = np.full((max(len(rows), 1), max(len(columns), 1)), np.nan)
    cells = {(rows.index(cell[row]), columns.index(cell[column])): cell for cell in frame.iter_rows(named=True)}
    for place, cell in cells.items():
        if cell["value"] is not None and not cell.get("mark"):
            values[place] = cell["value"] * axis.scale
    known = values[np.isfinite(values)] if np.isfinite(values).any() else np.zeros(1)
    if axis.fair is None:
        colours, norm = colormaps["Blues"], Normalize(known.min(), max(known.max(), known.min() + 1))
    else:
        fair = axis.fair * axis.scale
        reach = 1.15 * max(np.abs(known - fair).max(), 1)
        colours, norm = colormaps[DIVERGING], Normalize(fair - reach, fair + reach)
    edges = [np.arange(size + 1) - 0.5 for size in reversed(values.shape)]
    mesh = axes.pcolormesh(*edges, np.ma.masked_invalid(values), cmap=colours, norm=norm, edgecolors="white", lw=1)
    for (y, x), cell in cells.items():
        if np.isnan(value := values[y, x]):
            axes.text(x, y, cell.get("mark") or "", ha="center", va="center", size=8, color=MUTED, style="italic")
            continue
        text = f"{round(value, 1) + 0:{'+' if axis.fair == 0 and round(value, 1) else ''}.1f}".replace("-", "−")
        if cell["low"] is not None:
            text += f"\n±{axis.scale * (cell['high'] - cell['low']) / 2:.1f}"
        dark = np.dot(colours(norm(value))[:3], (0.3, 0.59, 0.11)) < 0.5
        axes.text(x, y, text, ha="center", va="center", size=8.5, color="white" if dark else INK, linespacing=1.0)
    axes.set_xticks(range(len(columns)), [printable(name) for name in columns])
    axes.set_yticks(range(len(rows)), [printable(name)[:40] for name in rows])
    axes.set(xlabel=column_label, ylabel=upright(row_label, plot))
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    bar = figure.colorbar(mesh, ax=axes, label=upright(axis.label, plot), aspect=30, pad=0.02)
    bar.ax.set_visible(bool(np.isfinite(values).any()))
    if bar.solids is not None:
        bar.solids.set_rasterized(True)
    if axis.fair is not None:
        bar.ax.set_ylim(min(known.min(), fair - reach / 20), max(known.max(), fair + reach / 20))
        bar.ax.axhline(fair, color=MUTED, linestyle="--", linewidth=1)
    return figure
