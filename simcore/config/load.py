"""From a game's default rules, a variant or file, and single changes, to checked rules."""

import os
import tomllib
import warnings
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from simcore.config.csv_file import GivenRow, read_csv
from simcore.config.draft import Draft
from simcore.config.mistakes import Mistakes, Place, quoted
from simcore.config.schema import Row, RuleSet
from simcore.config.shape import folded, match
from simcore.config.toml_file import Document, Key, check_heading, read_toml
from simcore.errors import InputError, suggest

RULES_FORMAT = 1
RULES_FILE = "rules.toml"
WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")


@cache
def _shipped(folder: Path) -> dict[str, Any]:
    return tomllib.loads((folder / RULES_FILE).read_text("utf-8"))


def game_name(folder: Path) -> str:
    return _shipped(folder)["game"]


@cache
def _defaults(schema: type[RuleSet], folder: Path) -> RuleSet:
    return schema.model_validate({k: v for k, v in _shipped(folder).items() if k not in ("format", "game")})


def variants(folder: Path) -> dict[str, str]:
    """The description of each of a game's named variants."""
    paths = sorted((folder / "variants").glob("*.toml"))
    return {path.stem: tomllib.loads(path.read_text("utf-8"))["description"] for path in paths}


def _take(document: Document, name: str, default: Any) -> tuple[Any, str]:
    spelled = match(name, document.values) or name
    return document.values.pop(spelled, default), spelled


def _whole_table_meant(draft: Draft, table: str, rows: Sequence[GivenRow], place: Place) -> bool:
    """A few rows alone may be meant as changes. Taking them for the table would drop all the others unnoticed."""
    usual = len(draft.values[table])
    if 2 * len(rows) < usual:
        draft.mistakes.add(
            place,
            f"has {len(rows)} rows in place of {usual}. If that is the whole table, put "
            f'whole_tables = ["{table}"] in {RULES_FILE}. To change only these rows, write each there as [{table}.ID].',
        )
    return 2 * len(rows) >= usual


def _set_rows(draft: Draft, table: str, rows: Any, document: Document, key: Key, whole: Sequence[str]) -> None:
    listed = [row.model_dump() if isinstance(row, Row) else row for row in rows] if isinstance(rows, list) else [None]
    if not all(isinstance(row, Mapping) for row in listed):
        draft.mistakes.add(document.place(*key), f"is a table. Name a row and a column, as in {table}.ID.COLUMN.")
        return
    given: list[GivenRow] = [
        (document.place(*key, index), {str(column): cell for column, cell in row.items()})  # type: ignore[union-attr]
        for index, row in enumerate(listed)
    ]
    if table in whole or _whole_table_meant(draft, table, given, document.place(*key)):
        draft.set_table(table, given, document.place(*key), inherit=False)


def _apply(draft: Draft, document: Document, whole: Sequence[str]) -> None:
    """Keys may be dotted, nested or both. The cells of one row are gathered, since a new row needs them together."""
    shape = draft.shape
    rows: dict[tuple[str, str], tuple[Place, dict[str, Any]]] = {}
    lines: dict[tuple[str, str, str], Place] = {}

    def gather(table: str, row: str, cells: Any, key: Key) -> None:
        if not isinstance(cells, Mapping):
            if draft.find_row(table, row) is not None or "." not in row:
                columns = ", ".join(shape.tables[table].rule_columns)
                draft.mistakes.add(document.place(*key), f"name a row and one of its columns: {columns}.")
                return
            row, _, column = row.rpartition(".")
            cells, lines[table, row, column] = {column: cells}, document.place(*key)
        place = document.place(*key)
        _, given = rows.setdefault((table, row), (Place(place.file, place.line, column=f"{table}.{row}"), {}))
        for column, cell in cells.items():
            given[str(column)] = cell
            lines.setdefault((table, row, str(column)), document.place(*key, str(column)))

    for key, value in document.values.items():
        first, _, rest = key.partition(".")
        name, place = match(first, [*shape.values, *shape.tables]), document.place(key)
        parts = {rest: value} if rest else value if isinstance(value, Mapping) else None
        if name is None:
            draft.mistakes.unknown(Place(place.file, place.line), "key", first, [*shape.values, *shape.tables])
        elif parts is None and name in shape.tables:
            _set_rows(draft, name, value, document, (key,), whole)
        elif parts is not None and name in shape.tables:
            for row, cells in parts.items():
                gather(name, str(row), cells, (key,) if rest else (key, str(row)))
        elif parts and shape.values[name].get("type") == "array":
            for position, entry in parts.items():
                draft.set_entry(name, str(position), entry, place)
        else:
            draft.set_value(name, value if parts is None else parts, place)
    for (table, row), (place, cells) in rows.items():
        draft.change_row(table, row, cells, place, {column: lines[table, row, column] for column in cells})


def _state_origins(draft: Draft, document: Document) -> None:
    origins, heading = _take(document, "origins", {})
    if not isinstance(origins, dict):
        draft.mistakes.add(document.place(heading), "must be a heading, [origins], with a line for each value.")
        return
    for key, origin in origins.items():
        place = document.place(heading, key)
        if match(key, draft.shape.values) and not isinstance(origin, str):
            draft.mistakes.add(place, f"this line stands below [{heading}], among the origins. Move it above.")
        else:
            draft.state_origin(key, origin, place)


