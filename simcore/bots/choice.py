"""The one function through which the play loop asks any bot for a move."""

from typing import Any

from simcore.bots.heuristic import best_rated
from simcore.bots.search import search
from simcore.bots.temperament import Temperament
from simcore.kernel.compiler import inlined
from simcore.kernel.protocol import Board, Engine
from simcore.kernel.streams import draw


@inlined
def choose(game: Engine, board: Board, spare: Board, rules: Any, profile: Temperament, count: int, players: int) -> int:
    if count == 1:
        return board.moves[0]
    if profile.plan_count == 0:
        dice = board.dice[board.state.to_move]
        dice.rolls += 1
        return board.moves[draw(dice.key, dice.rolls, count)]
    best = best_rated(game, board, rules, profile, count)
    if profile.search_budget > 0 and game.worth_searching(board.state):
        return search(game, board, spare, rules, profile, count, players)
    return board.moves[best]
