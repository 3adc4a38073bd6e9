"""Every value of a game's rules with its origin, as `simcore rules` lists them."""

from collections.abc import Collection
from typing import Any

from simcore.cli.printing import say
from simcore.config.export import cell_text, toml_value
from simcore.config.load import variants
from simcore.config.origins import BY_CERTAINTY, assumed_keys, entries
from simcore.config.schema import RuleSet
from simcore.config.shape import shape_of
from simcore.games.game import Game
from simcore.results.tables import UNLIMITED, aligned


def listing(game: Game, rules: RuleSet) -> dict[str, Any]:
    """As in `--json`. A table's row has the `origins` of those cells that are more certain than its `origin`."""
    shape = shape_of(type(rules))
    values = [
        {"key": key, "value": value, "origin": origin, "meaning": shape.values[key].get("description", "")}
        for key, value, origin in entries(rules)
        if key in shape.values
    ]
    tables: dict[str, list[dict[str, Any]]] = {name: [] for name in shape.tables}
    for name, table in shape.tables.items():
        for row in getattr(rules, name):
            cells = {column: getattr(row, column) for column in table.columns}
            origins = {column: rules.origins.get(f"{name}.{row.id}.{column}") for column in table.rule_columns}
            tables[name].append(cells | {"name": row.label, "origins": {at: own for at, own in origins.items() if own}})
    row_names = [{(row["id"], row["name"]) for row in rows} for rows in tables.values()]
    names = [  # those that are not simply the names of a table's rows
        {"key": f"{group}.{key}", "name": name}
        for group, named in game.vocabulary(rules).labels.items()
        for key, name in named.items()
        if not any((key, name) in rows and rows <= named.items() for rows in row_names)
    ]
    shipped = [{"name": name, "description": text} for name, text in variants(game.folder).items()]
    return {"values": values, "tables": tables, "names": names, "variants": shipped, "assumed": assumed_keys(rules)}


def say_listing(game: Game, rules: RuleSet) -> None:
    found = listing(game, rules)
    say("Change a value with --set KEY=VALUE, and a cell with --set TABLE.ID.COLUMN=VALUE.")
    _say_rows("Values", [{**row, "value": toml_value(row["value"])} for row in found["values"]])
    for name, table in shape_of(type(rules)).tables.items():
        rows = [
            {column: row[column] for column in table.columns}
            | {"origin": _origin(row, table.rule_columns, model.unused_columns)}
            for row, model in zip(found["tables"][name], getattr(rules, name), strict=True)
        ]
        _say_rows(f"{name}: {table.description}" if table.description else name, rows)
    _say_rows("Other names, for --set names.KEY=NAME", found["names"])
    _say_rows("Variants, for --rules NAME", found["variants"])
    say(f"\nValues that are assumed, for want of a source: {len(found['assumed']) or 'none'}.")
    if caveat := game.caveat(rules):
        say(caveat)


def _origin(row: dict[str, Any], columns: list[str], unused: Collection[str]) -> str:
    """As in `assumed: number, pile; else published`."""
    cells = {column: row["origins"].get(column, row["origin"]) for column in columns if column not in unused}
    *doubtful, rest = [origin for origin in BY_CERTAINTY if origin in cells.values()] or [row["origin"]]
    parts = [f"{origin}: {', '.join(name for name in cells if cells[name] == origin)}" for origin in doubtful]
    return "; ".join([*parts, f"else {rest}"]) if parts else rest


def _say_rows(title: str, rows: list[dict[str, Any]]) -> None:
    """Never wrapped, so that a row can be copied and searched for."""
    say(f"\n{title}")
    if rows:
        say(aligned(list(rows[0]), ([*map(cell_text, row.values())] for row in rows), UNLIMITED))
