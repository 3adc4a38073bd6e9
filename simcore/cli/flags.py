"""How a command declares its flags, and the flags that commands share."""

import re
import tomllib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from inspect import Parameter, Signature
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from simcore.bots import EXPERT
from simcore.defaults import DEFAULT_SEED, RETUNE_GAMES
from simcore.errors import InputError
from simcore.games import GAMES

Command = Callable[..., None]
REQUIRED = Parameter.empty


@dataclass(frozen=True)
class Flag:
    """`usage` is as the help shows it: "--games N", a switch such as "--json", or an argument such as "GAME"."""

    usage: str
    help: str
    type: Any = str  # also for a file or folder to write, since a Path would take "" for this folder
    default: Any = None
    parse: Callable[[Any], Any] | None = None  # from what was typed to what the command's function takes
    name: str = ""  # in Python, if that is not the flag's own

    @property
    def parameter(self) -> Parameter:
        """As typer reads it."""
        flag, _, metavar = self.usage.partition(" ")
        if flag.startswith("--"):
            described = Option(flag, metavar=metavar or None, help=self.help)
        else:
            described = Argument(metavar=flag, help=self.help)
        name = self.name or flag.strip("-[]").replace("-", "_").lower()
        return Parameter(name, Parameter.KEYWORD_ONLY, default=self.default, annotation=Annotated[self.type, described])


def takes(*flags: Flag) -> Callable[[Command], Command]:
    """Give a command these flags. It is called with each by name, parsed; one with no value is None."""
    parsers = {flag.parameter.name: flag.parse for flag in flags if flag.parse}

    def decorate(command: Command) -> Command:
        @wraps(command)
        def parsing(**typed: Any) -> None:
            command(**typed | {name: parse(typed[name]) for name, parse in parsers.items() if typed[name] is not None})

        parsing.__signature__ = Signature([flag.parameter for flag in flags])  # type: ignore[attr-defined]
        parsing.__annotations__ = {}  # typer would prefer the command's own to those of the signature
        return parsing

    return decorate


def split_names(text: str) -> list[str]:
    """The names in `--bots a,b` and the like."""
    names = [name.strip() for name in text.split(",")]
    if "" in names:
        raise InputError(f"A name is missing in {text!r}. Separate names with single commas.")
    return names


def parse_ranges(ranges: Iterable[str]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for given in ranges:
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


def parse_overrides(settings: Iterable[str]) -> dict[str, Any]:
    """The values of `--set KEY=VALUE`, by key."""
    overrides: dict[str, Any] = {}
    for setting in settings:
        key, equals, text = (part.strip() for part in setting.partition("="))
        if not key or not equals:
            raise InputError(f"--set takes KEY=VALUE, not {setting!r}. `simcore rules GAME` lists the keys.")
        value = parse_value(text, key)
        if overrides.setdefault(key, value) != value:
            raise InputError(f"--set gives {key} two different values.")
    return overrides


def set_flag(flag: str, text: str) -> Flag:
    """`--set` is `overrides` in Python, and `--shared-set` is `shared_overrides`."""
    name = flag.removeprefix("--").replace("set", "overrides").replace("-", "_")
    return Flag(f"{flag} KEY=VALUE", text, list[str], parse=parse_overrides, name=name)


GAME = Flag("GAME", f"One of: {', '.join(GAMES)}.", default=REQUIRED)
PLAYERS = Flag("--players N", "How many players; by default the usual number.", int)
BOTS = Flag(
    "--bots A,B,..", f"A name or profile for all seats, or one per player; by default {EXPERT}.", parse=split_names
)
FIXED_SEATS = Flag("--fixed-seats", "Seat the bots in the order given, rather than anew in each game.", bool, False)
START = Flag("--start FILE", "Go on from a saved position in every game.", Path)
SEED = Flag("--seed N", "The same seed gives the same games.", int, DEFAULT_SEED)
JOBS = Flag("--jobs N", "How many cores to use; by default all.", int)
REPLACE = Flag("--replace", "Replace a file that is not an earlier, unedited output.", bool, False)
JSON = Flag("--json", "Print the results as JSON, and all else on stderr.", bool, False, name="as_json")
VARY = Flag(
    "--vary KEY=RANGE",
    "A value to move: KEY=0..60, KEY=0..60:10 or KEY=A,B,C. Repeat for more.",
    list[str],
    default=(),
    parse=parse_ranges,
)

# Groups, which a command takes with a star.
RULES = (
    Flag("--rules PATH|VARIANT", "A rules file or folder, or a shipped variant."),
    set_flag("--set", "Change one rule to a TOML value. May be repeated."),
)
RETUNE = (
    Flag("--retune", "First let the bots adapt to each set of rules, from three seeds.", bool, False),
    Flag("--retune-games N", f"The games for each adaptation; by default {RETUNE_GAMES:,}.", int),
)
WORKERS = (JOBS, Flag("--scheduler ADDRESS", "Play on a dask cluster, as in tcp://HOST:8786."))
SETUP = (PLAYERS, BOTS, FIXED_SEATS, *RULES)
EXPERIMENT = (SEED, *WORKERS, REPLACE, JSON)  # of every command that plays games and writes what it finds
