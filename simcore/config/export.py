"""Rules as files to edit: a folder with all of them, or one file with the changes."""

import csv
import io
import json
import re
import textwrap
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from simcore.config.files import RULES_FILE
from simcore.config.load import game_name, load_rules, variants
from simcore.config.origins import entries
from simcore.config.schema import RuleSet
from simcore.config.shape import Spec, Table, allowed, shape_of, span
from simcore.errors import InputError
from simcore.storage.files import check_writable, contents, write_folder
from simcore.storage.migrations import EDITION, RULES_FORMAT
from simcore.text import guard_cell

ORIGINS_HELP = (
    "Where each value comes from: published, secondary, assumed or user. A value that you change becomes yours. "
    'To confirm an assumed value without changing it, write "user" here, or in the origin column of its row.'
)
NAMES_HELP = (
    "Display names, in any script. A row has its own in the name column. For decisions and other choices, write lines "
    'such as decision.action = "Zug" here; `simcore rules` lists their keys.'
)


def toml_value(value: Any) -> str:
    """For numbers, truth values, texts and lists of them, JSON is also TOML."""
    return json.dumps(value, ensure_ascii=False)


def _key(name: str) -> str:
    return name if re.fullmatch(r"[\w-]+", name, re.ASCII) else toml_value(name)


def assignments(values: Mapping[str, Any]) -> list[str]:
    return [f"{_key(name)} = {toml_value('' if value is None else value)}" for name, value in values.items()]


def _comment(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(text, 110, initial_indent=f"# {indent}", subsequent_indent=f"# {indent * 2}")


def meaning(spec: Spec) -> str:
    description = spec.get("description", "").rstrip(".")
    return f"{description} ({allowed(spec)})" if description else allowed(spec)


def _heading(rules: RuleSet, folder: Path) -> tuple[RuleSet, list[str]]:
    """A file is read against its base. A variant is named as that where its origins would otherwise be lost."""
    mine = {key: (value, origin) for key, value, origin in entries(rules)}

    def misread(name: str | None) -> int:
        theirs = entries(load_rules(type(rules), folder, name))
        return sum(key in mine and mine[key][0] != value and mine[key][1] != "user" for key, value, _ in theirs)

    name = min([None, *variants(folder)], key=misread) if misread(None) else None
    heading = {"format": RULES_FORMAT, "game": game_name(folder), **({"based_on": name} if name else {})}
    return load_rules(type(rules), folder, name), assignments(heading)


def _cell_origins(rules: RuleSet, base: RuleSet) -> dict[str, str]:
    """Of each row that is not as in the base, unless the row's own origin says all."""
    mine, theirs = ({key: (value, origin) for key, value, origin in entries(side)} for side in (rules, base))
    stated: dict[str, str] = {}
    for name, table in shape_of(type(rules)).tables.items():
        for row in getattr(rules, name):
            keys = [f"{name}.{row.id}.{column}" for column in table.rule_columns]
            plain = all(mine[key][1] == row.origin and (row.origin == "user" or key not in theirs) for key in keys)
            if not plain and any(mine[key] != theirs.get(key) for key in keys):
                stated.update({key: mine[key][1] for key in keys})
    return stated


def _rules_text(rules: RuleSet, folder: Path) -> str:
    shape = shape_of(type(rules))
    lines = _comment("Edit this file and the CSV tables beside it, then play with --rules and the name of this folder.")
    base, heading = _heading(rules, folder)
    lines += [*heading, *assignments({"edition": EDITION, "whole_tables": list(shape.tables)})]
    for name, spec in shape.values.items():
        lines += ["", *_comment(meaning(spec)), *assignments({name: getattr(rules, name)})]
    origins = {name: rules.origins.get(name, "published") for name in shape.values} | _cell_origins(rules, base)
    lines += ["", *_comment(NAMES_HELP), "[names]", *assignments(rules.names)]
    lines += ["", *_comment(ORIGINS_HELP), "[origins]", *assignments(origins)]
    for name, table in shape.tables.items():
        lines += ["", *_comment(f"{name}.csv, {span(table.least, table.most)} rows. {table.description}")]
        for column in table.rule_columns:
            lines += _comment(f"{column.replace('_', ' ')}: {meaning(table.columns[column])}", "  ")
    return "\n".join(lines) + "\n"


def cell_text(value: Any) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else "" if value is None else str(value)


def _table_text(rows: list[Any], table: Table) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(column.replace("_", " ") for column in table.columns)
    for row in rows:
        cells = (getattr(row, column) for column in table.columns)
        writer.writerow(guard_cell(cell) if isinstance(cell, str) else cell_text(cell) for cell in cells)
    # Without a byte-order mark, Excel takes UTF-8 for Windows-1252.
    return ("" if text.getvalue().isascii() else "\ufeff") + text.getvalue()


def export_rules(rules: RuleSet, folder: Path, out: Path) -> list[Path]:
    """Write rules.toml and a CSV per table. `out` must be new or empty, or hold this very export."""
    tables = shape_of(type(rules)).tables
    texts = {f"{name}.csv": _table_text(getattr(rules, name), table) for name, table in tables.items()}
    files = {name: text.encode() for name, text in {**texts, RULES_FILE: _rules_text(rules, folder)}.items()}
    try:
        if out.exists() and not out.is_dir():
            raise InputError(f"{out} is a file. Export to a new or empty folder.")
        for path in contents(out):
            same = path.name in files and path.is_file() and path.stat().st_size == len(files[path.name])
            if not (same and path.read_bytes() == files[path.name]):
                raise InputError(
                    f"{out} already holds {path.name}, and was left alone. Export to a new or empty folder."
                )
    except OSError as error:
        raise InputError(f"Cannot export to {out}: {error.strerror}.") from None
    check_writable(out)
    write_folder(out, files)
    return [out / name for name in (RULES_FILE, *texts)]


def changes_text(rules: RuleSet, folder: Path, description: str) -> str:
    """One file for `--rules` that holds only what differs from the game's own rules."""
    shape, (base, lines) = shape_of(type(rules)), _heading(rules, folder)
    values = [name for name in shape.values if getattr(rules, name) != getattr(base, name)]
    origins = {
        key: origin
        for key, origin in rules.origins.items()
        if key in values or (key in shape.values and base.origins.get(key) != origin)
    } | _cell_origins(rules, base)
    whole, rows = [], []
    for name, table in shape.tables.items():
        mine, theirs = getattr(rules, name), getattr(base, name)
        same_rows = [row.id for row in mine] == [row.id for row in theirs]
        whole += [] if same_rows else [name]
        for row in mine:
            if not same_rows:
                rows += ["", f"[[{name}]]", *assignments({column: getattr(row, column) for column in table.columns})]
            elif row not in theirs:
                old = theirs[mine.index(row)]
                cells = {column: value for column, value in row if value != getattr(old, column)}
                rows += ["", f"[{name}.{_key(row.id)}]", *assignments({**cells, "origin": row.origin})]
    lines += assignments({"description": description, **({"whole_tables": whole} if whole else {})})
    lines += ["", *assignments({name: getattr(rules, name) for name in values})]
    lines += assignments({name: [] for name in whole if not getattr(rules, name)})
    lines += ["", "[names]", *assignments(rules.names)] if rules.names else []
    lines += ["", "[origins]", *assignments(origins)] if origins else []
    return "\n".join([*lines, *rows]) + "\n"
