"""Checking what a run was asked to be, and finding its folder. Nothing here writes."""

import hashlib
import json
import os
import shlex
from collections.abc import Iterable
from dataclasses import replace
from numbers import Real
from pathlib import Path
from typing import Any

from simcore.arguments import MAX_GAMES, checked_seed, whole_number
from simcore.bots.files import bot_names, load_profile
from simcore.config.changes import changes
from simcore.config.shape import shape_of
from simcore.errors import InputError, unknown
from simcore.games import get_game
from simcore.games.game import Game
from simcore.runs.description import DESCRIPTION, Description, read_description
from simcore.runs.engine import check_salvaged, check_same_engine, engine_stamp
from simcore.runs.store import EngineChangedError, Store
from simcore.simulation.setup import Setup, restore_rules
from simcore.simulation.tables import TABLES
from simcore.storage.files import data_folder, is_vacant
from simcore.storage.migrations import RUN_FORMAT, earlier_bot
from simcore.storage.outputs import check_outside_tables
from simcore.version import VERSION

FINEST_PRECISION = 0.0001
SHARD_GAMES, SHARD_GAMES_WITH_MOVES = 10_000, 1_000
LISTED_DIFFERENCES = 8
WORDING = "{key}: {old} in the folder, {new} now"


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
        format=RUN_FORMAT,
        simcore_version=VERSION,
        engine=engine_stamp(setup.game),
        title=setup.game.title,
        seed=checked_seed(seed),
        games=whole_number("games", games, 1, MAX_GAMES),
        tables=stored,
        shard_games=SHARD_GAMES_WITH_MOVES if "moves" in stored else SHARD_GAMES,
        caveat=setup.caveat,
        **setup.describe(),
    )


def _differences(stored: Description, wanted: Description) -> list[str]:
    """Why games of the wanted run cannot be added to the stored one."""
    old, new = stored.model_dump(), wanted.model_dump()
    for name in ("game", "players"):  # all else follows from these
        if found := _changed(name, old[name], new[name]):
            return found
    for name in ("rules_version", "seed", "fixed_seats", "interventions"):
        found += _changed(name, old[name], new[name])
    try:  # restored, so that an older format is no difference
        game = get_game(wanted.game)
        found += changes(restore_rules(game, stored.rules), restore_rules(game, wanted.rules), WORDING)
    except (ValueError, TypeError, KeyError):
        found.append("rules: this version cannot read those in the folder")
    if old.get("start") != new.get("start"):
        found.append("start: the games in the folder begin from another position")
    found += _changed("bots", *([bot["name"] for bot in side.bots] for side in (stored, wanted))) or dict.fromkeys(
        change
        for was, bot in zip(stored.bots, wanted.bots, strict=True)
        for change in _changed(f"bots.{bot['name']}", was, bot)
    )
    if not set(wanted.tables) <= set(stored.tables):
        found += _changed("tables", stored.tables, wanted.tables)
    return found


def _changed(key: str, old: Any, new: Any) -> list[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        return [line for name in old | new for line in _changed(f"{key}.{name}", old.get(name), new.get(name))]
    return [] if old == new else [WORDING.format(key=key, old=_shown(old), new=_shown(new))]


def _shown(value: Any) -> str:
    text = "nothing" if value is None or value == [] else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 120 else f"{text[:117]}..."


def _refusal(folder: Path, stored: Description, wanted: Description, found: list[str]) -> InputError:
    lines = [f"{folder} holds another run, and is left as it is. Choose another --out, or undo the change:"]
    lines += found[:LISTED_DIFFERENCES]
    if len(found) > LISTED_DIFFERENCES:
        lines.append(f"and {len(found) - LISTED_DIFFERENCES} more")
    if any(change.startswith("bots") for change in found):
        names = [_to_give(get_game(stored.game), bot) for bot in stored.bots]
        if names != [_to_give(get_game(wanted.game), bot) for bot in wanted.bots]:
            given = ",".join(names if len(set(names)) > 1 else names[:1])
            lines.append(f"To resume it, give --bots {shlex.quote(given)}")
    return InputError("\n  ".join(lines))


def _to_give(game: Game, bot: dict[str, Any]) -> str:
    """What names a run's bot on the command line."""
    name, shipped = bot["name"], bot_names(game)
    if name not in shipped:
        return f"{name.removesuffix('.toml')}.toml"
    earlier = earlier_bot(name, shipped)
    return earlier if load_profile(game, earlier).model_dump().get("network") == bot.get("network") else name


def named_as_stored(setup: Setup, folder: Path) -> Setup:
    """A run of 0.2 goes on with that release's experts, under the names that its tables have for them."""
    stored = read_description(folder).bots if (folder / DESCRIPTION).is_file() else []
    shipped = bot_names(setup.game)
    names = [bot["name"] for bot in stored]
    then = {today: name for name in names if (today := earlier_bot(name, shipped)) not in names}
    bots = (bot.model_copy(update={"name": then.get(bot.name, bot.name)}) for bot in setup.bots)
    return replace(setup, bots=tuple(bots))


def open_store(folder: Path, wanted: Description) -> Store:
    """The folder's store, verified as far as the wanted games, if they can be added to it."""
    if is_vacant(folder):
        check_outside_tables(folder.resolve())
        return Store(folder, wanted)
    if not (folder / DESCRIPTION).is_file():
        what = "holds something other than a run" if folder.is_dir() else "is a file"
        raise InputError(f"{folder} {what}, and is left as it is. Choose a new or empty folder for --out.")
    store = Store(folder, read_description(folder))
    if found := _differences(store.description, wanted):
        raise _refusal(folder, store.description, wanted, found)
    games = max(wanted.games, store.end) if store.description.engine != wanted.engine else wanted.games
    store.verify(games, salvage=True)
    check_salvaged(store)
    check_same_engine(store, max(games, store.end))
    return store


def _default_name(wanted: Description) -> str:
    """Display names are no part of what is played, so they do not count."""
    rules = {**wanted.rules, "names": {}}
    for table in shape_of(get_game(wanted.game).schema).tables:
        rules[table] = [{**row, "name": ""} for row in rules[table]]
    request = json.dumps([wanted.setup | {"rules": rules}, wanted.seed, wanted.tables], sort_keys=True)
    return f"{wanted.game}-{hashlib.sha256(request.encode()).hexdigest()[:12]}"


def default_store(wanted: Description) -> Store:
    """The same request finds the same folder. If the engine has changed since, it gets a new one beside it."""
    root, name = data_folder(), _default_name(wanted)
    own = root / f"{name}-{wanted.engine[:8]}"
    if not own.exists():
        for folder in sorted(root.glob(f"{name}*"), key=os.path.getmtime, reverse=True)[:1] or [root / name]:
            try:
                return open_store(folder, wanted)
            except EngineChangedError:
                continue
    return open_store(own, wanted)
