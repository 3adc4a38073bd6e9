"""From a game's default rules, a variant or file, and single changes, to checked rules."""

import os
import tomllib
import warnings
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from fnmatch import filter as matching
from functools import cache
from pathlib import Path
from typing import Any

from simcore.config.changes import changes
from simcore.config.csv_file import GivenRow, read_csv
from simcore.config.draft import Draft
from simcore.config.files import RULES_FILE, check_unread, files_in, is_rules_file, is_table
from simcore.config.mistakes import Mistakes, Place, quoted
from simcore.config.origins import entries
from simcore.config.schema import Labels, Row, RuleSet
from simcore.config.shape import match, shape_of
from simcore.config.toml_file import MAX_DEPTH, Document, Key, read_toml, take_version
from simcore.errors import InputError, suggest
from simcore.storage.migrations import EDITION, RULES_FORMAT, old_export_warning, unstated_edition, variant_of_edition

HEADING = ("description", "based_on", "edition", "whole_tables")
MAX_CHANGES = 1000  # each new row or name is compared with all before it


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


def _set_table(draft: Draft, table: str, rows: Sequence[GivenRow], place: Place, whole: Collection[str]) -> None:
    """A few rows alone may be meant as changes. Taking them for the table would drop all the others unnoticed."""
    usual, earlier = len(draft.values[table]), draft.places.get(table)
    if earlier and place.file and earlier.file != place.file:
        draft.mistakes.add(place, f"holds the same table as {earlier.file}.")
    elif table not in whole and 2 * len(rows) < usual:
        draft.mistakes.add(
            place,
            f"has {len(rows)} rows in place of {usual}. If that is the whole table, put "
            f'whole_tables = ["{table}"] in {RULES_FILE}. To change only these rows, write each there as [{table}.ID].',
        )
    else:
        draft.set_table(table, rows, place, inherit=is_table(Path(place.file)))


def _read_table(draft: Draft, path: Path, whole: Collection[str]) -> None:
    place, table = Place(str(path)), match(path.stem, draft.shape.tables)
    if table is None:
        draft.mistakes.unknown(place, "table", path.name, [f"{name}.csv" for name in draft.shape.tables])
    elif (rows := read_csv(path, draft.shape.tables[table], draft.mistakes)) is None:
        draft.rows_lost = True
    else:
        _set_table(draft, table, rows, place, whole)
        usual, given = [row.id for row in getattr(draft.base, table)], [row["id"] for row in draft.values[table]]
        if [name for name in given if name in usual] != [name for name in usual if name in given]:
            advice = "A track is read from top to bottom, and a pile in another order gives other deals."
            warnings.warn(f"The rows of {path} are in a new order, which is kept. {advice}", stacklevel=2)


def _leaves(document: Document, key: Key, value: Any) -> Iterator[tuple[str, Any, Place]]:
    """Each value under its dotted key, however that was nested."""
    if isinstance(value, Mapping) and value and len(key) < MAX_DEPTH:
        for part, inner in value.items():
            yield from _leaves(document, (*key, str(part)), inner)
    else:
        yield ".".join(map(str, key)).partition(".")[2], value, document.place(*key)


def _apply(draft: Draft, document: Document, whole: Collection[str]) -> None:
    """Keys may be dotted, nested or both. The cells of one row are gathered, since a new row needs them together."""
    shape, mistakes = draft.shape, draft.mistakes
    rows: dict[tuple[str, str], tuple[Place, dict[str, Any], dict[str, Place]]] = {}
    for key, nested in document.values.items():
        line = replace(document.place(key), column="")
        if not (name := mistakes.choice(line, "key", key.partition(".")[0], [*shape.values, *shape.tables, "names"])):
            continue
        for rest, value, place in _leaves(document, (key,), nested):
            row, _, column = rest.rpartition(".")
            if max(len(rows), len(draft.values["names"])) > MAX_CHANGES:
                raise InputError(f"{place}: is beyond the limit of {MAX_CHANGES:,} changed rows or names.")
            if isinstance(value, Mapping) and not (value or row or name in shape.values):
                continue  # a heading with nothing below it
            if name == "names":
                draft.set_name(rest, value, place)
            elif rest and shape.values.get(name, {}).get("type") == "array":
                draft.set_entry(name, rest, value, place)
            elif name in shape.values:
                draft.set_value(name, {rest: value} if rest else value, place)
            elif row:
                heading = replace(document.place(key, row), column=f"{name}.{row}")
                _, cells, places = rows.setdefault((name, row), (heading, {}, {}))
                cells[column], places[column] = value, place
            elif not rest and isinstance(value, list) and all(isinstance(row, Mapping | Row) for row in value):
                listed = [{str(column): cell for column, cell in dict(row).items()} for row in value]
                _set_table(draft, name, [(document.place(key, n), row) for n, row in enumerate(listed)], place, whole)
            else:
                columns = ", ".join(shape.tables[name].rule_columns)
                mistakes.add(place, f"is a table. Write {name}.ID.COLUMN, with one of its columns: {columns}.")
    for (table, row), (place, cells, places) in rows.items():
        draft.change_row(table, row, cells, place, places)


