"""How the game is played. All of it is compiled; seats count from 0."""

from typing import Annotated

from simcore.kernel.compiler import compiled
from simcore.kernel.protocol import MAX_SEATS, OVER, PLAYING, ROUND_SCORED, GameState
from simcore.kernel.records import Ints
from simcore.kernel.streams import draw, stream

SHELLS = ("cockle", "whelk", "scallop", "cowrie")
KINDS = len(SHELLS)
TIDE, FAVOURITES = range(2)  # a stream of chance for each


class Rulebook:
    players: int
    rounds: int
    picks: int
    shell_points: Annotated[Ints, KINDS]
    favourite_points: int
    set_points: int


class State(GameState):
    tide_key: int
    picks_left: int
    beach: Annotated[Ints, KINDS]
    shells: Annotated[Ints, (MAX_SEATS, KINDS)]
    favourite: Annotated[Ints, MAX_SEATS]
    points: Annotated[Ints, MAX_SEATS]


@compiled
def _wash_up(state: State, rules: Rulebook) -> None:
    state.round_number += 1
    state.phase, state.to_move = PLAYING, (state.round_number - 1) % rules.players
    state.picks_left = rules.players * rules.picks
    for shell in range(state.picks_left):
        state.beach[draw(stream(state.tide_key, state.round_number), shell, KINDS)] += 1


@compiled
def redeal(state: State, rules: Rulebook, seat: int, key: int) -> None:
    """A seat sees neither the tides to come nor the others' favourites."""
    state.tide_key = stream(key, TIDE)
    for other in range(rules.players):
        if other != seat:
            state.favourite[other] = draw(stream(key, FAVOURITES), other, KINDS)


@compiled
def set_up(state: State, rules: Rulebook, key: int) -> None:
    redeal(state, rules, -1, key)
    _wash_up(state, rules)


@compiled
def list_moves(state: State, rules: Rulebook, moves: Ints) -> int:
    count = 0
    for kind in range(KINDS):
        if state.beach[kind]:
            moves[count] = kind
            count += 1
    return count


@compiled
def apply_move(state: State, rules: Rulebook, kind: int) -> None:
    seat = state.to_move
    state.beach[kind] -= 1
    state.shells[seat, kind] += 1
    state.points[seat] += rules.shell_points[kind]
    state.turn, state.to_move = state.turn + 1, (seat + 1) % rules.players
    state.picks_left -= 1
    if state.picks_left == 0:
        state.phase = ROUND_SCORED


@compiled
def next_round(state: State, rules: Rulebook) -> None:
    if state.round_number < rules.rounds:
        _wash_up(state, rules)
        return
    for seat in range(rules.players):
        shells = state.shells[seat]
        sets = shells[0]
        for kind in range(KINDS):
            sets = min(sets, shells[kind])
        state.points[seat] += sets * rules.set_points + shells[state.favourite[seat]] * rules.favourite_points
    state.phase = OVER


@compiled
def score(state: State, seat: int) -> int:
    return state.points[seat]
