"""The rounds in which a space is open, as the rules file writes them: "not_last", "3..5" or "2 + 4 + 6"."""

import re

from simcore.config.shape import match
from simcore.errors import suggest
from simcore.games.russian_railroads.rules.terms import MAX_ROUNDS

NAMED = ("all", "last", "not_last")
LAST = "last"
# A spreadsheet may save 3 as 3.0, and a word processor may join the dots.
STRETCH = re.compile(r"([0-9]{1,6})(?:[.,]0)?|([0-9]{0,6}) ?(?:\.\.\.?|…|-|–|to) ?([0-9]{1,6}|last|)")


def _tidy_stretch(text: str) -> str:
    found = STRETCH.fullmatch(text)
    if not found or not any(found.groups()):
        raise ValueError(f"{text!r} is no round, and no range such as 3..5. {suggest(text, NAMED)}")
    first, last = int(found[1] or found[2] or 1), found[1] or found[3] or LAST
    if not 1 <= first <= (MAX_ROUNDS if last == LAST else int(last)) <= MAX_ROUNDS:
        raise ValueError(f"{text!r} must go from an earlier round to a later one, within 1 to {MAX_ROUNDS}")
    return f"{first}..{LAST}" if last == LAST else f"{first}..{int(last)}" if int(last) > first else str(first)


def tidy_rounds(text: str) -> str:
    """Raise ValueError, with the cause, for a text that names no rounds."""
    return match(text, NAMED) or " + ".join(_tidy_stretch(part.strip()) for part in text.lower().split("+"))


def open_rounds(text: str, rounds: int) -> list[int]:
    """Of a tidy text, in a game of so many rounds."""
    spelled_out = {"all": "1..last", "last": LAST, "not_last": f"1..{rounds - 1}"}.get(text, text)
    stretches = [part.split("..") for part in spelled_out.replace(LAST, str(rounds)).split(" + ")]
    return [now for now in range(1, rounds + 1) if any(int(ends[0]) <= now <= int(ends[-1]) for ends in stretches)]


def rounds_in_words(text: str) -> str:
    """Of rounds that are given by number."""
    words = text.replace("..last", " on").replace("..", " to ").replace(" + ", ", ")
    return f"round {words}" if text.isdigit() else f"rounds {words}"
