"""One or two values over a range. Every setting plays the same deals, and is compared with the rules as they are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

import polars as pl

from simcore.arguments import DEFAULT_GAMES, DEFAULT_SEED
from simcore.config.export import toml_value
from simcore.errors import InputError
from simcore.experiments.compare.result import METRICS, Comparison
from simcore.experiments.levers import Lever, Ranges, changes_at, make_levers, with_changes
from simcore.experiments.retune import RETUNE_GAMES, check_retuning, pool, retuned, retuning_note, shares
from simcore.runs.request import describe_run
from simcore.runs.run import Run
from simcore.runs.runner import run_games
from simcore.simulation.setup import Bot, Setup, make_setup
from simcore.stats.few_games import possible
from simcore.stats.paired import means
from simcore.stats.rates import wilson

MAX_SETTINGS = 200
MOST_STEPS = (8, 4)  # of a range that gives no step: for one value, and for two


@dataclass(frozen=True)
class Sweep:
    """`table` has a row per setting, seat and metric: the swept keys, `value` with `value_low` and `value_high`,
    and its paired `difference` from `baseline` with `low` and `high`. All limits are 95%, each by itself.
    """

    setup: Setup
    levers: list[Lever]
    games: int
    table: pl.DataFrame
    notes: list[str]
    caveat: str | None

    @property
    def keys(self) -> list[str]:
        return [lever.key for lever in self.levers]


def shown(value: Any) -> Any:
    """A value as a cell of a table."""
    return toml_value(value) if isinstance(value, list | tuple | bool) else value


def _described(levers: Sequence[Lever], values: Sequence[Any]) -> str:
    return ", ".join(f"{lever.key} = {shown(value)}" for lever, value in zip(levers, values, strict=True))


def _settings(setup: Setup, levers: Sequence[Lever]) -> tuple[list[tuple[tuple[Any, ...], Setup]], list[str]]:
    if len(levers) > 2:
        raise InputError(
            f"A sweep moves one or two values, not {len(levers)}: {', '.join(lever.key for lever in levers)}. "
            "For a list, name one entry (KEY.1=0..20) or give whole lists (KEY=[0,0],[20,10])."
        )
    grid = list(product(*(lever.values for lever in levers)))
    if len(grid) > MAX_SETTINGS:
        raise InputError(f"That is {len(grid):,} settings, and the limit is {MAX_SETTINGS}. Take larger steps.")
    settings, refusals = [], []
    for values in grid:
        try:
            settings.append((values, with_changes(setup, changes_at(levers, values))))
        except InputError as error:
            refusals.append(f"{_described(levers, values)} cannot be played. {error}")
    if not settings or (refusals and len(levers) == 1):  # only a grid may have corners that make no sense
        raise InputError("\n".join(refusals[:5]))
    return settings, refusals


def _levels(run: Run) -> pl.DataFrame:
    return means((block.seats for block in run.blocks()), METRICS, by="seat")


def _rows(baseline: Sequence[Run], variant: Sequence[Run]) -> pl.DataFrame:
    levels, is_rate = pool([_levels(run) for run in variant], "mean"), pl.col("metric") == "win_rate"
    low, high = wilson(pl.col("mean").clip(0, 1), pl.col("games"))  # with few games or a rare win, t is too narrow
    levels = levels.with_columns(
        low=pl.when(is_rate).then(pl.min_horizontal("low", low).clip(0, 1)).otherwise("low"),
        high=pl.when(is_rate).then(pl.max_horizontal("high", high).clip(0, 1)).otherwise("high"),
    )
    parts = [Comparison(*runs).estimates for runs in zip(baseline, variant, strict=True)]
    paired = possible(pool(parts), is_rate) if len(parts) > 1 else parts[0]
    return levels.select("seat", "metric", "games", value="mean", value_low="low", value_high="high").join(
        paired.select("seat", "metric", "baseline", "difference", "low", "high"),
        on=["seat", "metric"],
        maintain_order="left",
    )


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
    retune_games: int = RETUNE_GAMES,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = True,
) -> Sweep:
    """Play `games` games at each setting of `vary`, as in {"KEY": range(0, 61, 10)}. The runs are stored and reused."""
    setup = make_setup(game, players=players, bots=bots, fixed_seats=fixed_seats, rules=rules, overrides=overrides)
    games = describe_run(setup, games, seed, ["seats"]).games
    if games < 10:
        raise InputError(f"A sweep needs at least 10 games for each setting, not {games}.")
    levers = make_levers(setup, vary, MOST_STEPS[len(make_levers(setup, vary, 1)) > 1])
    settings, notes = _settings(setup, levers)
    retune_games = check_retuning(setup.bots, retune_games) if retune else 0
    tunings: list[tuple[Setup, Setup]] = []
    how: dict[str, Any] = {"jobs": jobs, "scheduler": scheduler, "progress": progress}

    def play(arm: Setup, label: str) -> list[Run]:
        tables = retuned(arm, games=retune_games, seed=seed, **how) if retune else [arm]
        if all(arm != before for before, _ in tunings):
            tunings.extend((arm, table) for table in tables)
        return [
            run_games(table, games=count, seed=own_seed, tables=["seats"], label=label, **how)
            for table, (count, own_seed) in zip(tables, shares(games, seed, len(tables)), strict=True)
        ]

    baseline, parts = play(setup, "The rules as they are"), []
    for number, (values, arm) in enumerate(settings, 1):
        rows = _rows(baseline, play(arm, f"{_described(levers, values)} ({number} of {len(settings)})"))
        setting = pl.DataFrame({lever.key: [shown(value)] for lever, value in zip(levers, values, strict=True)})
        parts.append(setting.join(rows, how="cross"))
    notes += [retuning_note(retune_games, tunings)] if retune else []
    return Sweep(setup, levers, games, pl.concat(parts), notes, setup.caveat)
