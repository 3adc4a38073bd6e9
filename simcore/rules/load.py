"""From a game's default rules, a variant or file, and single changes, to checked rules."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from simcore.errors import InputError
from simcore.rules.schema import RuleSet


def load_rules(
    schema: type[RuleSet], folder: Path, source: str | Path | None = None, overrides: Mapping[str, Any] | None = None
) -> RuleSet:
    """`folder` holds the game's rules.toml and its variants/."""
    values = tomllib.loads((folder / "rules.toml").read_text("utf-8"))
    del values["format"], values["game"]
    for key, value in (overrides or {}).items():
        if "." in key:
            table, row, column = key.split(".")
            next(found for found in values[table] if found["id"] == row)[column] = value
        else:
            values[key] = value
    rules = schema.model_validate(values)
    if problems := list(rules.problems()):
        raise InputError("\n".join(f"{problem.key}: {problem.message}" for problem in problems))
    return rules
