"""Checks of the arguments that many functions share."""

from numbers import Integral
from typing import Any

from simcore.errors import InputError

MAX_GAMES, MAX_JOBS, MAX_SEED = 10**9, 4096, 2**63 - 1


def whole_number(name: str, value: object, least: int, most: int) -> int:
    if isinstance(value, float) and value.is_integer():  # games=1e6
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        raise InputError(f"{name} must be a whole number from {least} to {most:,}, not {value!r}.")
    return int(value)


def checked_jobs(jobs: object) -> int | None:
    return None if jobs in (None, -1) else whole_number("jobs", jobs, 1, MAX_JOBS)


def checked_seed(seed: object) -> int:
    return whole_number("seed", seed, 0, MAX_SEED)


def checked_flag(name: str, value: Any) -> bool:
    """numpy's Booleans will do, and no other value that merely counts as true."""
    if type(value).__name__ != "bool":
        raise InputError(f"{name} must be True or False, not {value!r:.60}.")
    return bool(value)
