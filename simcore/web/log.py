"""The move log and the scores in words, as one seat may know them."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from simcore.positions.position import Position
from simcore.positions.replay import by_round, in_one_sentence


class Entry(NamedTuple):
    round: int
    seat: int | None  # None for a round's scoring
    words: str
    end: int  # how many moves have been made by its end


def entries(position: Position, seat: int | None) -> Iterator[Entry]:
    """One for each stretch of a seat's decisions. With None for `seat`, nothing is secret."""
    scored, end = by_round(position.rounds), 0
    for number, moves in groupby(position.history, lambda move: move.round):
        for (_, mover), stretch in groupby(moves, lambda move: (move.turn, move.seat)):
            told = [position.view.told(move.decision, move.choice, seat in (None, mover)) for move in stretch]
            end += len(told)
            if words := in_one_sentence(told):
                yield Entry(number, mover, words, end)
        if number in scored:
            scores = ", ".join(f"seat {at} has {score}" for at, (_, score) in enumerate(scored[number], 1))
            yield Entry(number, None, f"After round {number}: {scores}", end)


def sources(position: Position) -> dict[str, list[int]]:
    """Each seat's points by their source, once the game is over. A source that is also a plan has the plan's name."""
    names = position.setup.vocabulary
    points = position.points
    renamed = {"handicap": "Typed in"} if position.transcript.boards else {}
    return {
        renamed.get(source) or names.label("plan", source): [seat[source] for seat in points]
        for source in points[0]
        if any(seat[source] for seat in points)
    }
