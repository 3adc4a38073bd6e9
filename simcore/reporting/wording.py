"""Numbers as an article prints them."""

from collections.abc import Iterable
from math import isfinite

BLANK = "–"
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def number(value: float | None, digits: int = 0, *, signed: bool = False) -> str:
    if value is None or not isfinite(value):
        return BLANK
    rounded = round(value, digits) + 0.0  # never "-0.0"
    return f"{rounded:{'+' if signed and rounded else ''},.{digits}f}".replace("-", "−")


def _amount(value: float | None, scale: int, unit: str, digits: int | None, signed: bool = False) -> str:
    if value is None or not isfinite(value):
        return BLANK
    if digits is None:
        digits = int(not isinstance(value, int) and 0 < round(abs(scale * value), 1) < 10)
    return number(scale * value, digits, signed=signed) + unit


def vp(points: float | None, digits: int | None = None, *, signed: bool = False) -> str:
    """12 VP, or 4.2 VP."""
    return _amount(points, 1, " VP", digits, signed)


def percent(share: float | None, digits: int | None = None) -> str:
    """31%, or 4.2%."""
    return _amount(share, 100, "%", digits)


def percentage_points(share: float | None, digits: int | None = None, *, signed: bool = False) -> str:
    """A change in win rate, given as a share of 1."""
    return _amount(share, 100, " percentage points", digits, signed)


def ordinal(place: int) -> str:
    if 1 <= place <= len(ORDINALS):
        return ORDINALS[place - 1]
    return f"{place}{'th' if place % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(place % 10, 'th')}"


def listed(names: Iterable[object], last: str = "and") -> str:
    *first, final = [str(name) for name in names] or ["none"]
    return f"{', '.join(first)} {last} {final}" if first else final
