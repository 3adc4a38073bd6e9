"""Values and their origins, by `--set` key."""

from collections.abc import Iterable, Iterator
from typing import Any

from simcore.config.schema import Origin, RuleSet
from simcore.config.shape import Spec, match, shape_of
from simcore.errors import InputError, unknown

BY_CERTAINTY: tuple[Origin, ...] = ("assumed", "user", "secondary", "published")


def least_certain(origins: Iterable[Origin]) -> Origin:
    return min(origins, key=BY_CERTAINTY.index)


def entries(rules: RuleSet) -> Iterator[tuple[str, Any, Origin]]:
    """Every value and every cell: its key, itself and its origin."""
    shape = shape_of(type(rules))
    for name in shape.values:
        yield name, getattr(rules, name), rules.origins.get(name, "published")
    for name, table in shape.tables.items():
        for row in getattr(rules, name):
            for column in table.rule_columns:
                key = f"{name}.{row.id}.{column}"
                yield key, getattr(row, column), rules.origins.get(key, row.origin)


def values_of(rules: RuleSet) -> dict[str, Any]:
    return {key: value for key, value, _ in entries(rules)}


def assumed_keys(rules: RuleSet) -> list[str]:
    """The values that no source gives, and that the user has not supplied."""
    unused = {
        f"{name}.{row.id}.{column}"
        for name in shape_of(type(rules)).tables
        for row in getattr(rules, name)
        for column in row.unused_columns
    }
    return [key for key, _, origin in entries(rules) if origin == "assumed" and key not in unused]


def look_up(rules: RuleSet, key: str) -> tuple[str, Any, Spec]:
    """The proper spelling, the value and the limits of a value, a cell or an entry of a list."""
    shape = shape_of(type(rules))
    found: dict[str, tuple[Any, Spec]] = {}
    for name, value, _ in entries(rules):
        table, column = name.partition(".")[0], name.rpartition(".")[2]
        spec = shape.values[name] if name in shape.values else shape.tables[table].columns[column]
        found[name] = (value, spec)
        if isinstance(value, list | tuple):
            found.update({f"{name}.{index}": (entry, spec["items"]) for index, entry in enumerate(value, 1)})
    if (spelled := match(key, found)) is None:
        if table_name := match(key, shape.tables):
            raise InputError(f"{table_name} is a table. Name a row and a column, as in {table_name}.ID.COLUMN.")
        raise unknown("key", key, found)
    return spelled, *found[spelled]
