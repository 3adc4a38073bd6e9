"""Numbers, names and intervals in words."""

from collections.abc import Callable, Iterable
from math import isfinite
from typing import TYPE_CHECKING

from simcore.errors import InputError, unknown

if TYPE_CHECKING:
    import polars as pl

DASH = "–"
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def number(value: float | None, digits: int = 0, *, signed: bool = False) -> str:
    if value is None or not isfinite(value):
        return DASH
    rounded = round(value, digits) + 0.0  # never "-0.0"
    return f"{rounded:{'+' if signed and rounded else ''},.{digits}f}".replace("-", "−")


def _amount(value: float | None, scale: int, unit: str, digits: int | None, signed: bool = False) -> str:
    if value is None or not isfinite(value):
        return DASH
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


def quoted(names: str | Iterable[str], last: str = "and", *, most: int | None = None) -> str:
    """“A”, or “A”, “B” and 3 more."""
    marked = [f"“{name}”" for name in ([names] if isinstance(names, str) else names)]
    if most is not None and len(marked) > most:
        marked[most:] = [f"{len(marked) - most} more"]
    return listed(marked, last)


def span(values: Iterable[float | None], words: Callable[[float | None], str] = percent) -> str:
    """31% to 34%, or 12 to 19 VP; or one figure if both ends read the same."""
    known = [value for value in values if value is not None]
    least, most = words(min(known, default=None)), words(max(known, default=None))
    figure, _, unit = least.partition(" ")
    return most if least == most else f"{figure if unit == most.partition(' ')[2] else least} to {most}"


def rounds(numbers: Iterable[int]) -> str:
    """round 2, rounds 2 and 4, or rounds 2 to 5."""
    at = sorted(numbers)
    if len(at) > 2 and at == list(range(at[0], at[-1] + 1)):
        return f"rounds {at[0]} to {at[-1]}"
    return f"round{'s' * (len(at) > 1)} {listed(at)}"


def clearly(
    rows: "pl.DataFrame", value: str | None = None, *, above: float | None = None, below: float | None = None
) -> dict[str, bool | None]:
    """By `bots`: True if all its intervals lie on that side, False if one lies on the other, and else None.

    The intervals are `low` and `high`, or `<value>_low` and `<value>_high`.
    """
    line, side = (below, -1) if above is None else (above, 1)
    if line is None or None not in (above, below):
        raise InputError("Give either above= or below=.")
    columns = ["bots", *(f"{value}_{end}" if value else end for end in ("low", "high"))]
    for column in columns:
        if column not in rows.columns:
            raise unknown("column", column, rows.columns)
    sides: dict[str, set[int]] = {}
    for bot, low, high in rows.select(columns).rows():
        sides.setdefault(bot, set()).add(0 if None in (low, high) else (low > line) - (high < line))
    return {bot: True if found == {side} else False if -side in found else None for bot, found in sides.items()}
