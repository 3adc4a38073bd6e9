"""From a game's default rules, a variant or file, and single changes, to checked rules."""

import os
import tomllib
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from fnmatch import filter as matching
from functools import cache
from pathlib import Path
from typing import Any

from simcore.config.changes import changes
from simcore.config.csv_file import GivenRow, read_csv
from simcore.config.draft import Draft
from simcore.config.folder import RULES_FILE, check_unread, files_in, is_rules_file, is_table
from simcore.config.mistakes import Mistakes, Place, quoted
from simcore.config.origins import entries
from simcore.config.schema import Labels, Row, RuleSet
from simcore.config.shape import match, shape_of
from simcore.config.toml_file import Document, Key, check_heading, read_toml
from simcore.config.typed import InvalidValue, typed
from simcore.errors import InputError, suggest
from simcore.storage.migrations import EDITION, FIRST_EDITION, RULES_FORMAT, unstated_edition

HEADING = ("description", "based_on", "edition", "whole_tables")


@cache
def _shipped(folder: Path) -> dict[str, Any]:
    return tomllib.loads((folder / RULES_FILE).read_text("utf-8"))


def game_name(folder: Path) -> str:
    return _shipped(folder)["game"]


@cache
def _defaults(schema: type[RuleSet], folder: Path) -> RuleSet:
    """In a game's own file, a key under [origins] may be a pattern, such as "engineers.*.effect". Later lines win."""
    rules = schema.model_validate({k: v for k, v in _shipped(folder).items() if k not in ("format", "game")})
    draft, keys = Draft(rules, Mistakes(), shipped=True), [key for key, _, _ in entries(rules)]
    for pattern, origin in rules.origins.items():
        for key in matching(keys, pattern) or [pattern]:
            if key not in keys:
                draft.mistakes.unknown(Place(str(folder / RULES_FILE), column="origins"), "value", key, keys)
            draft.stated[key] = origin
    return draft.finish()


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
    if (read := draft.places.get(table)) and document.file and read.file != document.file:
        draft.mistakes.add(document.place(*key), f"holds the same table as {read.file}.")
    elif table in whole or _whole_table_meant(draft, table, given, document.place(*key)):
        draft.set_table(table, given, document.place(*key), inherit=False)


def _leaves(document: Document, key: Key, value: Any) -> Iterator[tuple[str, Any, Place]]:
    """Each value under its dotted key, however that was nested."""
    if isinstance(value, Mapping):
        for part, inner in value.items():
            yield from _leaves(document, (*key, str(part)), inner)
    else:
        yield ".".join(map(str, key)).partition(".")[2], value, document.place(*key)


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
        if match(first, ["names"]):
            for named, label, here in _leaves(document, (key,), value):
                draft.set_name(named, label, here)
        elif name is None:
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
    for key, origin, place in _leaves(document, (heading,), origins):
        if match(key, draft.shape.values) and not isinstance(origin, str):
            draft.mistakes.add(place, f"this line stands below [{heading}], among the origins. Move it above.")
        else:
            draft.state_origin(key, origin, place)


def _whole_tables(document: Document, tables: Sequence[str], mistakes: Mistakes) -> list[str]:
    listed, heading = _take(document, "whole_tables", [])
    names = listed if isinstance(listed, list) else [listed]
    for name in names:
        if match(name, tables) is None:
            mistakes.unknown(document.place(heading), "table", name, tables)
    return [table for name in names if (table := match(name, tables))]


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


def _edition(document: Document, whole_export: bool, mistakes: Mistakes) -> int:
    stated, heading = _take(document, "edition", unstated_edition(whole_export))
    try:
        return typed(stated, {"type": "integer", "minimum": 1, "maximum": EDITION})
    except InvalidValue as invalid:
        mistakes.add(document.place(heading), f"{invalid} A newer simcore may have written this file.")
        return EDITION


def _base(schema: type[RuleSet], folder: Path, document: Document, edition: int, mistakes: Mistakes) -> RuleSet:
    based_on, heading = _take(document, "based_on", None)
    variant = None if based_on is None else match(based_on, variants(folder))
    if based_on is not None and variant is None:
        mistakes.unknown(document.place(heading), "variant", based_on, variants(folder))
    return _variant(schema, folder, variant, edition)


