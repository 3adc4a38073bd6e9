"""A person at the table with bots."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import cycle

from simcore.bots.profile import Profile
from simcore.errors import InputError
from simcore.positions.lineup import seated
from simcore.positions.playouts import bot_choice
from simcore.positions.position import Position
from simcore.simulation.setup import Setup


def is_forced(position: Position) -> bool:
    """Whether a turn is begun, and leaves no choice now."""
    begun = [(move.turn, move.seat) for move in position.history[-1:]] == [(position.turn, position.seat)]
    return begun and len(position.choices) == 1


@dataclass(frozen=True)
class Match:
    """The person enters the moves of every seat that has no rival, and sees the hidden cards of `seat`."""

    position: Position
    seat: int
    rivals: Mapping[int, Profile]
    table: Setup  # with the rivals seated; it is kept, because packing its rules takes longer than their moves

    @classmethod
    def start(cls, position: Position, seat: int, rivals: Sequence[Profile]) -> "Match":
        """The rivals, if there are any, fill the other seats in order."""
        others = [other for other in range(1, position.setup.players + 1) if other != seat]
        bots = dict(zip(others, cycle(rivals)))
        table = seated(position.setup, [bots.get(each, "random") for each in range(1, position.setup.players + 1)])
        return cls(position, seat, bots, table).advanced()

    @property
    def caveat(self) -> str | None:
        return self.table.caveat

    @cached_property
    def text(self) -> str:
        return self.position.to_text()

    @property
    def is_real_table(self) -> bool:
        return self.position.by_hand and not self.rivals

    @property
    def players(self) -> list[str]:
        seats = range(1, self.position.setup.players + 1)
        names = {seat: bot.name for seat, bot in self.rivals.items()} | {self.seat: "you"}
        return [f"Seat {seat}" + (f" ({names[seat]})" if seat in names else "") for seat in seats]

    @cached_property
    def decisions(self) -> list[int]:
        """Where in the history the person made a choice."""
        moves = self.position.history
        begun = [None, *((move.turn, move.seat) for move in moves)]
        return [
            at
            for at, move in enumerate(moves)
            if move.seat not in self.rivals and (move.offered > 1 or begun[at] != (move.turn, move.seat))
        ]

    def continues(self, earlier: "Match") -> bool:
        """Whether it has all the moves of an earlier stage of this game, but for a last turn that was taken back."""
        moves = earlier.position.history
        if earlier.decisions and not earlier.position.over:
            moves = tuple(move for move in moves if move.turn < moves[earlier.decisions[-1]].turn)
        return self.position.history[: len(moves)] == moves

    def advanced(self) -> "Match":
        """Rivals move, and a turn that is begun goes on by itself while it leaves no choice."""
        position = self.position
        while position.seat is not None:
            if position.seat in self.rivals:
                position = position.play(bot_choice(position, self.table, position.transcript.seed))
            elif is_forced(position):
                position = position.play(*position.choices)
            else:
                break
        return replace(self, position=position)

    def play(self, choice: str) -> "Match":
        return replace(self, position=self.position.play(choice)).advanced()

    def back_to(self, move: int) -> "Match":
        return replace(self, position=self.position.at(move)).advanced()

    def undone(self) -> "Match":
        if not self.decisions:
            raise InputError("There is no move to undo.")
        return self.back_to(self.decisions[-1])
