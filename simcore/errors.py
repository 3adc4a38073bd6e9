"""The error for mistakes in what a user gave us."""

from collections.abc import Iterable
from difflib import get_close_matches

LISTED_CHOICES = 12


class InputError(ValueError):
    """Bad input. The message names the cause; the command line prints it and exits with 2."""


def suggest(name: object, choices: Iterable[str]) -> str:
    """Name the nearest valid choice, and all of them when they are few."""
    valid = list(choices)
    nearest = get_close_matches(str(name)[:100].lower(), valid, n=1, cutoff=0.5 if len(valid) <= LISTED_CHOICES else 0)
    hints = [f"Did you mean {nearest[0]!r}?"] if nearest and str(name).strip() else []
    if 0 < len(valid) <= LISTED_CHOICES:
        hints.append(f"Choose from: {', '.join(valid)}.")
    return " ".join(hints)


def unknown(what: str, name: object, choices: Iterable[str]) -> InputError:
    return InputError(f"Unknown {what} {name!r}. {suggest(name, choices)}".strip())


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
