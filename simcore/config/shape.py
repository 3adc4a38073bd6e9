"""The values and tables that a game's schema declares, with their limits."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import BaseModel

from simcore.config.schema import RuleSet

Spec = Mapping[str, Any]  # the JSON schema of one value
MAX_ROWS = 500  # of a table that states no limit of its own
LABELS = ("id", "name", "origin", "note")  # the columns that are no rules


@dataclass(frozen=True)
class Table:
    columns: Mapping[str, Spec]  # id and name first, origin and note last
    required: tuple[str, ...]
    least: int
    most: int
    description: str

    @property
    def rule_columns(self) -> list[str]:
        return [name for name in self.columns if name not in LABELS]


@dataclass(frozen=True)
class Shape:
    values: Mapping[str, Spec]
    tables: Mapping[str, Table]


def _resolved(spec: Spec, definitions: Spec) -> dict[str, Any]:
    found = {**definitions[spec["$ref"].rpartition("/")[2]], **spec} if "$ref" in spec else dict(spec)
    if options := found.get("anyOf"):
        kinds = [option for option in options if option.get("type") != "null"]
        found = {**(_resolved(kinds[0], definitions) if len(kinds) == 1 else {}), **found}
        found["optional"] = len(kinds) < len(options)
    if "const" in found:
        found["enum"] = [found["const"]]
    if items := found.get("items") or found.get("prefixItems", [None])[0]:
        found["items"] = _resolved(items, definitions)
    if "properties" in found:
        found["properties"] = {name: _resolved(part, definitions) for name, part in found["properties"].items()}
    return found


@cache
def specs_of(model: type[BaseModel]) -> Mapping[str, Spec]:
    schema = model.model_json_schema(by_alias=False)
    return _resolved(schema, schema.get("$defs", {}))["properties"]


@cache
def shape_of(schema: type[RuleSet]) -> Shape:
    values, tables = {}, {}
    for name, spec in specs_of(schema).items():
        if columns := spec.get("items", {}).get("properties"):
            order = ["id", "name", *(column for column in columns if column not in LABELS), "origin", "note"]
            tables[name] = Table(
                {column: columns[column] for column in order},
                tuple(spec["items"]["required"]),
                spec.get("minItems", 0),
                spec.get("maxItems", MAX_ROWS),
                spec.get("description", ""),
            )
        elif name not in RuleSet.model_fields:
            values[name] = spec
    return Shape(values, tables)


def folded(name: object) -> str:
    """A name without its letter case and spacing."""
    return re.sub(r"[\s_-]+", "_", str(name).strip().casefold())


def match(name: object, choices: Iterable[str]) -> str | None:
    """The choice that a user's spelling stands for."""
    names = list(choices)
    if name in names:
        return str(name)
    wanted = folded(name)
    return next((choice for choice in names if folded(choice) == wanted), None)


def span(least: object, most: object) -> str:
    if least is None or most is None:
        return f"at least {least}" if least is not None else f"at most {most}" if most is not None else ""
    return str(least) if least == most else f"{least} to {most}"


def allowed(spec: Spec) -> str:
    """What a value may be, in words."""
    if "enum" in spec:
        return "one of " + ", ".join(str(choice) or '""' for choice in spec["enum"])
    kind = spec.get("type")
    if kind == "array":
        count = span(spec.get("minItems"), spec.get("maxItems"))
        return f"a list of {count + ' ' if count else ''}values, each {allowed(spec['items'])}"
    if kind in ("integer", "number"):
        limits = span(spec.get("minimum"), spec.get("maximum"))
        return ("a whole number" if kind == "integer" else "a number") + (f", {limits}" if limits else "")
    if kind == "boolean":
        return "true or false"
    length = span(spec.get("minLength"), spec.get("maxLength"))
    return f"text of {length} characters" if length else "text"
