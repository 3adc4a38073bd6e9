"""A network's inputs and heads under given rules, each as a mix of named weights, and how a game's view reaches them.

Most have a name of their own. One that stands for a component is the sum of the component's traits, and the rules'
values are traits of the input that is always on. They are mixed once for a set of rules, so play pays nothing.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

import numpy as np

from simcore.bots.features import WHOLE, Amounts, Count, Features, Mark, Members, Scale, Traits
from simcore.bots.layers import (
    LEANING_STEPS,
    MAX_CELLS,
    MAX_FACTS,
    MAX_FORECASTS,
    MAX_HEADS,
    MAX_INPUTS,
    MAX_SETS,
    VALUE_HEADS,
)
from simcore.errors import InputError
from simcore.kernel.records import split_hint
from simcore.kernel.vectors import STEP_BITS

GRAIN = 64  # amounts are rounded to this part of 1, so that their sums are exact, and alike on every processor
SHARED = 0.5  # of a trait in a set: many members have it at once


class Mixes(list[Amounts]):
    """For each row, the amounts of its named weights."""

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(name for mix in self for name, amount in mix.items() if amount))

    def entries(self, places: Mapping[str, int]) -> tuple[Any, Any, Any]:
        """Row, place of the weights, and amount. Names that have no place count for nothing."""
        found = [
            (row, places[name], amount)
            for row, mix in enumerate(self)
            for name, amount in mix.items()
            if name in places
        ]
        rows, columns, amounts = np.array(found).reshape(-1, 3).T
        return rows.astype(np.int64), columns.astype(np.int64), np.rint(amounts * GRAIN) / GRAIN


@dataclass(frozen=True, eq=False)
class Encoding:
    inputs: Mixes
    heads: Mixes
    cells: tuple[
        tuple[int, int, int, int, int], ...
    ]  # first input; a count's least, most and per step; a set's members
    facts: tuple[tuple[int, float], ...]  # first head, and unit; 0 for a mark
    forecasts: range  # their heads
    first_choice: tuple[int, ...]


def _walk(layout: type, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for field, hint in get_type_hints(layout, include_extras=True).items():
        name, (kind, notes) = prefix + field, split_hint(hint)
        note = next((note for note in notes if isinstance(note, Count | Members | Scale | Mark)), None)
        if kind is int:
            yield name, note
        elif get_origin(kind) is list:
            yield from list(_walk(get_args(kind)[0], f"{name}.")) * notes[0]
        elif notes:
            yield from ((".".join([name, *map(str, index)]), note) for index in np.ndindex(notes[0]))
        else:
            yield from _walk(kind, f"{name}.")


@cache
def _numbers(layout: type) -> list[tuple[str, Any]]:
    """The name and annotation of each number, in memory order. The records of a list share their names."""
    return list(_walk(layout))


def _members(
    prefix: str, group: str, groups: Mapping[str, Sequence[str]], traits: Traits, share: float = 1
) -> list[Amounts]:
    described = traits.groups.get(group, {})
    return [
        {
            f"{prefix} with {trait}": amount * (1 if trait[0] == WHOLE else share)
            for trait, amount in described[member].items()
        }
        if member in described
        else {f"{prefix} {member}": 1}
        for member in groups.get(group, described)
    ]


def _inputs(view: type, plans: Sequence[str], groups: Mapping[str, Sequence[str]], traits: Traits) -> tuple[Mixes, Any]:
    inputs = Mixes([{"always": 1, **{f"rules with {name}": amount for name, amount in traits.values.items()}}])
    inputs += [{f"leaning {plan} {step + 1}": 1} for plan in plans for step in range(LEANING_STEPS)]
    cells = {}
    for name, note in dict(_numbers(view)).items():
        own: list[Amounts]
        if isinstance(note, Count):
            span, per_step = note.most - note.least, -(-(1 << STEP_BITS) // note.step)
            assert span * max(2, per_step * note.step % (1 << STEP_BITS)) < 1 << STEP_BITS, (
                f"{name} is too wide a count"
            )
            own = [{f"{name} >= {mark}": 1} for mark in range(note.least + note.step, note.most + 1, note.step)]
            cells[name] = (len(inputs), note.least, note.most, per_step, 0)
        else:
            own = _members(f"{name} has", note.among, groups, traits, SHARED) if note else []
            assert len(own) < 63, f"{name} has more members than a set holds"
            cells[name] = (len(inputs), 0, 0, 0, (1 << len(own)) - 1)
        inputs += own
    numbers = tuple(cells[name] for name, _ in _numbers(view))
    assert len(numbers) <= MAX_CELLS
    assert sum(cell[-1] > 0 for cell in numbers) <= MAX_SETS
    return inputs, numbers


def encoding_of(
    features: Features,
    plans: Sequence[str],
    choices: Mapping[str, Sequence[str]],
    groups: Mapping[str, Sequence[str]],
    traits: Traits,
) -> Encoding:
    inputs, cells = _inputs(features.View, plans, groups, traits)
    heads, facts, first_choice = Mixes({name: 1} for name in VALUE_HEADS), [], []
    for name, note in _numbers(features.MoveView):
        is_mark = isinstance(note, Mark)
        facts.append((len(heads), 0.0 if is_mark else 1 / (note.size if note else 1)))
        heads += _members(f"fact {name}", note.among, groups, traits) if is_mark else [{f"fact {name}": 1}]
    assert len(facts) <= MAX_FACTS
    assert len(features.FORECASTS) <= MAX_FORECASTS
    forecasts = range(len(heads), len(heads) + len(features.FORECASTS))
    heads += [{f"forecast {name}": 1} for name in features.FORECASTS]
    for decision in choices:
        first_choice.append(len(heads))
        # A trait that is named like a fact is that fact, for a choice that always has it.
        as_facts = {f"choice {decision} with {name}": f"fact {name}" for name, _ in _numbers(features.MoveView)}
        mixes = _members(f"choice {decision}", decision, choices, traits)
        heads += [{as_facts.get(name, name): amount for name, amount in mix.items()} for mix in mixes]
    if len(inputs) > MAX_INPUTS or len(heads) > MAX_HEADS:
        raise InputError(
            f"These rules need a network of {len(inputs):,} inputs and {len(heads):,} outputs, and the limits are "
            f"{MAX_INPUTS:,} and {MAX_HEADS:,}. Use fewer rows, or a heuristic bot."
        )
    return Encoding(inputs, heads, cells, tuple(facts), forecasts, tuple(first_choice))
