"""Dynasties, as the kernel's Engine protocol asks for it."""

from simcore.games.dynasties.bot.rating import rate_moves, worth_searching
from simcore.games.dynasties.flow import advance, apply_move, next_round, set_up
from simcore.games.dynasties.grants import give
from simcore.games.dynasties.hidden import redeal
from simcore.games.dynasties.moves import list_moves
from simcore.games.dynasties.results import write_game, write_items, write_round, write_seat
from simcore.games.dynasties.rulebook import Rules
from simcore.games.dynasties.state import State, total
from simcore.kernel.compiler import compiled, inlined

__all__ = [
    "CLOSE_MARGIN",
    "apply_move",
    "grant",
    "list_moves",
    "next_round",
    "rate_moves",
    "redeal",
    "score",
    "set_up",
    "tie_break",
    "worth_searching",
    "write_game",
    "write_items",
    "write_round",
    "write_seat",
]

CLOSE_MARGIN = 20.0


@inlined
def score(state: State, seat: int) -> int:
    return state.players[seat].score


@inlined
def tie_break(state: State, seat: int) -> int:
    return total(state.players[seat].goods)


@compiled
def grant(state: State, rules: Rules, seat: int, kind: int, thing: int) -> bool:
    given = give(state, rules, seat, kind, thing)
    if given:
        advance(state, rules)
    return given
