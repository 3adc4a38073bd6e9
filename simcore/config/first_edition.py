"""Rules that simcore 0.1 stored, before some values were corrected and others added."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from simcore.config.load import first_edition, load_rules
from simcore.config.origins import entries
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


def as_then(rules: RuleSet, folder: Path, stored: Mapping[str, Any]) -> RuleSet:
    """What the request for `rules` meant to simcore 0.1, which stored a run of it, or of its other arm, as `stored`.

    A corrected value goes back if the request leaves it at its default and the stored run has the old one.
    """
    schema = type(rules)
    wanted, default, old, then = (
        {key: value for key, value, _ in entries(side)}
        for side in (
            rules,
            load_rules(schema, folder),
            first_edition(schema, folder),
            completed(schema, folder, stored),
        )
    )
    if any(wanted[name] != default[name] for name in shape_of(schema).values if name not in stored):
        return rules  # it sets a value that simcore 0.1 did not know
    undone = {
        key: value
        for key, value in old.items()
        if key in wanted and wanted[key] == default.get(key) != value and then.get(key, value) == value
    }
    return load_rules(schema, folder, rules, undone)