def _whole_tables(draft: Draft, document: Document) -> list[str]:
    listed, heading = _take(document, "whole_tables", [])
    names = listed if isinstance(listed, list) else [listed]
    for name in names:
        if match(name, draft.shape.tables) is None:
            draft.mistakes.unknown(document.place(heading), "table", name, draft.shape.tables)
    return [table for name in names if (table := match(name, draft.shape.tables))]


def _read_tables(draft: Draft, paths: Sequence[Path], whole: Sequence[str]) -> None:
    for path in paths:
        place, table = Place(str(path)), match(path.stem, draft.shape.tables)
        if table is None:
            draft.mistakes.unknown(place, "table", path.name, [f"{name}.csv" for name in draft.shape.tables])
        elif table in draft.places and draft.places[table].file.lower().endswith(".csv"):
            draft.mistakes.add(place, f"holds the same table as {draft.places[table].file}.")
        elif (rows := read_csv(path, draft.shape.tables[table], draft.mistakes)) is None:
            draft.rows_lost = True
        elif table in whole or _whole_table_meant(draft, table, rows, place):
            draft.set_table(table, rows, place, inherit=True)
            usual, given = [row.id for row in getattr(draft.base, table)], [row["id"] for row in draft.values[table]]
            if [name for name in given if name in usual] != [name for name in usual if name in given]:
                advice = "A track is read from top to bottom, and a pile in another order gives other deals."
                warnings.warn(f"The rows of {path} are in a new order, which is kept. {advice}", stacklevel=2)


def _files(folder: Path) -> list[Path]:
    """Without hidden files, and the lock files of spreadsheets."""
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "~")))
    except OSError as error:
        raise InputError(f"{folder} cannot be read: {error.strerror}.") from None


def _warn_of_workbooks(draft: Draft, files: Sequence[Path]) -> None:
    for book in (path for path in files if path.suffix.lower() in WORKBOOKS and path.is_file()):
        saved = book.with_suffix(".csv")
        if match(book.stem, draft.shape.tables) and (
            not saved.exists() or saved.stat().st_mtime < book.stat().st_mtime
        ):
            warnings.warn(f"{book} is not read. If it holds changes, save it as {saved.name}.", stacklevel=2)


def _read(schema: type[RuleSet], folder: Path, path: Path, *, shipped: bool = False) -> Draft:
    mistakes, is_folder = Mistakes(), path.is_dir()
    files = _files(path) if is_folder else [path]
    tables = [file for file in files if file.suffix.lower() == ".csv"]
    main = next(
        (file for file in files if file not in tables and (file == path or folded(file.name) == RULES_FILE)), None
    )
    if main is None and not tables:
        raise InputError(
            f"{path} holds neither {RULES_FILE} nor a CSV table. `simcore rules GAME --export DIR` writes them."
        )
    document = (main and read_toml(main, mistakes)) or Document(str(path))
    if not check_heading(document, game_name(folder), RULES_FORMAT, mistakes):
        mistakes.refuse()
    _take(document, "description", "")
    based_on, heading = _take(document, "based_on", None)
    variant = None if based_on is None else match(based_on, variants(folder))
    if based_on is not None and variant is None:
        mistakes.unknown(document.place(heading), "variant", based_on, variants(folder))
    draft = Draft(
        _variant(schema, folder, variant) if variant else _defaults(schema, folder), mistakes, shipped=shipped
    )
    whole = _whole_tables(draft, document)
    if main == path and whole:  # an exported rules.toml brings the tables beside it
        files = _files(path.parent)
        tables = [file for file in files if file.suffix.lower() == ".csv" and match(file.stem, whole)]
    _warn_of_workbooks(draft, files)
    _state_origins(draft, document)
    _read_tables(draft, tables, whole)
    _apply(draft, document, whole)
    return draft


@cache
def _variant(schema: type[RuleSet], folder: Path, name: str) -> RuleSet:
    return _read(schema, folder, folder / "variants" / f"{name}.toml", shipped=True).finish()


def _start(schema: type[RuleSet], folder: Path, source: str | Path | RuleSet | None) -> Draft:
    if source is None or isinstance(source, schema):
        return Draft(source or _defaults(schema, folder), Mistakes())
    if not isinstance(source, str | Path):
        raise InputError(f"Rules for {game_name(folder)} are a variant's name or a path, not {quoted(source)}.")
    path, names = os.path.expanduser(source), variants(folder)
    holds_rules = os.path.isfile(path) or os.path.isfile(os.path.join(path, RULES_FILE))
    if source in names and holds_rules:
        raise InputError(f"{source!r} names both a variant and rules in this folder. For yours, write ./{source}.")
    if not holds_rules and (name := match(source, names)):
        return Draft(_variant(schema, folder, name), Mistakes())
    if not os.path.exists(path):
        raise InputError(f"No rules file, folder or variant is named {quoted(str(source))}. {suggest(source, names)}")
    return _read(schema, folder, Path(path))


def load_rules(
    schema: type[RuleSet],
    folder: Path,
    source: str | Path | RuleSet | None = None,
    overrides: Mapping[str, Any] | None = None,
) -> RuleSet:
    """`folder` holds the game's rules.toml and its variants/. `overrides` are by `--set` key, and come last."""
    if overrides is not None and not isinstance(overrides, Mapping):
        raise InputError(f"Overrides are a mapping from keys to values, not {quoted(overrides)}.")
    draft = _start(schema, folder, source)
    if overrides:
        draft.settle_origins()
        _apply(draft, Document("", {str(key): value for key, value in overrides.items()}), list(draft.shape.tables))
    return draft.finish()