def _read(schema: type[RuleSet], folder: Path, path: Path) -> Draft:
    mistakes, shape = Mistakes(), shape_of(schema)
    files = files_in(path) if path.is_dir() else [path]
    tables = [file for file in files if is_table(file)]
    main = next((file for file in files if file not in tables and (file == path or is_rules_file(file))), None)
    document = (main and read_toml(main, mistakes, [*shape.values, *shape.tables, *HEADING])) or Document(str(path))
    if not check_heading(document, game_name(folder), RULES_FORMAT, mistakes):
        mistakes.refuse()
    _take(document, "description", "")
    whole = _whole_tables(document, list(shape.tables), mistakes)
    if main == path and (whole or is_rules_file(path)):  # an exported rules.toml brings the tables beside it
        files = files_in(path.parent)
        tables = [file for file in files if is_table(file) and match(file.stem, whole)]
    read = [*tables, *filter(None, [main])]
    check_unread([file for file in files if file not in read], read, shape.tables, mistakes)
    if not read:
        mistakes.refuse()
        raise InputError(
            f"{path} holds neither {RULES_FILE} nor a CSV table. `simcore rules GAME --export DIR` writes them."
        )
    edition = _edition(document, set(whole) == set(shape.tables) and bool(tables), mistakes)
    draft = Draft(_base(schema, folder, document, edition, mistakes), mistakes)
    draft.dated = edition < EDITION
    if draft.dated and (old := changes(_defaults(schema, folder), first_edition(schema, folder), was="now")):
        warnings.warn(
            f"{path} is an export of simcore 0.1, and keeps the old rules whole, as `--rules {FIRST_EDITION}` has "
            f"them. Against today's default: {'; '.join(old)}. "
            "To play today's rules, export them anew and make your edits there.",
            stacklevel=2,
        )
    _state_origins(draft, document)
    _read_tables(draft, tables, whole)
    _apply(draft, document, whole)
    return draft


def first_edition(schema: type[RuleSet], folder: Path) -> RuleSet:
    """The game's rules as simcore 0.1 had them."""
    return _variant(schema, folder, FIRST_EDITION if FIRST_EDITION in variants(folder) else None, EDITION)


@cache
def _variant(schema: type[RuleSet], folder: Path, name: str | None, edition: int) -> RuleSet:
    base = _defaults(schema, folder) if edition == EDITION else first_edition(schema, folder)
    if name is None:
        return base
    path, mistakes = folder / "variants" / f"{name}.toml", Mistakes()
    document = read_toml(path, mistakes) or Document(str(path))
    check_heading(document, game_name(folder), RULES_FORMAT, mistakes)
    _take(document, "description", "")
    if match("based_on", document.values):
        base = _base(schema, folder, document, edition, mistakes)
    draft = Draft(base, mistakes, shipped=True)
    whole = _whole_tables(document, list(draft.shape.tables), mistakes)
    _state_origins(draft, document)
    _apply(draft, document, whole)
    return draft.finish()


def _start(schema: type[RuleSet], folder: Path, source: str | Path | RuleSet | None) -> Draft:
    if source is None or isinstance(source, schema):
        return Draft(source or _defaults(schema, folder), Mistakes())
    if not isinstance(source, str | os.PathLike) or not str(source) or "\0" in str(source):
        raise InputError(f"Rules for {game_name(folder)} are a variant's name or a path, not {quoted(source)}.")
    path, names = os.path.expanduser(source), variants(folder)
    holds_rules = os.path.isfile(path) or os.path.isfile(os.path.join(path, RULES_FILE))
    if source in names and holds_rules:
        raise InputError(f"{source!r} names both a variant and rules in this folder. For yours, write ./{source}.")
    if not holds_rules and (name := match(source, names)):
        return Draft(_variant(schema, folder, name, EDITION), Mistakes())
    if not os.path.exists(path):
        raise InputError(f"No rules file, folder or variant is named {quoted(str(source))}. {suggest(source, names)}")
    return _read(schema, folder, Path(path))


def load_rules(
    schema: type[RuleSet],
    folder: Path,
    source: str | Path | RuleSet | None = None,
    overrides: Mapping[str, Any] | None = None,
    labels: Callable[[Any], Labels] | None = None,
) -> RuleSet:
    """`folder` holds the game's rules.toml and its variants/. `overrides` are by `--set` key, and come last.

    `labels` gives all that the game can name under given rules; with it, a name for anything else is refused.
    """
    if overrides is not None and not isinstance(overrides, Mapping):
        raise InputError(f"Overrides are a mapping from keys to values, not {quoted(overrides)}.")
    draft = _start(schema, folder, source)
    if overrides:
        draft.settle_origins()
        _apply(draft, Document("", {str(key): value for key, value in overrides.items()}), list(draft.shape.tables))
    return draft.finish(labels)
