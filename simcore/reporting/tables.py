"""A frame of results, as a table for a reader."""

from collections.abc import Collection
from typing import Any

import polars as pl

from simcore.errors import unknown
from simcore.reporting import markup
from simcore.reporting.wording import BLANK, number

SHARES = {"rate", "share"}


def _limits(columns: list[str]) -> dict[str, tuple[str, str]]:
    """The columns that have an interval. Plain `low` and `high` belong to the column before them."""
    limits = {
        name: (f"{name}_low", f"{name}_high") for name in columns if {f"{name}_low", f"{name}_high"} <= {*columns}
    }
    if {"low", "high"} <= {*columns} and (place := columns.index("low")):
        limits[columns[place - 1]] = ("low", "high")
    return limits


def _cell(value: Any, is_share: bool, unit: str = "%") -> str:
    if value is None:
        return BLANK
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(_cell(entry, is_share) for entry in value)
    if not isinstance(value, int | float):
        return str(value)
    return number(100 * value, 1) + unit if is_share else number(value, int(isinstance(value, float)))


def table_markdown(frame: pl.DataFrame, percent: Collection[str] | None) -> str:
    """Each estimate shares a cell with its interval, and a label stands for its id."""
    if percent is None:
        percent = [name for name in frame.columns if SHARES & {*name.lower().replace("_", " ").split()}]
    for name in set(percent) - set(frame.columns):
        raise unknown("column", name, frame.columns)
    limits = _limits(frame.columns)
    hidden = {name for pair in limits.values() for name in pair} | ({"item"} if "label" in frame.columns else set())
    shown = [name for name in frame.columns if name not in hidden]

    def cell(row: dict[str, Any], name: str) -> str:
        ends = [_cell(row[end], name in percent, "") for end in limits.get(name, ()) if row[end] is not None]
        return _cell(row[name], name in percent) + (f" ({' to '.join(ends)})" if len(ends) == 2 else "")

    headers = ["Name" if name == "label" else (name[:1].upper() + name[1:]).replace("_", " ") for name in shown]
    return markup.table(headers, ([cell(row, name) for name in shown] for row in frame.iter_rows(named=True)))
