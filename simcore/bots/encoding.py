"""The names of a network's inputs and heads under given rules, and how a game's view reaches them.

Weights are stored by these names. So rows may be added to the rules, removed or reordered, and each thing that a
network knows keeps its weights; a new one starts at zero, and is judged by its facts.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, get_args, get_origin, get_type_hints

import numpy as np

from simcore.bots.features import Count, Members, Scale
from simcore.bots.layers import LEANING_STEPS, MAX_CELLS, MAX_HEADS, MAX_INPUTS, VALUE_HEADS
from simcore.errors import InputError
from simcore.kernel.records import split_hint
from simcore.kernel.vectors import STEP_BITS


@dataclass(frozen=True, eq=False)
class Encoding:
    inputs: tuple[str, ...]
    heads: tuple[str, ...]
    cells: tuple[
        tuple[int, int, int, int, int], ...
    ]  # first input; a count's least, most and per step; a set's members
    first_choice: tuple[int, ...]
    fact_units: tuple[float, ...]


def _numbers(layout: type, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """The name and annotation of each number, in memory order. The records of a list share their names."""
    for field, hint in get_type_hints(layout, include_extras=True).items():
        name, (kind, notes) = prefix + field, split_hint(hint)
        note = next((note for note in notes if isinstance(note, Count | Members | Scale)), None)
        if kind is int:
            yield name, note
        elif get_origin(kind) is list:
            yield from list(_numbers(get_args(kind)[0], f"{name}.")) * notes[0]
        elif notes:
            yield from ((".".join([name, *map(str, index)]), note) for index in np.ndindex(notes[0]))
        else:
            yield from _numbers(kind, f"{name}.")


def encoding_of(
    view: type,
    facts: type,
    plans: Sequence[str],
    choices: Mapping[str, Sequence[str]],
    groups: Mapping[str, Sequence[str]],
) -> Encoding:
    inputs = ["always", *(f"leaning {plan} {step + 1}" for plan in plans for step in range(LEANING_STEPS))]
    cells, known = [], {}
    for name, note in _numbers(view):
        if name not in known:
            if isinstance(note, Count):
                marks = [f"{name} >= {mark}" for mark in range(note.least + note.step, note.most + 1, note.step)]
                assert (note.most - note.least) * note.step < 1 << STEP_BITS - 1, f"{name} has too wide a range"
                known[name] = (len(inputs), note.least, note.most, -(-(1 << STEP_BITS) // note.step), 0)
            else:
                marks = [f"{name} has {member}" for member in groups[note.among]] if note else []
                known[name] = (len(inputs), 0, 0, 0, (1 << len(marks)) - 1)
            assert len(marks) < 63, f"{name} has more inputs than a set holds"
            inputs += marks
        cells.append(known[name])
    scales = dict(_numbers(facts))
    heads, first_choice = [*VALUE_HEADS, *(f"fact {name}" for name in scales)], []
    for decision, names in choices.items():
        first_choice.append(len(heads))
        heads += [f"choice {decision} {name}" for name in names]
    assert len(cells) <= MAX_CELLS
    if len(inputs) > MAX_INPUTS or len(heads) > MAX_HEADS:
        raise InputError(
            f"These rules need a network of {len(inputs):,} inputs and {len(heads):,} outputs, and the limits are "
            f"{MAX_INPUTS:,} and {MAX_HEADS:,}. Use fewer rows, or a heuristic bot."
        )
    units = tuple(1 / (scale.size if scale else 1) for scale in scales.values())
    return Encoding(tuple(inputs), tuple(heads), tuple(cells), tuple(first_choice), units)
