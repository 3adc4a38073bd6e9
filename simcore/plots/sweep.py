"""Win rates over the settings of one or two values. The frame is a sweep's table."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from simcore.plots.theme import LINE_STYLES, MARKERS, PALETTE, SEQUENTIAL, fair_line, new_figure, themed
from simcore.stats.paired import critical_values


def gaps(table: pl.DataFrame, keys: Sequence[str]) -> pl.DataFrame:
    """For each setting, the `seat` that is furthest from its fair share, that `gap`, and the `reach` of its limits."""
    rates = table.filter(metric="win_rate").with_columns(gap=pl.col("value") - 1 / pl.col("seat").max())
    rates = rates.with_columns(
        reach=pl.max_horizontal(pl.col("value_high") - pl.col("value"), pl.col("value") - pl.col("value_low"))
    )
    return rates.group_by(keys, maintain_order=True).agg(
        pl.col("seat", "gap", "reach").get(pl.col("gap").abs().arg_max())
    )


def finding(table: pl.DataFrame, keys: Sequence[str]) -> str:
    """It names a fairest setting only where intervals that hold for all settings and seats tell it from the worst."""
    rates = table.filter(metric="win_rate")
    widen = (critical_values(rates["games"], rates.height) / critical_values(rates["games"])).max()
    ordered = gaps(table, keys).with_columns(pl.col("gap").abs(), pl.col("reach") * widen).sort("gap")
    best, worst = ordered.row(0, named=True), ordered.row(-1, named=True)
    if worst["gap"] - best["gap"] <= worst["reach"] + best["reach"]:
        return f"No setting of {' and '.join(keys)} is clearly fairer than another"
    setting = " and ".join(f"{key} = {best[key]}" for key in keys)
    gap = f"{100 * best['gap']:.1f} ±{100 * best['reach']:.1f}"
    return f"The seats came closest to fair at {setting}, with a largest gap of {gap} points"


def _lines(table: pl.DataFrame, key: str, current: Any, axes: Any) -> None:
    settings, seats = table[key].unique(maintain_order=True).to_list(), table["seat"].unique().sort()
    numeric = table[key].dtype.is_numeric()
    if numeric:
        table, settings = table.sort(key), sorted(settings)
    places = np.array(settings if numeric else range(len(settings)), float)
    nudge = (np.ptp(places) or 1) * (0.008 if numeric else 0.03)
    panels = (("win_rate", "value", "value_low", "value_high"), ("score", "difference", "low", "high"))
    for panel, (metric, middle, low, high) in zip(axes, panels, strict=True):
        for index, seat in enumerate(seats):
            rows = table.filter(metric=metric, seat=seat)
            panel.errorbar(
                places + nudge * (index - (len(seats) - 1) / 2),
                rows[middle],
                [side.fill_null(0).clip(0) for side in (rows[middle] - rows[low], rows[high] - rows[middle])],
                color=PALETTE[index],
                marker=MARKERS[index],
                markersize=5,
                linestyle=LINE_STYLES[index] if numeric else "none",
                linewidth=1.2,
                label=f"Seat {seat}",
            )
        panel.grid(axis="y")
    fair_line(axes[0], 1 / len(seats), vertical=False, label="Fair")
    fair_line(axes[1], 0, vertical=False)
    axes[0].yaxis.set_major_formatter(PercentFormatter(1))
    axes[0].set_ylabel("Win rate")
    axes[0].legend(ncols=6, loc="lower center", bbox_to_anchor=(0.5, 1), columnspacing=1, handletextpad=0.4)
    axes[1].set(ylabel="Change in score\n(points)", xlabel=f"{key} (now {current})")
    if not numeric or len(settings) <= 12:
        slanted = sum(len(str(setting)) + 2 for setting in settings) > 70
        style = {"rotation": 30, "ha": "right"} if slanted else {}
        axes[1].set_xticks(places, [str(setting) for setting in settings], **style)


def _grid(table: pl.DataFrame, keys: Sequence[str], current: Sequence[Any], figure: Figure, axes: Any) -> None:
    found = gaps(table, keys)
    across, up = (found[key].unique(maintain_order=True) for key in keys)
    columns, rows = ((values.sort() if values.dtype.is_numeric() else values).to_list() for values in (across, up))
    sizes = np.full((len(rows), len(columns)), np.nan)
    for x, y, _, gap, _ in found.iter_rows():
        sizes[rows.index(y), columns.index(x)] = 100 * abs(gap)
    image = axes.imshow(sizes, cmap=SEQUENTIAL, vmin=0, origin="lower", aspect="auto")
    for x, y, seat, gap, reach in found.iter_rows() if len(columns) <= 8 and len(rows) <= 8 else ():
        text = f"seat {seat}\n{100 * gap:+.1f} ±{100 * reach:.1f}".replace("-", "−")
        colour = "black" if 100 * abs(gap) > 0.55 * np.nanmax(sizes) else "white"
        axes.text(columns.index(x), rows.index(y), text, ha="center", va="center", size=8.5, color=colour)
    for axis, values, key, now in zip((axes.xaxis, axes.yaxis), (columns, rows), keys, current, strict=True):
        step = -(-len(values) // 14)
        axis.set_ticks(range(0, len(values), step), [str(value) for value in values[::step]])
        axis.set_label_text(f"{key} (now {now})")
    figure.colorbar(image, ax=axes, label="Largest gap from a fair share (points of win rate)")


@themed()
def sweep_chart(
    table: pl.DataFrame, keys: Sequence[str], current: Sequence[Any], subtitle: str, caveat: str | None = None
) -> Figure:
    """For one key, win rates and the paired change in score by seat. For two, a grid of the largest gap from fair."""
    title = finding(table, keys)
    if len(keys) == 1:
        layout: dict[str, Any] = {"rows": 2, "sharex": True, "height_ratios": (3, 2)}
        figure, axes = new_figure(title, subtitle=subtitle, caveat=caveat, height=4.8, **layout)
        _lines(table, keys[0], current[0], axes)
    else:
        figure, axes = new_figure(title, subtitle=subtitle, caveat=caveat, height=4.4)
        _grid(table, keys, current, figure, axes)
    return figure
