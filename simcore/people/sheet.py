"""A club's sheet, in either shape, as an entry for each game and seat."""

import csv
import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Collection, Mapping
from contextlib import closing
from difflib import get_close_matches
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from simcore.config.csv_file import TOTALS, Records, from_header, read_cell
from simcore.config.files import MAX_BYTES, MAX_LINES, read_text
from simcore.config.mistakes import Mistakes, Place
from simcore.config.shape import folded
from simcore.config.typed import NUMBER, tidy
from simcore.errors import InputError, first_line, unknown

SYNONYMS = {"game_id": "game", "game_no": "game", "points": "score", "vp": "score", "name": "player", "won": "win"}
NOTHING = ("", "-", "–", "—", "none", "n/a")
OF_A_GAME = ("game", "players", "winner")  # in a sheet with a row for each game
# "Seat 1", "score 1", "seat 1 player", "start bonus seat 1"
OF_A_SEAT = re.compile(r"(?:(?P<before>[a-z_]+?)_?)??(?:seat_?)?(?P<seat>[1-9])(?:_(?P<after>[a-z_]+))?")
MOST_COLUMNS, MOST_UNPACKED = 200, 200 * MAX_BYTES


class Entry(NamedTuple):
    place: Place
    cells: dict[str, str]  # those that are not empty, by column
    headings: Mapping[str, str]

    def at(self, column: str) -> Place:
        return self.place.at(self.headings.get(column, column))


def _meaning(heading: str, columns: Collection[str]) -> tuple[str, int] | None:
    """The column that a heading stands for, and its seat, or 0 if it is not that of one seat."""
    name, seat = (heading := heading.strip("_?#.:")), 0
    if heading not in columns and not heading.isdigit() and (found := OF_A_SEAT.fullmatch(heading)):
        name, seat = found["after"] or found["before"] or "score", int(found["seat"])
    name = SYNONYMS.get(name, name)
    return (name, seat) if name in (*columns, "winner") and not (seat and name in (*OF_A_GAME, "seat")) else None


def _worksheets(path: Path) -> dict[str, str]:
    """Each as the text of a CSV file, with the values that its formulas last had."""
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED:
                raise ValueError(f"it unpacks to more than the limit of {MOST_UNPACKED // 2**20} MB")
        with (
            warnings.catch_warnings(action="ignore"),
            closing(load_workbook(path, read_only=True, data_only=True)) as book,
        ):
            texts = {}
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs state them wrongly
                rows = enumerate(sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True), 1)
                filled = dict(
                    islice(((at, row) for at, row in rows if any(cell is not None for cell in row)), MAX_LINES + 1)
                )
                if len(filled) > MAX_LINES:
                    raise ValueError(f"it is longer than the limit of {MAX_LINES:,} rows")
                csv.writer(text := io.StringIO()).writerows(
                    filled.get(at, ()) for at in range(1, max(filled, default=0) + 1)
                )
                texts[sheet.title] = text.getvalue()
            return texts
    except (OSError, ValueError, KeyError, TypeError, SyntaxError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"{path} cannot be read as a workbook: {first_line(error)}.") from None


def _records(path: Path, sheet: str | None, columns: Collection[str], mistakes: Mistakes) -> tuple[Records, Records]:
    """The rows above the header, and those from it on."""
    texts = _worksheets(path) if path.suffix.lower() == ".xlsx" else {sheet or "": read_text(path, mistakes) or ""}
    mistakes.refuse()
    if sheet is not None and sheet not in texts:
        raise unknown("sheet", sheet, texts)
    try:
        found = {name: from_header(text, partial(_meaning, columns=columns))[1:] for name, text in texts.items()}
    except csv.Error as error:
        raise InputError(f"{path} cannot be read as CSV: {error}.") from None

    def has_results(records: Records) -> bool:
        meant = {_meaning(folded(tidy(cell)), columns) for _, cells in records[:1] for cell in cells}
        return {("game", 0), ("seat", 0), ("score", 0)} <= meant or {("score", 1), ("score", 2)} <= meant

    names = [name for name in found if sheet in (None, name) and has_results(found[name][1])]
    if len(names) > 1:
        raise InputError(f"{path} has results on the sheets {', '.join(map(repr, names))}. Name one with --sheet.")
    if not names:
        raise InputError(
            f"{path} has no header that names the columns game, seat and score; or, with a row for each game, the "
            "scores as seat 1, seat 2 and so on."
        )
    return found[names[0]]


