"""A component table as a spreadsheet saves it."""

import csv
import io
import re
import warnings
from collections.abc import Callable
from pathlib import Path

from simcore.config.files import read_text
from simcore.config.mistakes import Mistakes, Place, quoted
from simcore.config.shape import Table, folded
from simcore.config.typed import tidy
from simcore.text import unguard_cell

GivenRow = tuple[Place, dict[str, object]]
Records = list[tuple[int, list[str]]]  # each row's number and cells
SEPARATORS = ",;\t|"
TITLE_ROWS = 20  # the most that may stand above the header
TOTALS = ("total", "totals", "grand_total", "sum", "summe", "gesamt", "ergebnis", "somme", "suma")


def read_cell(saved: str) -> str:
    text = tidy(saved)
    if literal := re.fullmatch(r'="([^"]*)"', text):
        return literal[1]
    return unguard_cell(text)


def from_header(text: str, is_known: Callable[[str], object]) -> tuple[str, Records, Records]:
    """The header is the row that names the most columns, under whichever separator makes it so.

    Gives that separator, the rows above the header, and the rows from it on.
    """
    most, best = 0, ("", Records(), Records())
    for separator in SEPARATORS:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        records = [(number, cells) for number, cells in enumerate(reader, 1) if any(map(tidy, cells))]
        for index, (_, cells) in enumerate(records[: TITLE_ROWS + 1]):
            if (count := len({name for cell in cells if is_known(name := folded(tidy(cell)))})) > most:
                most, best = count, (separator, records[:index], records[index:])
    return best


def _columns(header: list[str], place: Place, table: Table, mistakes: Mistakes) -> dict[int, str]:
    names = {folded(column): column for column in table.columns}
    columns: dict[int, str] = {}
    for index, heading in enumerate(header):
        if (column := names.get(folded(heading))) in columns.values():
            mistakes.add(place.at(heading), "stands twice in the header.")
        elif column:
            columns[index] = column
        elif heading and not heading.startswith("#"):
            advice = "To keep a column of your own, begin its heading with #."
            if names.keys() - {"name"} <= set(map(folded, header)):  # so it is no misspelling of one that is needed
                warnings.warn(f"{place.at(heading)} is not read. {advice}", stacklevel=2)
            else:
                mistakes.unknown(place.at(heading), "column", heading, table.columns, advice)
    return columns


def read_csv(path: Path, table: Table, mistakes: Mistakes) -> list[GivenRow] | None:
    """Its rows, with their cells as text. None if they cannot be told."""
    text, file = read_text(path, mistakes), str(path)
    if text is None:
        return None
    try:
        separator, titles, records = from_header(text, {folded(column) for column in table.columns}.__contains__)
    except csv.Error as error:
        mistakes.add(Place(file), f"cannot be read as CSV: {error}.")
        return None
    header_row, header = (records[0][0], [read_cell(cell) for cell in records[0][1]]) if records else (0, [])
    columns = _columns(header, Place(file, row=header_row), table, mistakes)
    if "id" not in columns.values():
        advice = f"Its first row should name the columns: {', '.join(table.columns)}."
        mistakes.add(Place(file, row=header_row), f"has no header with the column 'id'. {advice}")
        return None
    needed = max(index for index, column in columns.items() if column not in ("name", "origin", "note"))
    for number, saved in titles:
        filled = {column for index, column in columns.items() if any(map(tidy, saved[index : index + 1]))}
        if len(filled) >= min(3, len(columns)) and filled >= set(table.required) & set(columns.values()):
            mistakes.add(Place(file, row=number), "stands above the header, where it would not be read. Move it below.")
    rows: list[GivenRow] = []
    for number, saved in records[1:]:
        place, cells = Place(file, row=number), [read_cell(cell) for cell in saved]
        if any(line.count(separator) >= max(needed, 1) for cell in saved for line in cell.split("\n")[1:]):
            mistakes.add(place, "a quotation mark is left open, and the next rows have run into this one.")
            return None
        if cells == header:
            continue
        row: dict[str, object] = {column: cells[index] for index, column in columns.items() if index < len(cells)}
        if folded(name := str(row.get("id", "")).rstrip(": ")) in map(folded, TOTALS) and not row.get("origin"):
            advice = "Delete it; or, if it is a component, write user in its origin column."
            mistakes.add(place.at("id"), f"{quoted(name)} looks like a row of sums. {advice}")
            continue
        if stray := [cell for index, cell in enumerate(cells) if cell and not any(header[index : index + 1])]:
            mistakes.add(place, f"{quoted(stray[0])} stands in a column without a heading. Is a separator too many?")
        if len(cells) <= needed:
            mistakes.add(place, f"has {len(cells)} of the header's {len(header)} cells.")
        rows.append((place, row))
    return rows
