"""Mistakes are collected, so that a user hears of all of them at once."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from simcore.config.shape import match
from simcore.errors import InputError, suggest
from simcore.text import printable

LISTED_MISTAKES = 200
QUOTED_CHARACTERS = 60


@dataclass(frozen=True)
class Place:
    """Where a value was given: a line of a TOML file, a cell of a spreadsheet, or a key set directly."""

    file: str = ""
    line: int = 0
    row: int = 0  # as a spreadsheet numbers them
    column: str = ""

    def at(self, column: str) -> "Place":
        """A spreadsheet's cell, or a longer key."""
        return replace(self, column=column if self.row or not self.column else f"{self.column}.{column}")

    def __str__(self) -> str:
        column = f"column {self.column}" if self.row and self.column else self.column
        parts = [self.file, self.line and f"line {self.line}", self.row and f"row {self.row}", column[:120]]
        return printable(", ".join(str(part) for part in parts if part))


def quoted(value: object) -> str:
    try:
        text = str(value).lower() if isinstance(value, bool) else repr(value)
    except (ValueError, RecursionError):  # Python refuses to print thousands of digits or brackets
        return "a value of that size"
    return text if len(text) <= QUOTED_CHARACTERS else text[:QUOTED_CHARACTERS] + "..."


class Mistakes:
    def __init__(self) -> None:
        self.found: list[tuple[Place, str]] = []

    def add(self, place: Place, message: str) -> None:
        self.found.append((place, message))

    def unknown(self, place: Place, what: str, name: object, choices: Iterable[str], advice: str = "") -> None:
        hint = suggest(name, choices) if len(self.found) < LISTED_MISTAKES else ""
        self.add(place, " ".join(filter(None, [f"unknown {what} {quoted(name)}.", hint, advice])))

    def choice(self, place: Place, what: str, name: object, choices: Collection[str]) -> str | None:
        """The one that a user's spelling stands for. If there is none, that is a mistake."""
        if (found := match(name, choices)) is None:
            self.unknown(place, what, name, choices)
        return found

    def refuse(self) -> None:
        """Raise them all, if there are any."""
        found = list(dict.fromkeys(self.found))
        listed = sorted(found[:LISTED_MISTAKES], key=lambda item: (item[0].file, item[0].line, item[0].row))
        lines = [f"{place}: {message}" if str(place) else message for place, message in listed]
        if len(found) > len(listed):
            lines.append(f"... and {len(found) - len(listed)} more.")
        if lines:
            raise InputError(lines[0] if len(lines) == 1 else "\n  ".join([f"{len(found)} mistakes:", *lines]))
