"""Numbers as the reports print them. A row is a mapping with an estimate, `low` and `high`."""

from collections.abc import Iterable, Mapping
from typing import Any

Row = Mapping[str, Any]
BLANK = "–"


def number(value: float | None, digits: int = 1, *, signed: bool = False) -> str:
    if value is None:
        return BLANK
    rounded = round(value, digits) + 0.0  # never "-0.0"
    return f"{rounded:{'+' if signed and rounded else ''},.{digits}f}".replace("-", "−")


def percent(share: float | None, digits: int = 1) -> str:
    return BLANK if share is None else f"{number(100 * share, digits)}%"


def rate(row: Row, value: str = "value") -> str:
    """27.1% (26.9 to 27.3)"""
    if row[value] is None or row["low"] is None:
        return percent(row[value])
    return f"{percent(row[value])} ({number(100 * max(row['low'], 0))} to {number(100 * min(row['high'], 1))})"


def amount(row: Row, value: str = "value", *, unit: str = "", scale: float = 1, signed: bool = False) -> str:
    """12.3 points (11.9 to 12.7)"""
    if row[value] is None:
        return BLANK
    middle, low, high = (
        None if row[key] is None else number(scale * row[key], signed=signed) for key in (value, "low", "high")
    )
    return " ".join(filter(None, [middle, unit, low and f"({low} to {high})"]))


def points(row: Row, value: str = "value") -> str:
    """+4.2 points (+3.1 to +5.3)"""
    return amount(row, value, unit="points", signed=True)


def win_points(row: Row, value: str = "value") -> str:
    """+1.2 points of win rate (+0.8 to +1.6)"""
    return amount(row, value, unit="points of win rate", scale=100, signed=True)


def listed(names: Iterable[object], last: str = "and") -> str:
    *first, final = [str(name) for name in names] or ["none"]
    return f"{', '.join(first)} {last} {final}" if first else final
