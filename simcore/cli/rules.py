from collections.abc import Collection
from typing import TYPE_CHECKING, Annotated, Any

from simcore.cli import options
from simcore.cli.printing import print_json, say
from simcore.storage.files import user_path

if TYPE_CHECKING:
    from simcore.config.schema import Labels, RuleSet

Rows = list[dict[str, Any]]


def command(
    game: options.Game,
    export: Annotated[
        str | None, options.written("DIR", "Write rules.toml and a CSV per table into a new folder, to edit.")
    ] = None,
    rules: options.Rules = None,
    overrides: options.Overrides = None,
    as_json: options.Json = False,
) -> None:
    """Show every value of a game with its name and origin, and the named variants; or check or export rules."""
    from simcore.config.changes import changes
    from simcore.config.export import export_rules
    from simcore.config.load import variants
    from simcore.config.origins import assumed_keys
    from simcore.games import get_game
    from simcore.simulation.setup import game_rules

    found = get_game(game)
    loaded = game_rules(found, rules, options.parse_overrides(overrides))
    changed = changes(game_rules(found), loaded)
    say("\n  ".join([f"{found.title}, changed from its own rules:", *changed]) if changed else found.title)
    if export is not None:
        written = export_rules(loaded, found.folder, user_path(export))
        say(f"Wrote {', '.join(path.name for path in written)} in {export}")
        say(f"Edit them, check them with `simcore rules {game} --rules {export}`, and play with the same --rules.")
        return print_json({"game": found.name, "changes": changed, "files": written}) if as_json else None
    values, tables, assumed = _values(loaded), _tables(loaded), assumed_keys(loaded)
    names = _other_names(loaded, found.vocabulary(loaded).labels)
    named_variants = [{"name": name, "description": text} for name, text in variants(found.folder).items()]
    if as_json:
        parts = {"values": values, "tables": tables, "names": names, "variants": named_variants, "assumed": assumed}
        return print_json({"game": found.name, "changes": changed, **parts}, found.caveat(loaded))
    say("Change a value with --set KEY=VALUE, and a cell with --set TABLE.ID.COLUMN=VALUE.")
    _print_rules(loaded, values, tables)
    _print_rows("Other names, for --set names.KEY=NAME", names)
    _print_rows("Variants, for --rules NAME", named_variants)
    say(f"\nValues that are assumed, for want of a source: {len(assumed) or 'none'}.")
    if caveat := found.caveat(loaded):
        say(caveat)


def _values(rules: "RuleSet") -> Rows:
    from simcore.config.origins import entries
    from simcore.config.shape import shape_of

    specs = shape_of(type(rules)).values
    return [
        {"key": key, "value": value, "origin": origin, "meaning": specs[key].get("description", "")}
        for key, value, origin in entries(rules)
        if key in specs
    ]


def _tables(rules: "RuleSet") -> dict[str, Rows]:
    """Each row has the `origins` of those cells that are more certain than its `origin`."""
    from simcore.config.shape import shape_of

    return {
        name: [
            {column: getattr(row, column) for column in table.columns}
            | {
                "name": row.label,
                "origins": {
                    column: origin
                    for column in table.rule_columns
                    if (origin := rules.origins.get(f"{name}.{row.id}.{column}"))
                },
            }
            for row in getattr(rules, name)
        ]
        for name, table in shape_of(type(rules)).tables.items()
    }


def _other_names(rules: "RuleSet", labels: "Labels") -> Rows:
    """Those that are not simply the names of a table's rows."""
    tables = [{(row["id"], row["name"]) for row in rows} for rows in _tables(rules).values()]
    return [
        {"key": f"{group}.{key}", "name": name}
        for group, named in labels.items()
        for key, name in named.items()
        if not any((key, name) in rows and rows <= named.items() for rows in tables)
    ]


def _print_rules(rules: "RuleSet", values: Rows, tables: dict[str, Rows]) -> None:
    from simcore.config.export import toml_value
    from simcore.config.shape import shape_of

    _print_rows("Values", [{**row, "value": toml_value(row["value"])} for row in values])
    for name, table in shape_of(type(rules)).tables.items():
        rows = [
            {column: row[column] for column in table.columns}
            | {"origin": _origin(row, table.rule_columns, model.unused_columns)}
            for row, model in zip(tables[name], getattr(rules, name), strict=True)
        ]
        _print_rows(f"{name}: {table.description}" if table.description else name, rows)


def _origin(row: dict[str, Any], columns: list[str], unused: Collection[str]) -> str:
    """As in `assumed: number, pile; else published`."""
    from simcore.config.origins import BY_CERTAINTY

    cells = {column: row["origins"].get(column, row["origin"]) for column in columns if column not in unused}
    *doubtful, rest = [origin for origin in BY_CERTAINTY if origin in cells.values()] or [row["origin"]]
    parts = [f"{origin}: {', '.join(name for name in cells if cells[name] == origin)}" for origin in doubtful]
    return "; ".join([*parts, f"else {rest}"]) if parts else rest


def _print_rows(title: str, rows: Rows) -> None:
    """Never wrapped, so that a row can be copied and searched for."""
    from simcore.config.export import cell_text
    from simcore.results.tables import UNLIMITED, aligned

    say(f"\n{title}")
    if rows:
        say(aligned(list(rows[0]), ([*map(cell_text, row.values())] for row in rows), UNLIMITED))