def read_entries(path: Path, sheet: str | None, columns: Collection[str], mistakes: Mistakes) -> list[Entry]:
    """Columns that mean nothing here are passed over."""
    titles, ((header_row, header), *rows) = _records(path, sheet, columns, mistakes)
    header, places = list(map(read_cell, header)), dict[tuple[str, int], int]()
    # "Points" is the score, and so is "Seat 1", unless another column says so outright.
    vague = {heading for heading in header if folded(heading) in SYNONYMS or re.fullmatch(r"seat_?\d", folded(heading))}
    for index, heading in sorted(enumerate(header), key=lambda cell: cell[1] in vague):
        if not (meant := _meaning(folded(heading), columns)) or places.setdefault(meant, index) == index:
            continue
        if meant[1] and heading in vague and header[places[meant]] not in vague:
            places.setdefault(("player", meant[1]), index)
        elif folded(heading) not in SYNONYMS:
            mistakes.add(Place(str(path), row=header_row, column=heading), f"is a second column for {meant[0]}.")
    is_wide = not {("seat", 0), ("score", 0)} <= places.keys()
    for heading in header if is_wide else ():  # passed over, it would make every game one of fewer players
        near = re.fullmatch(r"([a-z]+)_?(\d)(?!\d).*", folded(heading))
        if near and get_close_matches(near[1], ["seat", "score"], cutoff=0.7) and ("score", int(near[2])) not in places:
            mistakes.add(
                Place(str(path), row=header_row, column=heading), "names no seat's score. Write seat 1, seat 2 .."
            )
    if is_wide and ("win", 0) in places:
        places["winner", 0] = places["win", 0]
    places = {
        (name, seat): index
        for (name, seat), index in places.items()
        if (seat or name in OF_A_GAME if is_wide else not seat)
    }
    for number, saved in titles:
        scores = [
            cell
            for (name, _), index in places.items()
            if name in ("score", "seat")
            for cell in saved[index : index + 1]
        ]
        if len(scores) > 1 and all(NUMBER.fullmatch(read_cell(cell)) for cell in scores[:2]):
            mistakes.add(Place(str(path), row=number), "stands above the header, where it would not be read.")
    entries, game = [], ""
    for number, saved in rows:
        place, cells = Place(str(path), row=number), list(map(read_cell, saved))
        if any(
            re.search(r"\n(?=.*\d *[,;\t|] *\d)(.*[,;\t|]){2}", cell)
            for cell in saved
            if path.suffix.lower() != ".xlsx"
        ):
            mistakes.add(place, "a quotation mark is left open, and the next rows have run into this one.")
        if any(cells[len(header) :]):
            mistakes.add(place, "has more cells than the header. Is a separator too many?")
        filled = {
            meant: cells[index]
            for meant, index in places.items()
            if "".join(cells[index : index + 1]).lower() not in NOTHING
        }
        if cells == header or {name for name, _ in filled} <= {"game"}:  # a note, or a row that is yet to be filled in
            continue
        # Merged cells name a game only in its first row.
        game = filled.get(("game", 0), f"row {number}" if is_wide else game)
        if folded(next(filter(None, cells), "").rstrip(": ")) in (*TOTALS, "average", "mean"):
            mistakes.add(place, "looks like a row of sums. Delete it.")
        for seat in sorted({seat for _, seat in filled if seat}) or [0]:
            own = {name: cell for (name, of), cell in sorted(filled.items()) if of in (0, seat)}
            if not is_wide and re.fullmatch(r"(?i)x|y|n|yes|no|true|false|0|1", own.get("winner", "")):
                own["win"] = own.pop("winner")
            headings = {name: header[index] for (name, of), index in places.items() if of in (0, seat)}
            entries.append(Entry(place, own | {"game": game} | ({"seat": str(seat)} if seat else {}), headings))
    return entries
