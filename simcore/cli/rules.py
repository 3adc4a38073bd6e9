from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from simcore.cli import options
from simcore.cli.printing import say

if TYPE_CHECKING:
    from simcore.config.schema import RuleSet


def command(
    game: options.Game,
    export: Annotated[
        Path | None, Option(metavar="DIR", help="Write rules.toml and a CSV per table into a new folder, to edit.")
    ] = None,
    rules: options.Rules = None,
    overrides: options.Overrides = None,
) -> None:
    """Show every value of a game with its origin, and the named variants; or check or export rules."""
    from simcore.config.export import export_rules
    from simcore.config.load import load_rules, variants
    from simcore.config.origins import assumed_keys
    from simcore.games import get_game

    found = get_game(game)
    loaded = load_rules(found.schema, found.folder, rules, options.parse_overrides(overrides))
    if export is not None:
        say(f"Wrote {', '.join(path.name for path in export_rules(loaded, found.folder, export))} in {export}")
        say(f"Edit them, check them with `simcore rules {game} --rules {export}`, and play with the same --rules.")
        return
    say(f"{found.title}. Change a value with --set KEY=VALUE, and a cell with --set TABLE.ID.COLUMN=VALUE.")
    _print_rules(loaded)
    say("\nVariants, for --rules NAME")
    _print_rows(["name", "description"], [[*variant] for variant in variants(found.folder).items()])
    if changes := _changes(load_rules(found.schema, found.folder), loaded):
        say("\n  ".join(["\nChanged from the game's own rules:", *changes]))
    assumed = {key.rpartition(".")[0] or key for key in assumed_keys(loaded)}
    say(f"\nValues and rows that are assumed, for want of a source: {len(assumed) or 'none'}.")
    if caveat := found.caveat(loaded):
        say(f"Note: {caveat}")


def _print_rows(header: list[str], rows: list[list[str]]) -> None:
    """A line per row however narrow the terminal, so that keys can be copied and searched for."""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    for row in (header, ["-" * len(heading) for heading in header], *rows):
        say("  " + "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def _print_rules(rules: "RuleSet") -> None:
    from simcore.config.export import cell_text, toml_value
    from simcore.config.shape import shape_of

    shape = shape_of(type(rules))
    values = [
        [name, toml_value(getattr(rules, name)), rules.origins.get(name, "published"), spec.get("description", "")]
        for name, spec in shape.values.items()
    ]
    say("\nValues")
    _print_rows(["key", "value", "origin", "meaning"], values)
    for name, table in shape.tables.items():
        rows = []
        for row in getattr(rules, name):
            own = [column for column in table.rule_columns if rules.origins.get(f"{name}.{row.id}.{column}") == "user"]
            origin = f"{row.origin} ({', '.join(own)}: user)" if own else row.origin
            rows.append([row.id, *(cell_text(getattr(row, column)) for column in table.rule_columns), origin, row.note])
        say(f"\n{name}: {table.description}" if table.description else f"\n{name}")
        _print_rows(list(table.columns), rows)


def _changes(old: "RuleSet", new: "RuleSet") -> list[str]:
    from simcore.config.export import toml_value
    from simcore.config.origins import entries
    from simcore.config.shape import shape_of

    before: dict[str, Any] = {key: value for key, value, _ in entries(old)}
    lines = [
        f"{key} = {toml_value(value)} (was {toml_value(before[key])})"
        for key, value, _ in entries(new)
        if before.get(key, value) != value
    ]
    for table in shape_of(type(new)).tables:
        had, has = ([row.id for row in getattr(rules, table)] for rules in (old, new))
        added, removed = [name for name in has if name not in had], [name for name in had if name not in has]
        lines += [
            f"{table}: {verb} {', '.join(names)}" for verb, names in (("added", added), ("removed", removed)) if names
        ]
        if [name for name in has if name in had] != [name for name in had if name in has]:
            lines.append(f"{table}: the rows are in another order")
    return lines
