"""The arguments and flags that commands share. Use one as an annotation: `seed: options.Seed = options.SEED`."""

import os
import re
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, BadParameter, Option

from simcore.arguments import DEFAULT_SEED
from simcore.bots import EXPERT
from simcore.errors import InputError
from simcore.games import GAMES
from simcore.storage.files import user_path

SEED = DEFAULT_SEED
SHARED = ("games", "players", "bots", "fixed_seats", "rules", "overrides", "seed", "jobs", "scheduler")


def output(text: str) -> Path:
    """The `parser` of every flag that names a file or folder to write."""
    try:
        path = user_path(text).resolve()
    except InputError as error:
        raise BadParameter(str(error)) from None
    for folder in (path, *path.parents):
        if os.path.isfile(folder.parent / "run.json"):
            from simcore.simulation.tables import TABLES

            if folder.name in TABLES:
                raise BadParameter(f"{folder} is a table's folder, where another file would break the run's readers.")
    return Path(os.path.expanduser(text))


def written(metavar: str, text: str) -> Any:
    return Option(parser=output, metavar=metavar, help=text)


Game = Annotated[str, Argument(metavar="GAME", help=f"One of: {', '.join(GAMES)}.", show_default=False)]
RunFolder = Annotated[Path, Argument(metavar="DIR", help="The folder of a run.", show_default=False)]
PositionFile = Annotated[Path, Argument(metavar="FILE", help="A saved position.", show_default=False)]
Start = Annotated[Path | None, Option("--start", metavar="FILE", help="Go on from a saved position in every game.")]
Judge = Annotated[
    str | None, Option("--bot", metavar="BOT", help=f"Who plays the games out; by default {EXPERT}, if there is one.")
]
Games = Annotated[int, Option("--games", metavar="N", help="How many games to play.")]
Players = Annotated[int | None, Option("--players", metavar="N", help="How many players; by default the usual number.")]
Bots = Annotated[
    str | None,
    Option(metavar="A,B,..", help=f"A name or profile for all seats, or one per player; by default {EXPERT}."),
]
FixedSeats = Annotated[
    bool, Option("--fixed-seats", help="Seat the bots in the order given, rather than anew in each game.")
]
Rules = Annotated[
    str | None, Option("--rules", metavar="PATH|VARIANT", help="A rules file or folder, or a shipped variant.")
]
Overrides = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="Change one rule to a TOML value. May be repeated.")
]
Seed = Annotated[int, Option("--seed", metavar="N", help="The same seed gives the same games.")]
Jobs = Annotated[int | None, Option("--jobs", metavar="N", help="How many cores to use; by default all.")]
Json = Annotated[bool, Option("--json", help="Print the results as JSON, and all else on stderr.")]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Play on a dask cluster, as in tcp://HOST:8786.")
]


def split_names(text: str) -> list[str]:
    """The names in `--bots a,b` and the like."""
    names = [name.strip() for name in text.split(",")]
    if "" in names:
        raise InputError(f"A name is missing in {text!r}. Separate names with single commas.")
    return names


def shared(given: Mapping[str, Any]) -> dict[str, Any]:
    """Of a command's `locals()`, the flags that mean the same everywhere, as the Python functions take them."""
    found = {name: given[name] for name in SHARED if given.get(name) is not None}
    parsers = {"bots": split_names, "overrides": parse_overrides}
    return found | {name: parse(found[name]) for name, parse in parsers.items() if name in found}


def parse_value(text: str, key: str = "the value") -> Any:
    """A TOML value. A bare word is text, since the shell takes the quotes away."""
    from simcore.config.toml_file import check_limits

    check_limits(text, f"The value of {key[:80]}")
    try:
        parsed = tomllib.loads(f"value = {text}")
    except ValueError:
        if re.fullmatch(r"[^\W\d][\w -]*", text.strip()):
            return {"true": True, "false": False}.get(text.strip().lower(), text.strip())
        parsed = {}
    if list(parsed) != ["value"]:
        raise InputError(f'Cannot read {text[:80]!r} for {key}. Write a value such as 3, true, [30,15] or "text".')
    return parsed["value"]


def parse_overrides(settings: Iterable[str] | None) -> dict[str, Any]:
    """The values of `--set KEY=VALUE`, by key."""
    overrides: dict[str, Any] = {}
    for setting in settings or ():
        key, equals, text = (part.strip() for part in setting.partition("="))
        if not key or not equals:
            raise InputError(f"--set takes KEY=VALUE, not {setting!r}. `simcore rules GAME` lists the keys.")
        value = parse_value(text, key)
        if overrides.setdefault(key, value) != value:
            raise InputError(f"--set gives {key} two different values.")
    return overrides
