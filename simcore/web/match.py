"""A person at the table with bots."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from simcore.bots.profile import Profile
from simcore.errors import InputError
from simcore.games.views import View
from simcore.positions.position import Position


@dataclass(frozen=True)
class Match:
    """The person enters the moves of every seat that has no rival, and sees the hidden cards of `seat`."""

    position: Position
    seat: int
    rivals: Mapping[int, Profile]
    view: View

    @cached_property
    def caveat(self) -> str | None:
        return replace(self.position.setup, bots=tuple(self.rivals.values())).caveat

    @property
    def players(self) -> list[str]:
        seats = range(1, self.position.setup.players + 1)
        names = {seat: bot.name for seat, bot in self.rivals.items()} | {self.seat: "you"}
        return [f"Seat {seat}" + (f" ({names[seat]})" if seat in names else "") for seat in seats]

    @cached_property
    def clicks(self) -> list[int]:
        """Where in the history the person made a choice."""
        moves = self.position.history
        begun = [None, *((move.turn, move.seat) for move in moves)]
        return [
            at
            for at, move in enumerate(moves)
            if move.seat not in self.rivals and (move.offered > 1 or begun[at] != (move.turn, move.seat))
        ]

    def settled(self) -> "Match":
        """Rivals move, and a turn that is begun goes on by itself while it leaves no choice."""
        position = self.position
        bots = [self.rivals.get(seat, "random") for seat in range(1, position.setup.players + 1)]
        while position.seat is not None:
            begun = [(move.turn, move.seat) for move in position.history[-1:]] == [(position.turn, position.seat)]
            if position.seat in self.rivals:
                position = position.play_bots(bots, until=[self.seat])
            elif begun and len(position.choices) == 1:
                position = position.play(*position.choices)
            else:
                break
        return replace(self, position=position)

    def play(self, choice: str) -> "Match":
        if choice not in self.position.choices:
            raise InputError("That move is not on offer now.")
        return replace(self, position=self.position.play(choice)).settled()

    def back_to(self, move: int) -> "Match":
        return replace(self, position=self.position.at(move)).settled()

    def undone(self) -> "Match":
        if not self.clicks:
            raise InputError("There is no move to undo.")
        return self.back_to(self.clicks[-1])


def sit_down(position: Position, seat: int, rivals: Mapping[int, Profile]) -> Match:
    setup = position.setup
    return Match(position, seat, rivals, View(setup.game, setup.rules, setup.packed_rules)).settled()
