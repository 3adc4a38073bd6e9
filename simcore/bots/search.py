"""Monte Carlo search: play the best-rated moves out to the end, in worlds that the player cannot tell apart."""

from math import sqrt
from typing import Any

from simcore.bots.heuristic import best_rated
from simcore.bots.temperament import Temperament
from simcore.kernel.compiler import compiled
from simcore.kernel.protocol import OVER, ROUND_SCORED, Board, Engine
from simcore.kernel.records import clear_record, copy_record
from simcore.kernel.streams import CHANCE, FIRST_BOT, stream

# The rating counts as much as this many play-outs, so that a small budget does not chase noise.
RATING_PLAYOUTS = 1.5


@compiled
def _play_out(
    game: Engine, board: Board, spare: Board, rules: Any, profile: Temperament, move: int, key: int, players: int
) -> float:
    """How well the move ends, from -1 to 1. Rivals are taken to think as this bot does; their minds are not read."""
    state, me = spare.state, board.state.to_move
    copy_record(state, board.state)
    game.redeal(state, rules, me, stream(key, CHANCE))
    for seat in range(players):
        clear_record(spare.minds[seat])
        spare.dice[seat].key, spare.dice[seat].rolls = stream(key, FIRST_BOT + seat), 0
    copy_record(spare.minds[me], board.minds[me])
    game.apply_move(state, rules, move)
    while state.phase != OVER:
        if state.phase == ROUND_SCORED:
            game.next_round(state, rules)
            continue
        count = game.list_moves(state, rules, spare.moves)
        game.apply_move(state, rules, spare.moves[best_rated(game, spare, rules, profile, count) if count > 1 else 0])
    rival = -(2**40)
    for seat in range(players):
        if seat != me:
            rival = max(rival, game.score(state, seat))
    lead = (game.score(state, me) - rival) / game.CLOSE_MARGIN
    return lead / sqrt(1 + lead * lead)


@compiled
def _bring_best_forward(board: Board, count: int, wanted: int) -> None:
    moves, values = board.moves, board.values
    for place in range(wanted):
        best = place
        for i in range(place + 1, count):
            if values[i] > values[best]:
                best = i
        moves[place], moves[best] = moves[best], moves[place]
        values[place], values[best] = values[best], values[place]


@compiled
def search(game: Engine, board: Board, spare: Board, rules: Any, profile: Temperament, count: int, players: int) -> int:
    """Successive halving over moves that are already rated. All candidates meet the same worlds."""
    dice = board.dice[board.state.to_move]
    key = stream(dice.key, dice.rolls)
    alive = min(count, profile.search_width)
    _bring_best_forward(board, count, alive)
    for i in range(alive):
        board.values[i] *= RATING_PLAYOUTS / game.CLOSE_MARGIN
    halvings = 1
    while 1 << halvings < alive:
        halvings += 1
    world = 0
    while alive > 1:
        for _ in range(max(1, profile.search_budget // (halvings * alive))):
            world += 1
            for i in range(alive):
                move = board.moves[i]
                board.values[i] += _play_out(game, board, spare, rules, profile, move, stream(key, world), players)
        _bring_best_forward(board, alive, (alive + 1) // 2)
        alive = (alive + 1) // 2
    return board.moves[0]
