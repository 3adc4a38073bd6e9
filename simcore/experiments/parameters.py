"""The values that a sweep or a search may move, and their ranges."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from simcore.config.export import toml_value
from simcore.config.load import load_rules
from simcore.config.mistakes import Mistakes, Place, quoted
from simcore.config.origins import look_up
from simcore.config.typed import InvalidValue, typed
from simcore.errors import InputError
from simcore.simulation.setup import Setup

MAX_VALUES = 1001  # of one parameter
SPAN = re.compile(r"\s*([+-]?\d{1,9})\s*\.\.\s*([+-]?\d{1,9})\s*(?::\s*(\d{1,9})\s*)?")

Ranges = Mapping[str, str | Iterable[Any]]  # by --set key: the values, or text such as "0..60:10"


@dataclass(frozen=True)
class Parameter:
    key: str
    values: tuple[Any, ...]
    current: Any

    @property
    def numeric(self) -> bool:
        return all(isinstance(value, int | float) and not isinstance(value, bool) for value in self.values)


def _span(key: str, text: str, most_steps: int | None) -> Sequence[int]:
    found = SPAN.fullmatch(text)
    if not found or int(found[1]) > int(found[2]) or int(found[3] or 1) == 0:
        raise InputError(f"Cannot read the range {quoted(text)} for {key}. Write it as LOW..HIGH or LOW..HIGH:STEP.")
    low, high = int(found[1]), int(found[2])
    if found[3] or most_steps is None:
        return range(low, high + 1, int(found[3] or 1))
    steps = (factor * 10**power for power in range(10) for factor in (1, 2, 5))
    return [*range(low, high, next(step for step in steps if high - low <= step * most_steps)), high]


def make_parameters(setup: Setup, ranges: Ranges, most_steps: int | None = None) -> list[Parameter]:
    """A range of numbers for a list moves each entry by itself. A range with no step has at most `most_steps`."""
    if not isinstance(ranges, Mapping) or not ranges:
        raise InputError("Name a value to move and its range, as in --vary KEY=0..20. `simcore rules GAME` lists keys.")
    parameters, mistakes = [], Mistakes()
    for given, wanted in ranges.items():
        key, current, spec = look_up(setup.rules, str(given))
        if not isinstance(wanted, Iterable):
            raise InputError(f"Give {key} a range or a list of values, not {quoted(wanted)}.")
        values = list(islice(_span(key, wanted, most_steps) if isinstance(wanted, str) else wanted, MAX_VALUES + 1))
        if not 0 < len(values) <= MAX_VALUES:
            raise InputError(f"Give {key} from 1 to {MAX_VALUES:,} values. A step thins a range out: 0..100:10.")
        targets = {key: current}
        if spec.get("type") == "array" and not isinstance(values[0], Iterable):
            entries = current[: setup.players] if key.startswith("seat_") else current
            targets, spec = {f"{key}.{n}": entry for n, entry in enumerate(entries, 1)}, spec["items"]
        try:
            distinct = {repr(value): value for value in (typed(value, spec) for value in values)}
        except InvalidValue as invalid:
            mistakes.add(Place(column=key), str(invalid))
        else:
            parameters += [Parameter(name, tuple(distinct.values()), value) for name, value in targets.items()]
    keys = [parameter.key for parameter in parameters]
    for key in keys:
        if keys.count(key) > 1 or key.rpartition(".")[0] in keys:
            mistakes.add(Place(column=key), "is given two ranges.")
    mistakes.refuse()
    return parameters


def changes_at(parameters: Sequence[Parameter], values: Sequence[Any]) -> dict[str, Any]:
    return {each.key: value for each, value in zip(parameters, values, strict=True) if value != each.current}


def cells_at(parameters: Sequence[Parameter], values: Sequence[Any]) -> dict[str, Any]:
    """Every value, changed or not, as a row of a table."""
    return {each.key: shown(value) for each, value in zip(parameters, values, strict=True)}


def with_changes(setup: Setup, changes: Mapping[str, Any]) -> Setup:
    """It raises InputError where the game does not allow the values together."""
    changed = replace(setup, rules=load_rules(setup.game.schema, setup.game.folder, setup.rules, changes))
    _ = changed.packed_interventions
    return changed


def shown(value: Any) -> Any:
    """A value as a cell of a table."""
    return toml_value(value) if isinstance(value, list | tuple | bool) else value
