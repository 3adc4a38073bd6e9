"""A frame of results as a reader sees it: on a console, in Jupyter or in an article."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from html import escape
from typing import Any

import polars as pl
from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table as RichTable

from simcore.errors import unknown
from simcore.results.wording import DASH, number
from simcore.text import printable

SHARES = {"rate", "share"}
UNLIMITED = 10_000  # letters in a line


def interval_columns(columns: list[str]) -> dict[str, tuple[str, str]]:
    """By the column of their estimate. Plain `low` and `high` belong to the column before them."""
    ends = {name: (f"{name}_low", f"{name}_high") for name in columns if {f"{name}_low", f"{name}_high"} <= {*columns}}
    if {"low", "high"} <= {*columns} and (place := columns.index("low")):
        ends[columns[place - 1]] = ("low", "high")
    return ends


@dataclass(frozen=True, eq=False)
class Table:
    """Each estimate shares a cell with its confidence interval, and a label stands for its id."""

    frame: pl.DataFrame
    title: str = ""
    percent: Collection[str] | None = None  # the columns that are shares; by default any rate or share
    signed: Collection[str] = ()  # those that are changes; a change in a share is in percentage points
    digits: int = 1

    def _cell(self, value: Any, name: str, unit: str = "%") -> str:
        if value is None:
            return DASH
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, list):
            return ", ".join(self._cell(entry, name) for entry in value)
        if not isinstance(value, int | float):
            return str(value)
        signed = name in self.signed
        if SHARES & {*name.lower().replace("_", " ").split()} if self.percent is None else name in self.percent:
            return number(100 * value, self.digits, signed=signed) + unit * (not signed)
        return number(value, self.digits * isinstance(value, float), signed=signed)

    def cells(self) -> tuple[list[str], list[list[str]]]:
        """The headers and the rows."""
        columns, intervals = self.frame.columns, interval_columns(self.frame.columns)
        for name in set(self.percent or ()) - set(columns):
            raise unknown("column", name, columns)
        hidden = {name for ends in intervals.values() for name in ends} | ({"item"} if "label" in columns else set())
        shown = [name for name in columns if name not in hidden]

        def cell(row: dict[str, Any], name: str) -> str:
            ends = [self._cell(row[end], name, "") for end in intervals.get(name, ()) if row[end] is not None]
            return self._cell(row[name], name) + (f" ({' to '.join(ends)})" if len(ends) == 2 else "")

        headers = ["Name" if name == "label" else (name[:1].upper() + name[1:]).replace("_", " ") for name in shown]
        return headers, [[cell(row, name) for name in shown] for row in self.frame.iter_rows(named=True)]

    def html(self) -> str:
        headers, rows = self.cells()
        lines = (
            "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row)
            for tag, row in [("th", headers), *(("td", row) for row in rows)]
        )
        return f"<table><caption>{escape(self.title)}</caption><tr>{'</tr><tr>'.join(lines)}</tr></table>"

    def __str__(self) -> str:
        headers, rows = self.cells()
        plain = ([cell.replace("−", "-").replace(DASH, "-") for cell in row] for row in rows)  # for any console
        return f"{self.title}\n{aligned(headers, plain)}".lstrip("\n")


def aligned(headers: list[str], rows: Iterable[list[str]], width: int | None = None) -> str:
    """Numbers go to the right, texts wrap between words where they must, and nothing is read as markup."""
    console = Console(markup=False, emoji=False, highlight=False, width=width, color_system=None, force_jupyter=False)
    lines = [list(map(printable, row)) for row in [headers, *rows]]
    table = RichTable(box=box.Box("    \n    \n -- \n" + "    \n" * 5, ascii=True), show_edge=False, pad_edge=False)
    for header, *cells in zip(*lines, strict=True):
        is_number = all(re.fullmatch(r"([-+\d.,%() ]|to)*", cell) for cell in cells)
        word = max(map(cell_len, [*header.split(), *(cells if is_number else " ".join(cells).split())]), default=0)
        table.add_column(header, justify="right" if is_number else "left", overflow="fold", min_width=word)
    for line in lines[1:]:
        table.add_row(*line)
    table.collapse_padding = (
        console.measure(table, options=console.options.update_width(UNLIMITED)).maximum > console.width
    )
    with console.capture() as drawn:
        console.print(table, crop=False)
    return "\n".join(line.rstrip() for line in drawn.get().splitlines())
