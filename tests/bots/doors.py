"""An Engine and Valuation of one move: open a door and score its prize. One door, hidden, adds a jackpot."""

from typing import Annotated

from simcore.kernel.compiler import compiled
from simcore.kernel.protocol import OVER, GameState
from simcore.kernel.records import Floats, Ints
from simcore.kernel.streams import draw

DOORS = 4


class Rules:
    ratings: Annotated[Floats, DOORS]
    prizes: Annotated[Ints, DOORS]
    jackpot: int  # for the lucky door


class State(GameState):
    lucky_door: int
    points: int


@compiled
def list_moves(state, rules, moves):
    return 0


@compiled
def apply_move(state, rules, move):
    state.points, state.phase = rules.prizes[move] + (rules.jackpot if move == state.lucky_door else 0), OVER


@compiled
def next_round(state, rules):
    pass


@compiled
def score(state, seat):
    return state.points if seat == 0 else 0


@compiled
def redeal(state, rules, seat, key):
    state.lucky_door = draw(key, 0, DOORS)


@compiled
def rate_moves(state, rules, profile, memory, moves, count, values):
    for i in range(count):
        values[i] = rules.ratings[moves[i]]


@compiled
def rate_plainly(state, rules, moves, count, values):
    return False


@compiled
def worth_searching(state):
    return state.decision == 0
