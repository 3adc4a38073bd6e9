"""Play a run: start it, resume it, extend it or repair it, whichever its folder needs."""

import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import Any

import polars as pl

from simcore.arguments import MAX_GAMES, checked_jobs
from simcore.defaults import DEFAULT_GAMES, DEFAULT_SEED, DEFAULT_TABLES
from simcore.errors import InputError, RunError, Stopped, WriteError
from simcore.parallel import open_workers
from simcore.positions.start import Start, setup_from
from simcore.progress import progress_bar
from simcore.runs.description import Description
from simcore.runs.filling import fill
from simcore.runs.request import check_precision, default_store, describe_run, named_as_stored, open_store
from simcore.runs.run import Run
from simcore.runs.store import Store
from simcore.simulation.interventions import Intervention
from simcore.simulation.setup import Bot, Setup, restore_rules
from simcore.storage.files import user_path
from simcore.storage.locks import sole_writer

PRECISION_STEP = 1_000  # precision is checked only at multiples of this many games


def simulate(
    game: str,
    *,
    games: int | None = None,
    players: int | None = None,
    bots: Bot | Sequence[Bot] | None = None,
    fixed_seats: bool = False,
    rules: str | Path | None = None,
    overrides: Mapping[str, Any] | None = None,
    interventions: Intervention | Sequence[Intervention] = (),
    start: Start = None,
    seed: int = DEFAULT_SEED,
    jobs: int | None = None,
    tables: str | Iterable[str] = DEFAULT_TABLES,
    out: str | Path | None = None,
    precision: float | None = None,
    scheduler: str | None = None,
    progress: bool = True,
) -> Run:
    """Play games into a folder, as `simcore run` does, and open them. The same call resumes or reuses the run.

    With `start`, a position, each game redeals what its mover cannot see and goes on from there.
    """
    setup = setup_from(
        start,
        game,
        players=players,
        bots=bots,
        fixed_seats=fixed_seats,
        rules=rules,
        overrides=overrides,
        interventions=interventions,
    )
    return run_games(
        setup,
        games=games,
        seed=seed,
        tables=tables,
        out=out,
        jobs=jobs,
        scheduler=scheduler,
        precision=precision,
        progress=progress,
    )


def run_games(setup: Setup, *, out: str | Path | None = None, **how: Any) -> Run:
    """The first games of a setup and seed, as `run_arms` plays them."""
    return run_arms([(setup, out)], **how)[0]


def run_arms(
    arms: Sequence[tuple[Setup, str | Path | None]],
    *,
    games: int | None,
    seed: int,
    tables: str | Iterable[str] = DEFAULT_TABLES,
    jobs: int | None = None,
    scheduler: str | None = None,
    precision: float | None = None,
    progress: bool | Callable[[int], object] = True,
    label: str = "",
) -> list[Run]:
    """The first `games` games of each (setup, folder), playing only those that are not yet stored.

    Several setups must differ in their interventions, and in nothing else: they share the moves before those apply.
    With `precision`, `games` is an upper limit. A callable `progress` is told how many of the games are there.
    """
    if precision is not None:
        check_precision(precision)
    if games is None:
        games = DEFAULT_GAMES if precision is None else MAX_GAMES
    jobs, game = checked_jobs(jobs), arms[0][0].game
    runs = [_open(setup, out, games, seed, tables) for setup, out in arms]
    games, unfinished = runs[0].wanted.games, [run for run in runs if precision is not None or not run.is_all_there]
    if not unfinished:
        if callable(progress):
            progress(games)
        return [Run(run.store, games) for run in runs]

    with ExitStack() as stack:
        workers = stack.enter_context(open_workers(game, jobs, scheduler))
        try:
            for run in unfinished:
                run.claim(stack)
            report = stack.enter_context(progress_bar(progress, label or game.title))

            def play_to(count: int, seeking: float | None) -> Run:
                alike = defaultdict[tuple[Any, ...], list[tuple[Store, Setup]]](list)
                for run in unfinished:
                    run.plan(count, seeking)
                    # A shard is replaced whole, so its repair goes as far as any of its tables did.
                    store, end = run.store, max(count, run.store.uneven_end)
                    alike[end, *store.gaps(end), *store.description.tables].append((store, run.setup))
                for (end, *_), together in alike.items():
                    fill(together, end, workers, report)
                return Run(runs[0].store, count)

            count = games if precision is None else _seek(precision, games, play_to)
            play_to(count, None)
            return [Run(run.store, count) for run in runs]
        except KeyboardInterrupt:
            raise Stopped(f"Stopped. {_how_to_go_on(unfinished[0].store)}") from None
        except (RunError, OSError) as error:
            cause = error.cause if isinstance(error, WriteError) else error
            raise RunError(f"{cause} {_how_to_go_on(unfinished[0].store)}") from error


@dataclass
class _Request:
    setup: Setup
    wanted: Description
    store: Store

    @property
    def is_all_there(self) -> bool:
        """Then no lock is needed, and the folder may be read-only. Asking for just what is there ends a longer run."""
        store, games = self.store, self.wanted.games
        # The same games under other display names or origins: the run takes those.
        renamed = restore_rules(self.setup.game, store.description.rules).model_dump(mode="json") != self.wanted.rules
        outdated = renamed or any(store.unstored(self.setup.networks))
        settled = store.description.games == games and store.description.seeking_precision is None
        lacking = store.gaps(games) or store.salvaged or store.uneven_end
        return not (lacking or outdated) and (settled or games < store.end)

    def claim(self, stack: ExitStack) -> None:
        stack.enter_context(sole_writer(self.store.folder))
        if not self.store.is_current():  # another writer has come and gone since the first look
            self.store = open_store(self.store.folder, self.wanted)
        self.store.list_salvaged()

    def plan(self, count: int, seeking: float | None) -> None:
        """Games that are already stored are never dropped from the run."""
        store, wanted = self.store, self.wanted
        planned = count if count >= store.end else max(store.end, store.description.games)
        store.describe(
            games=planned, seeking_precision=seeking, **wanted.model_dump(include={"engine", "rules", "caveat"})
        )
        store.write_weights(self.setup.networks)


def _open(setup: Setup, out: str | Path | None, games: int, seed: int, tables: str | Iterable[str]) -> _Request:
    try:
        setup = setup if out is None else named_as_stored(setup, user_path(out))
        wanted = describe_run(setup, games, seed, tables)
        return _Request(setup, wanted, default_store(wanted) if out is None else open_store(user_path(out), wanted))
    except OSError as error:
        raise InputError(f"Cannot use {error.filename} for the run: {error.strerror}.") from error


def _seek(precision: float, limit: int, play_to: Callable[[int, float], Run]) -> int:
    """The count at which to stop. Each check depends only on the games before it, so a resumed run stops there too."""
    count = min(PRECISION_STEP, limit)
    while True:
        rates, rate = play_to(count, precision).win_rates("seat"), pl.col("win_rate")
        widest = rates.select(pl.max_horizontal(pl.col("high") - rate, rate - pl.col("low")).max()).item()
        if widest <= precision:
            return count
        if count == limit:
            warnings.warn(f"{limit:,} games reach a precision of only {widest:.2g}, not {precision}.", stacklevel=4)
            return count
        # Aim a little short, as the estimate is rough.
        needed = count + 0.9 * count * ((widest / precision) ** 2 - 1)
        count = min(limit, ceil(needed / PRECISION_STEP) * PRECISION_STEP)


def _how_to_go_on(store: Store) -> str:
    saved = sum(map(store.held, store.manifest.shards))
    return f"{saved:,} games are saved in {store.folder}. Run the same command again to resume."
