"""The flags that `sweep` and `balance` share."""

from collections.abc import Iterable
from typing import Annotated, Any

from typer import Option

from simcore.cli.options import parse_value
from simcore.errors import InputError

Vary = Annotated[
    list[str] | None,
    Option(
        "--vary", metavar="KEY=RANGE", help="A value to move: KEY=0..60, KEY=0..60:10 or KEY=A,B,C. Repeat for more."
    ),
]
Retune = Annotated[bool, Option("--retune", help="Tune the bots for each set of rules first, from three seeds.")]
RetuneGames = Annotated[int | None, Option("--retune-games", metavar="N", help="The games for each such tuning.")]


def retuning(retune: bool, games: int | None) -> dict[str, Any]:
    return {"retune": retune} if games is None else {"retune": True, "retune_games": games}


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
