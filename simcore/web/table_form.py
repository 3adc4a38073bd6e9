"""The form that sets a real table up. The game's `view.real_table` says what it asks."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any

from simcore.config.mistakes import Mistakes, Place
from simcore.config.typed import InvalidValue, typed
from simcore.errors import InputError
from simcore.games.boards import Field, Input, Section
from simcore.games.views import View, view_module
from simcore.positions.position import Position
from simcore.positions.transcript import Transcript
from simcore.simulation.setup import Setup, make_setup

Form = Mapping[str, str]
PRINTED_NUMBER = {"type": "integer", "minimum": 1, "maximum": 99}
ID = re.compile(r"\w+_\w+|(?<=only one )\w+")  # in a refusal; any other plain word may be meant as a word


@dataclass(frozen=True)
class TableForm:
    setup: Setup
    joined: int | None  # the round whose boards are typed in; None follows the game from its start
    seed: int

    @classmethod
    def of(cls, position: Position) -> "TableForm":
        return cls(position.setup, position.transcript.boards.get("round"), position.transcript.seed)

    @cached_property
    def _view(self) -> View:
        return View(self.setup.game, self.setup.rules, self.setup.packed_rules)

    @cached_property
    def sections(self) -> list[Section]:
        return view_module(self.setup.game, "real_table").sections(self._view, self.joined)

    def _fields(self) -> Iterator[Field]:
        return (field for section in self.sections for field in section.fields)

    def _inputs(self) -> Iterator[tuple[Field, str, Input]]:
        return ((field, name, each) for field in self._fields() for name, each in field.named.items())

    def _locate(self, key: str) -> Place:
        """By the form's own headings."""
        places = {section.key: section.title for section in self.sections if section.key}
        places |= {field.key: f"{part.title}, {field.label}" for part in self.sections for field in part.fields}
        return Place(column=places.get(key.partition(".")[2], ""))

    def _values(self, form: Form) -> dict[str, Any]:
        """As `deal` or `boards` has them."""
        values: dict[str, Any] = {}
        for field in self._fields():
            seat, _, key = field.key.rpartition(".")
            given = [form[name] for name in field.named if form.get(name)]
            within = values.setdefault(seat, {}) if seat else values
            if field.is_list or given:
                within[key] = given if field.is_list else given[0]
        return values

    def _printed_numbers(self, form: Form) -> dict[str, int]:
        """Of the things that were picked by their effect. Each of those exists once."""
        mistakes, picked, numbers = Mistakes(), set(), dict[str, int]()
        for field, name, each in self._inputs():
            thing, given = form.get(name, ""), form.get(f"{name}.number")
            if not (each.numbered and (thing or given)):
                continue
            place = self._locate(f".{field.key}")
            if not thing:
                mistakes.add(place, "a number alone names nothing. Pick one from the list too.")
            elif thing not in each.options:
                mistakes.add(place, "pick one from the list.")
            elif thing in picked:
                mistakes.add(place, f"“{each.options[thing]}” exists once, and is given twice.")
            elif given:
                try:
                    if (number := typed(given, PRINTED_NUMBER)) in numbers.values():
                        mistakes.add(place, f"the number {number} is given twice.")
                    numbers[thing] = number
                except InvalidValue as invalid:
                    mistakes.add(place, f"the number {invalid}")
            picked.add(thing)
        mistakes.refuse()
        return numbers

    def position(self, form: Form) -> Position:
        game, values, numbers = self.setup.game, self._values(form), self._printed_numbers(form)
        changes = view_module(game, "real_table").overrides(self._view, self.joined, values, numbers)
        setup = make_setup(
            game.name, players=self.setup.players, bots="random", rules=self.setup.rules, overrides=changes
        )
        deal, boards = (values, {}) if self.joined is None else ({}, {"round": self.joined, **values})
        transcript = Transcript(seed=self.seed, by_hand=True, deal=deal, boards=boards)
        try:
            return Position.follow(setup, transcript, self._locate)
        except InputError as error:
            raise InputError(self._without_ids(str(error))) from None

    def _without_ids(self, message: str) -> str:
        words = {field.key: field.label for field in self._fields()}
        words |= {each.tick: each.label for _, _, each in self._inputs()}
        words |= {key: name for _, _, each in self._inputs() for key, name in each.options.items()}
        return ID.sub(lambda found: f"“{words[found[0]]}”" if found[0] in words else found[0], message)

    def filled_in(self, transcript: Transcript) -> dict[str, str]:
        """The form that gives its start."""
        form, start = dict[str, str](), transcript.boards or transcript.deal
        for field in self._fields():
            value = reduce(lambda values, key: values.get(key, ""), field.key.split("."), start)
            given = list(map(str, value if field.is_list else [value]))
            ticks = {name: each.tick for name, each in field.named.items() if each.tick}
            if ticks:
                form |= {name: tick for name, tick in ticks.items() if tick in given}
            else:
                form |= dict(zip(field.named, given, strict=False))
        return form
