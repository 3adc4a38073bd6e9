"""A wrongly entered move of a real table is entered anew, and the turns after it are made again."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby

from simcore.games.views import in_one_sentence
from simcore.positions.position import Position
from simcore.positions.stepping import Move
from simcore.web.match import Match, is_forced

Turn = tuple[Move, ...]


def _turns(moves: Iterable[Move]) -> tuple[Turn, ...]:
    return tuple(tuple(turn) for _, turn in groupby(moves, lambda move: (move.turn, move.seat)))


@dataclass(frozen=True)
class Correction:
    """Each seat keeps its own turns of each round, since the order may change. Where none fits, the person is asked."""

    original: Match
    position: Position
    later: tuple[Turn, ...]  # as they were entered
    turn: Turn = ()  # the one in hand, as it was entered
    rest: Turn = ()  # what has not been made again of it
    retyped: bool = False  # the person enters the rest of this turn
    dropped: tuple[Move, ...] = ()
    undone: "Correction | None" = None  # as it was before the person's last choice

    @classmethod
    def of_move(cls, match: Match, move: int) -> "Correction":
        turn, *later = _turns(match.position.history[move:])
        return cls(match, match.position.at(move), tuple(later), turn, turn, retyped=True)

    @classmethod
    def of_start(cls, match: Match, start: Position) -> "Correction":
        return cls(match, start, _turns(match.position.history))._next_turn()._resumed()

    @property
    def entered(self) -> Move | None:
        """The earlier answer to the question at hand."""
        return next((move for move in self.rest if move.decision == self.position.decision), None)

    @property
    def match(self) -> Match:
        return replace(self.original, position=self.position)

    @property
    def done(self) -> bool:
        return not self.later and (self.retyped or not self.rest)

    @property
    def left_out(self) -> str:
        """In words, the choices that are no part of the game if it goes on from here."""
        moves = [*self.dropped, *(() if self.retyped else self.rest), *(move for turn in self.later for move in turn)]
        return " ".join(f"Round {turn[0].round}: seat {turn[0].seat} {self.told(turn)}." for turn in _turns(moves))

    def told(self, turn: Turn) -> str:
        return in_one_sentence(self.position.view.told(move.decision, move.choice, True) for move in turn)

    def play(self, choice: str) -> "Correction":
        changed = self.entered is not None and self.entered.choice != choice
        return replace(self, retyped=self.retyped or changed, undone=self)._played(choice)._resumed()

    def _played(self, choice: str) -> "Correction":
        rest = list(self.rest)
        if self.entered:
            rest.remove(self.entered)
        made = replace(self, position=self.position.play(choice), rest=tuple(rest))
        return made._next_turn() if made.position.over or made.position.turn != self.position.turn else made

    def _next_turn(self) -> "Correction":
        now = self.position
        past = [turn for turn in self.later if now.over or turn[0].round < now.round]
        later = [turn for turn in self.later if turn not in past]
        asked = now.round, now.seat, now.decision
        turn = next((turn for turn in later if (turn[0].round, turn[0].seat, turn[0].decision) == asked), ())
        dropped = (*self.dropped, *(() if self.retyped else self.rest), *(move for turn in past for move in turn))
        waiting = tuple(other for other in later if other != turn)
        return replace(self, later=waiting, turn=turn, rest=turn, retyped=False, dropped=dropped)

    def _resumed(self) -> "Correction":
        now = self
        while True:
            if not now.retyped and now.entered and now.entered.choice in now.position.choices:
                now = now._played(now.entered.choice)
            elif is_forced(now.position) and (now.retyped or not now.entered):
                now = now._played(*now.position.choices)
            else:
                return now
