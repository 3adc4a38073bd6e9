"""Checking what a run was asked to be, and finding its folder. Nothing here writes."""

import hashlib
import json
import os
from collections.abc import Iterable
from contextlib import suppress
from numbers import Integral, Real
from pathlib import Path

from simcore.errors import InputError, unknown
from simcore.files import data_folder, is_vacant
from simcore.runs.description import DESCRIPTION, FORMAT, Description, differences, read_description
from simcore.runs.engine import check_same_engine, engine_stamp
from simcore.runs.errors import EngineChangedError
from simcore.runs.setup import Setup, restore_setup
from simcore.runs.store import Store
from simcore.runs.stored import StoredRun
from simcore.runs.tables import TABLES
from simcore.runs.transcript import MAX_SEED as MAX_SEED
from simcore.version import VERSION

MAX_GAMES, MAX_JOBS = 10**9, 4096
FINEST_PRECISION = 0.0001
SHARD_GAMES, SHARD_GAMES_WITH_MOVES = 10_000, 1_000
LISTED_DIFFERENCES = 8


def whole_number(name: str, value: object, least: int, most: int) -> int:
    if isinstance(value, float) and value.is_integer():  # games=1e6
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        raise InputError(f"{name} must be a whole number from {least} to {most:,}, not {value!r}.")
    return int(value)


def check_precision(precision: object) -> None:
    if not isinstance(precision, Real) or not FINEST_PRECISION <= float(precision) < 0.5:
        raise InputError(
            f"precision must be from {FINEST_PRECISION} to below 0.5, not {precision!r}. "
            "It is a share: 0.002 is 0.2 points of win rate either way."
        )


def _stored_tables(setup: Setup, tables: str | Iterable[str]) -> list[str]:
    if not isinstance(tables, Iterable):
        raise InputError(f'tables are names, such as "seats,moves" or a list of them, not {tables!r}.')
    wanted = [name.strip() for name in tables.split(",")] if isinstance(tables, str) else list(tables)
    for name in wanted:
        if name not in TABLES:
            raise unknown("table", name, TABLES)
    # Every win rate needs `seats`.
    return [
        name
        for name in TABLES
        if (bool(setup.interventions) if name == "interventions" else name in [*wanted, "seats"])
    ]


def describe_run(setup: Setup, games: int, seed: int, tables: str | Iterable[str]) -> Description:
    for bot in setup.bots:
        if any(other.name == bot.name and other != bot for other in setup.bots):
            raise InputError(
                f"Two different bots are both named {bot.name!r}, so their results could not be told apart. "
                "Rename one of the profile files."
            )
    stored = _stored_tables(setup, tables)
    return Description(
        format=FORMAT,
        simcore_version=VERSION,
        engine=engine_stamp(setup.game),
        title=setup.game.title,
        seed=whole_number("seed", seed, 0, MAX_SEED),
        games=whole_number("games", games, 1, MAX_GAMES),
        tables=stored,
        shard_games=SHARD_GAMES_WITH_MOVES if "moves" in stored else SHARD_GAMES,
        caveat=setup.caveat,
        **setup.describe(),
    )


def up_to_date(stored: Description) -> Description:
    """With the values that simcore 0.1 did not store yet."""
    if stored.is_first_edition:
        with suppress(ValueError, TypeError, KeyError):  # then it differs from whatever is wanted
            return stored.model_copy(
                update=restore_setup(stored.setup).describe() | {"rules_version": stored.rules_version}
            )
    return stored


def open_store(folder: Path, wanted: Description) -> Store:
    """The folder's store, verified as far as the wanted games, if they can be added to it."""
    if is_vacant(folder):
        for above in folder.resolve().parents:
            if above.name in TABLES and (above.parent / DESCRIPTION).is_file():
                raise InputError(f"{above} is a table's folder, where a run would break readers. Choose another --out.")
        return Store(folder, wanted)
    if not (folder / DESCRIPTION).is_file():
        what = "holds something other than a run" if folder.is_dir() else "is a file"
        raise InputError(f"{folder} {what}, and is left as it is. Choose a new or empty folder for --out.")
    store = Store(folder, read_description(folder))
    if found := differences(up_to_date(store.description), wanted):
        lines = found[:LISTED_DIFFERENCES]
        if len(found) > len(lines):
            lines.append(f"and {len(found) - len(lines)} more")
        raise InputError(
            "\n  ".join([f"{folder} holds another run. Choose another --out, or undo the change:", *lines])
        )
    games = max(wanted.games, store.end) if store.description.engine != wanted.engine else wanted.games
    store.verify(games, salvage=True)
    check_same_engine(StoredRun(store, max(games, store.end)))
    for shard in store.salvaged:  # no checksum says that these files are this run's
        check_same_engine(StoredRun(store, 0), shard * store.shard_games)
    return store


def default_name(wanted: Description) -> str:
    request = json.dumps([wanted.without_names().setup, wanted.seed, wanted.tables], sort_keys=True)
    return f"{wanted.game}-{hashlib.sha256(request.encode()).hexdigest()[:12]}"


def default_store(wanted: Description) -> Store:
    """The same request finds the same folder. If the engine has changed since, it gets a new one beside it."""
    root, name = data_folder(), default_name(wanted)
    own = root / f"{name}-{wanted.engine[:8]}"
    if not own.exists():
        for folder in sorted(root.glob(f"{name}*"), key=os.path.getmtime, reverse=True)[:1] or [root / name]:
            try:
                return open_store(folder, wanted)
            except EngineChangedError:
                continue
    return open_store(own, wanted)
