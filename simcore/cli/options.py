"""The arguments and flags that commands share. Use one as an annotation: `seed: options.Seed = DEFAULT_SEED`."""

import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from simcore.bots import EXPERT
from simcore.defaults import RETUNE_GAMES
from simcore.errors import InputError
from simcore.games import GAMES


def written(metavar: str, text: str) -> Any:
    """A flag that names a file or folder to write. As text, since a Path would take "" for this folder."""
    return Option(metavar=metavar, help=text)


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
Replace = Annotated[bool, Option("--replace", help="Replace a file that is not an earlier, unedited output.")]
Vary = Annotated[
    list[str] | None,
    Option(
        "--vary", metavar="KEY=RANGE", help="A value to move: KEY=0..60, KEY=0..60:10 or KEY=A,B,C. Repeat for more."
    ),
]
Retune = Annotated[bool, Option("--retune", help="First let the bots adapt to each set of rules, from three seeds.")]
RetuneGames = Annotated[
    int | None,
    Option("--retune-games", metavar="N", help=f"The games for each adaptation; by default {RETUNE_GAMES:,}."),
]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Play on a dask cluster, as in tcp://HOST:8786.")
]


def split_names(text: str) -> list[str]:
    """The names in `--bots a,b` and the like."""
    names = [name.strip() for name in text.split(",")]
    if "" in names:
        raise InputError(f"A name is missing in {text!r}. Separate names with single commas.")
    return names


def parse_ranges(ranges: Iterable[str] | None) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for given in ranges or ():
        key, _, text = (part.strip() for part in given.partition("="))
        if not key or not text:
            raise InputError(f"--vary takes KEY=LOW..HIGH or KEY=A,B,C, not {given!r}.")
        if key in found:
            raise InputError(f"--vary gives {key} two ranges.")
        if ".." in text:
            found[key] = text
        elif text[0] in "[\"'":
            found[key] = parse_value(f"[{text}]", key)
        else:
            found[key] = text.split(",")  # each is read as its key requires
    return found


def arguments(given: Mapping[str, Any]) -> dict[str, Any]:
    """A command's `locals()`, as its function takes them. A flag that was not given is left to the function."""
    parsers: dict[str, Callable[[Any], Any]] = {"vary": parse_ranges}
    parsers |= dict.fromkeys(("bots", "tables", "by", "items"), split_names)
    parsers |= dict.fromkeys(("overrides", "baseline_overrides", "shared_overrides"), parse_overrides)
    found = {name: value for name, value in given.items() if value is not None and name != "as_json"}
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