def _change(draft: Draft, document: Document, whole: Collection[str], tables: Sequence[Path] = ()) -> Draft:
    """Origins are stated first, since what becomes of one depends on whether its value changes."""
    document.take("description", "")
    for key, origin, place in _leaves(document, ("origins",), document.take("origins", {})):
        if not key and origin != {}:
            draft.mistakes.add(place, "must be a heading, [origins], with a line for each value.")
        elif match(key, draft.shape.values) and not isinstance(origin, str):
            draft.mistakes.add(place, "this line stands below [origins], among the origins. Move it above.")
        elif origin != {}:
            draft.state_origin(key, origin, place)
    for path in tables:
        _read_table(draft, path, whole)
    _apply(draft, document, whole)
    return draft


def _whole_tables(document: Document, tables: Collection[str], mistakes: Mistakes) -> set[str]:
    listed, place = document.take("whole_tables", []), document.place("whole_tables")
    names = listed if isinstance(listed, list) else [listed]
    return {table for name in names if (table := mistakes.choice(place, "table", name, tables))}


def _base(schema: type[RuleSet], folder: Path, document: Document, edition: int, mistakes: Mistakes) -> RuleSet:
    based_on, place = document.take("based_on", None), document.place("based_on")
    variant = None if based_on is None else mistakes.choice(place, "variant", based_on, variants(folder))
    return _variant(schema, folder, variant, edition)


def _read(schema: type[RuleSet], folder: Path, path: Path) -> Draft:
    mistakes, shape, document = Mistakes(), shape_of(schema), Document(str(path))
    files = files_in(path) if path.is_dir() else [path]
    tables = [file for file in files if is_table(file)]
    if main := next((file for file in files if file not in tables and (file == path or is_rules_file(file))), None):
        document = read_toml(main, game_name(folder), RULES_FORMAT, mistakes, [*shape.values, *shape.tables, *HEADING])
    whole = _whole_tables(document, shape.tables, mistakes)
    if main == path and (whole or is_rules_file(path)):  # an exported rules.toml brings the tables beside it
        files = files_in(path.parent)
        tables = [file for file in files if is_table(file) and match(file.stem, whole)]
    read = [*tables, *filter(None, [main])]
    check_unread([file for file in files if file not in read], read, shape.tables, mistakes)
    if not read:
        mistakes.refuse()
        advice = "`simcore rules GAME --export DIR` writes them."
        raise InputError(f"{path} holds neither {RULES_FILE} nor a CSV table. {advice}")
    edition = take_version(document, "edition", unstated_edition(whole == set(shape.tables) and bool(tables)), EDITION)
    draft = Draft(_base(schema, folder, document, edition, mistakes), mistakes)
    draft.is_old_export = edition < EDITION
    wording = "{key} = {new} (now {old})"
    if draft.is_old_export and (old := changes(_defaults(schema, folder), first_edition(schema, folder), wording)):
        warnings.warn(old_export_warning(path, old), stacklevel=2)
    return _change(draft, document, whole, tables)


def first_edition(schema: type[RuleSet], folder: Path) -> RuleSet:
    return _variant(schema, folder, None, 1)


@cache
def _variant(schema: type[RuleSet], folder: Path, name: str | None, edition: int) -> RuleSet:
    """The default rules of that edition, with the changes of the variant if one is named."""
    if name is None:
        name = variant_of_edition(edition, variants(folder))
        return _variant(schema, folder, name, EDITION) if name else _defaults(schema, folder)
    mistakes = Mistakes()
    document = read_toml(folder / "variants" / f"{name}.toml", game_name(folder), RULES_FORMAT, mistakes)
    draft = Draft(_base(schema, folder, document, edition, mistakes), mistakes, shipped=True)
    return _change(draft, document, _whole_tables(document, draft.shape.tables, mistakes)).finish()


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
        _apply(draft, Document("", {str(key): value for key, value in overrides.items()}), draft.shape.tables)
    return draft.finish(labels)
