"""Play a run: start it, resume it, extend it or repair it, whichever its folder needs."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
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
from simcore.runs.request import check_precision, default_store, describe_run, open_store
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


def run_games(
    setup: Setup,
    *,
    games: int | None,
    seed: int,
    tables: str | Iterable[str] = DEFAULT_TABLES,
    out: str | Path | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    precision: float | None = None,
    progress: bool | Callable[[int], object] = True,
    label: str = "",
) -> Run:
    """The first `games` games of a setup and seed, playing only those that are not yet stored.

    With `precision`, `games` is an upper limit. A callable `progress` is told how many of the games are there.
    """
    if precision is not None:
        check_precision(precision)
    if games is None:
        games = DEFAULT_GAMES if precision is None else MAX_GAMES
    jobs = checked_jobs(jobs)
    wanted = describe_run(setup, games, seed, tables)
    try:
        store = default_store(wanted) if out is None else open_store(user_path(out), wanted)
    except OSError as error:
        raise InputError(f"Cannot use {error.filename} for the run: {error.strerror}.") from error

    with ExitStack() as stack:
        # The same games under other display names or origins: the run takes those.
        renamed = restore_rules(setup.game, store.description.rules).model_dump(mode="json") != wanted.rules
        outdated = renamed or any(store.unstored(setup.networks))
        if precision is None and _is_all_there(store, wanted.games) and not outdated:
            if callable(progress):
                progress(wanted.games)
            return Run(store, wanted.games)
        workers = stack.enter_context(open_workers(setup.game, jobs, scheduler))
        try:
            store = _claim(store, wanted, stack)
            report = stack.enter_context(progress_bar(progress, label or setup.game.title))

            def play_to(count: int, seeking: float | None) -> Run:
                # Games that are already stored are never dropped from the run.
                planned = count if count >= store.end else max(store.end, store.description.games)
                store.describe(
                    games=planned,
                    seeking_precision=seeking,
                    engine=wanted.engine,
                    **wanted.model_dump(include={"rules", "caveat"}),
                )
                store.write_weights(setup.networks)
                # A shard is replaced whole, so its repair goes as far as any of its tables did.
                fill(store, setup, max(count, store.uneven_end), workers, report)
                return Run(store, count)

            count = wanted.games if precision is None else _seek(precision, wanted.games, play_to)
            return play_to(count, None)
        except KeyboardInterrupt:
            raise Stopped(f"Stopped. {_how_to_go_on(store)}") from None
        except (RunError, OSError) as error:
            cause = error.cause if isinstance(error, WriteError) else error
            raise RunError(f"{cause} {_how_to_go_on(store)}") from error


def _is_all_there(store: Store, games: int) -> bool:
    """Then no lock is needed, and the folder may be read-only. Asking for just what is there ends a longer run."""
    settled = store.description.games == games and store.description.seeking_precision is None
    return not (store.gaps(games) or store.salvaged or store.uneven_end) and (settled or games < store.end)


def _claim(seen: Store, wanted: Description, stack: ExitStack) -> Store:
    stack.enter_context(sole_writer(seen.folder))
    # Another writer may have come and gone since the first look.
    store = seen if seen.is_current() else open_store(seen.folder, wanted)
    store.list_salvaged()
    return store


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
