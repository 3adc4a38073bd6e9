"""Rules that simcore 0.1 stored, before some values were corrected and others added."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from simcore.config.load import first_edition, load_rules
from simcore.config.origins import values_of
from simcore.config.schema import RuleSet
from simcore.config.shape import shape_of


def is_first_edition(stored: Mapping[str, Any]) -> bool:
    return "names" not in stored


def completed(schema: type[RuleSet], folder: Path, stored: Mapping[str, Any]) -> RuleSet:
    """What stored rules lack is as the first edition had it: values, and the columns of the rows that it knew."""
    old, shape = first_edition(schema, folder).model_dump(), shape_of(schema)
    values = {**old, **stored}
    lacking = {name: origin for name, origin in old["origins"].items() if name in shape.values and name not in stored}
    values["origins"] = {**lacking, **stored.get("origins", {})}
    for table in shape.tables:
        known = {row["id"]: row for row in old[table]}
        values[table] = [{**known.get(row["id"], {}), **row} for row in values[table]]
    return schema.model_validate(values)


def as_then(rules: RuleSet, folder: Path, stored: Mapping[str, Any]) -> RuleSet | None:
    """What the request for `rules` meant to simcore 0.1: each corrected value that it does not set goes back.

    None if it sets a value that `stored`, any rules of that version, does not know.
    """
    schema, given = type(rules), rules._given.keys
    if any(name in given and name not in stored for name in shape_of(schema).values):
        return None
    wanted, default, old = map(values_of, (rules, load_rules(schema, folder), first_edition(schema, folder)))
    undone = {key: value for key, value in old.items() if key not in given and wanted.get(key) == default[key] != value}
    return load_rules(schema, folder, rules, undone)
