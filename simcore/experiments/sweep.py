"""One or two values over a range. Every setting plays the same deals, and is compared with the rules as they are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import product
from pathlib import Path
from typing import Any

import polars as pl

from simcore.arguments import checked_flag
from simcore.defaults import DEFAULT_GAMES, DEFAULT_SEED
from simcore.errors import InputError
from simcore.experiments.compare.play import compare_setups
from simcore.experiments.compare.result import METRICS, Comparison
from simcore.experiments.compare.retuned import compare_retuned
from simcore.experiments.parameters import Parameter, Ranges, cells_at, changes_at, make_parameters, shown, with_changes
from simcore.plots.files import rendered
from simcore.results.footer import Played, played
from simcore.results.result import Chart, Result, Sections
from simcore.results.tables import Table
from simcore.runs.request import describe_run
from simcore.simulation.setup import Bot, Setup, make_setup
from simcore.stats.few_games import clip_shares
from simcore.stats.paired import means, widening
from simcore.stats.pooling import pool
from simcore.stats.rates import wilson
from simcore.storage.outputs import Output
from simcore.text import as_sentence, csv_text
from simcore.training.adapt import check_retuning, retuning_note

MAX_SETTINGS = 200
CHARTS = ("sweep.png", "sweep.svg")
GAP_LABEL = "Largest gap from a fair share (percentage points)"
MOST_STEPS = (8, 4)  # of a range that gives no step: for one value, and for two


@dataclass(eq=False, repr=False)
class Sweep(Result):
    """`table` has a row per setting, seat and metric: the swept keys, `value` with `value_low` and `value_high`,
    and its paired `difference` from `baseline` with `low` and `high`. Each interval is 95% by itself.
    """

    parameters: list[Parameter]
    games: int
    table: pl.DataFrame
    played: Sequence[Played]
    notes: Sequence[str]

    @property
    def keys(self) -> list[str]:
        return [parameter.key for parameter in self.parameters]

    @cached_property
    def _gaps(self) -> pl.DataFrame:
        """For each setting, the `gap` of the seat that is furthest from its fair share, and its `margin_of_error`."""
        value = pl.col("value")
        rates = self.table.filter(metric="win_rate").with_columns(
            gap=(value - 1 / pl.col("seat").max()).abs(),
            margin_of_error=pl.max_horizontal(pl.col("value_high") - value, value - pl.col("value_low")),
        )
        return rates.group_by(self.keys, maintain_order=True).agg(
            pl.col("gap", "margin_of_error").get(pl.col("gap").arg_max())
        )

    @cached_property
    def summary(self) -> str:
        """It names a fairest setting only where intervals that hold for all rows tell it from the worst."""
        widen = widening(self.table.height // len(METRICS))
        ordered = self._gaps.with_columns(pl.col("margin_of_error") * widen).sort("gap", maintain_order=True)
        best, worst = ordered.row(0, named=True), ordered.row(-1, named=True)
        if worst["gap"] - best["gap"] <= worst["margin_of_error"] + best["margin_of_error"]:
            return f"No setting of {' and '.join(self.keys)} is clearly fairer than another"
        setting = " and ".join(f"{key} = {best[key]}" for key in self.keys)
        gap = f"{100 * best['gap']:.1f} ±{100 * best['margin_of_error']:.1f}"
        return f"The seats came closest to fair at {setting}, with a largest gap of {gap} percentage points"

    @cached_property
    def chart(self) -> Chart:
        """For one value, the win rates by seat. For two, a grid of the largest gap from a fair share."""
        key, axes = self.keys[0], [f"{each.key} (now {shown(each.current)})" for each in self.parameters]
        if len(self.keys) == 2:
            gap, error = pl.col("gap"), pl.col("margin_of_error")
            cells = self._gaps.with_columns(pl.col(self.keys[1]).cast(pl.String), low=gap - error, high=gap + error)
            labels = {"xlabel": axes[0], "ylabel": axes[1], "label": GAP_LABEL}
            return Chart("heatmap", cells, x=key, y=self.keys[1], value="gap", percent=True, **labels)
        rates, label = self.table.filter(metric="win_rate"), "Win rate (%), with 95% interval"
        options = {"series": "seat", "percent": True, "fair": 1 / rates["seat"].n_unique()}
        if self.parameters[0].numeric:
            return Chart("lines", rates, x=key, y="value", xlabel=axes[0], ylabel=label, **options)
        return Chart("intervals", rates, x="value", y=key, xlabel=label, ylabel=axes[0], **options)

    def sections(self) -> Sections:
        figures = {"win_rate": "value", "win_rate_low": "value_low", "win_rate_high": "value_high"}
        wins, scores = (self.table.filter(metric=metric) for metric in METRICS)
        rows = wins.select(*self.keys, "seat", **figures, change="difference", change_low="low", change_high="high")
        rows = rows.hstack(scores.select(VP="difference", VP_low="low", VP_high="high"))
        title = "Win rates; their change from the rules as they are, in percentage points; and the change in VP"
        return [Table(rows, title, ["win_rate", "change"], ["change", "VP"])]

    def fields(self) -> dict[str, Any]:
        return {"games": self.games, "keys": self.keys, "finding": as_sentence(self.summary), "table": self.table}


def _described(setting: Mapping[str, Any]) -> str:
    return ", ".join(f"{key} = {value}" for key, value in setting.items())


def _settings(setup: Setup, parameters: Sequence[Parameter]) -> tuple[list[tuple[dict[str, Any], Setup]], list[str]]:
    """Each setting that can be played, as its cells of the table and its setup; and why the others cannot."""
    if len(parameters) > 2:
        raise InputError(
            f"A sweep moves one or two values, not {len(parameters)}: {', '.join(each.key for each in parameters)}. "
            "For a list, name one entry (KEY.1=0..20) or give whole lists (KEY=[0,0],[20,10])."
        )
    grid = list(product(*(parameter.values for parameter in parameters)))
    if len(grid) > MAX_SETTINGS:
        raise InputError(f"That is {len(grid):,} settings, and the limit is {MAX_SETTINGS}. Take larger steps.")
    settings, refusals = [], []
    for values in grid:
        cells = cells_at(parameters, values)
        try:
            settings.append((cells, with_changes(setup, changes_at(parameters, values))))
        except InputError as error:
            refusals.append(f"{_described(cells)} cannot be played. {error}")
    if not settings or (refusals and len(parameters) == 1):  # only a grid may have corners that make no sense
        raise InputError("\n".join(refusals[:5]))
    return settings, refusals


def _rows(comparison: Comparison) -> pl.DataFrame:
    """The variant's own figures, beside their difference from the baseline."""
    seats = ((block.seats for block in part.variant.blocks()) for part in comparison.parts)
    levels = pool([means(blocks, METRICS, by="seat") for blocks in seats], "mean")
    is_rate = pl.col("metric") == "win_rate"
    low, high = wilson(pl.col("mean").clip(0, 1), pl.col("games"))  # with few games or a rare win, t is too narrow
    levels = levels.with_columns(
        low=pl.when(is_rate).then(pl.min_horizontal("low", low).clip(0, 1)).otherwise("low"),
        high=pl.when(is_rate).then(pl.max_horizontal("high", high).clip(0, 1)).otherwise("high"),
    )
    own = levels.select("seat", "metric", "games", value="mean", value_low="low", value_high="high")
    paired = clip_shares(comparison.table.drop("variant"), is_rate)
    return own.join(paired, on=["seat", "metric"], maintain_order="left")


