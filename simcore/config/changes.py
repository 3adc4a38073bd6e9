"""How two sets of rules differ in play. Names, notes and origins never count."""

import json

from simcore.config.origins import entries
from simcore.config.schema import RuleSet
from simcore.config.shape import shape_of


def changes(old: RuleSet, new: RuleSet, was: str = "was") -> list[str]:
    """In words, a line for each, as in `setups.4.rounds = 6 (was 7)`. Empty if they are the same game."""
    before, after = (
        {key: json.dumps(value, ensure_ascii=False) for key, value, _ in entries(rules)} for rules in (old, new)
    )
    lines = [
        f"{key} = {value} ({was} {before[key]})" for key, value in after.items() if before.get(key, value) != value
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


def same_game(one: RuleSet, other: RuleSet) -> bool:
    return type(one) is type(other) and not changes(one, other)
