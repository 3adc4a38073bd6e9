"""How two sets of rules differ in play. Names, notes and origins never count."""

import json
from functools import partial

from simcore.config.origins import values_of
from simcore.config.schema import RuleSet
from simcore.config.shape import shape_of


def changes(old: RuleSet, new: RuleSet, wording: str = "{key} = {new} (was {old})") -> list[str]:
    """In words, a line for each, as in `setups.4.rounds = 6 (was 7)`. Empty if they are the same game."""
    before, shown = values_of(old), partial(json.dumps, ensure_ascii=False)
    changed = {key: value for key, value in values_of(new).items() if before.get(key, value) != value}
    lines = [wording.format(key=key, old=shown(before[key]), new=shown(value)) for key, value in changed.items()]
    for table in shape_of(type(new)).tables:
        had, has = ([row.id for row in getattr(rules, table)] for rules in (old, new))
        added, removed = [name for name in has if name not in had], [name for name in had if name not in has]
        lines += [
            f"{table}: {verb} {', '.join(names)}" for verb, names in (("added", added), ("removed", removed)) if names
        ]
        if [name for name in has if name in had] != [name for name in had if name in has]:
            lines.append(f"{table}: the rows are in another order")
    return lines