def sweep(
    game: str,
    vary: Ranges,
    *,
    games: int = DEFAULT_GAMES,
    players: int | None = None,
    bots: Bot | Sequence[Bot] | None = None,
    fixed_seats: bool = False,
    rules: str | Path | None = None,
    overrides: Mapping[str, Any] | None = None,
    seed: int = DEFAULT_SEED,
    retune: bool = False,
    retune_games: int | None = None,
    out: str | Path | None = None,
    replace: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = True,
) -> Sweep:
    """Play each setting of `vary`, as in {"KEY": range(0, 61, 10)}. With `out`, write its chart there."""
    setup = make_setup(game, players=players, bots=bots, fixed_seats=fixed_seats, rules=rules, overrides=overrides)
    games = describe_run(setup, games, seed, ["seats"]).games
    if games < 10:
        raise InputError(f"A sweep needs at least 10 games for each setting, not {games}.")
    parameters = make_parameters(setup, vary, MOST_STEPS[len(make_parameters(setup, vary, 1)) > 1])
    settings, notes = _settings(setup, parameters)
    retune = checked_flag("retune", retune) or retune_games is not None
    effort = check_retuning(setup.bots, retune_games) if retune else 0
    output = None if out is None else Output("sweep", out, ["sweep.csv", *CHARTS], replace)
    how: dict[str, Any] = {"games": games, "seed": seed, "jobs": jobs, "scheduler": scheduler, "progress": progress}
    play = partial(compare_retuned, retune_games=effort) if retune else compare_setups
    tables, runs = [], {}
    for number, (cells, arm) in enumerate(settings, 1):
        label = f"{_described(cells)} ({number} of {len(settings)})"
        comparison = play(setup, arm, tables=["seats"], label=label, **how)
        runs[setup], runs[arm] = zip(*((part.baseline, part.variant) for part in comparison.parts), strict=True)
        tables.append(pl.DataFrame([cells]).join(_rows(comparison), how="cross"))
    if retune:
        notes.append(retuning_note(effort, [(arm, run.setup) for arm, own in runs.items() for run in own]))
    found = Sweep(parameters, games, pl.concat(tables), played(runs), notes)
    if output:
        found.files = output.write({"sweep.csv": csv_text(found.table), **rendered(found.plot(), CHARTS)})
    return found
