"""The fast bot: take the move that the game's valuation rates highest."""

from typing import Any

from simcore.bots.temperament import Temperament
from simcore.kernel.compiler import compiled
from simcore.kernel.protocol import Board, Engine
from simcore.kernel.streams import stream, uniform

OVERLOOKED = 1000.0  # points: behind every move that was seen, yet still in order among themselves


@compiled
def best_rated(game: Engine, board: Board, rules: Any, profile: Temperament, count: int) -> int:
    """Rate `board.moves` into `board.values`, and return the place of the best. Ties go to the first."""
    seat = board.state.to_move
    dice, mind, values = board.dice[seat], board.minds[seat], board.values
    if mind.whim == 0:
        mind.whim = stream(dice.key, 0)
    game.rate_moves(board.state, rules, profile, mind, board.moves, count, values)
    best = 0
    for i in range(count):
        values[i] += profile.noise * uniform(dice.key, dice.rolls + i)
        if profile.oversight > 0 and count > 2 and uniform(dice.key, dice.rolls + count + i) < profile.oversight:
            values[i] -= OVERLOOKED
        if values[i] > values[best]:
            best = i
    dice.rolls += 2 * count
    return best
