"""Dynasties, as the kernel's Engine protocol asks for it."""

from simcore.games.dynasties.rules.flow import advance, apply_move, next_round, set_up
from simcore.games.dynasties.rules.grants import give, give_effect
from simcore.games.dynasties.rules.hidden import redeal
from simcore.games.dynasties.rules.moves import list_moves
from simcore.games.dynasties.rules.results import write_game, write_items, write_round, write_seat
from simcore.games.dynasties.rules.rulebook import GrantedEffect, Rules
from simcore.games.dynasties.rules.state import State, total
from simcore.kernel.compiler import compiled, inlined

__all__ = [
    "apply_move",
    "grant",
    "grant_effect",
    "list_moves",
    "next_round",
    "redeal",
    "score",
    "set_up",
    "tie_break",
    "write_game",
    "write_items",
    "write_round",
    "write_seat",
]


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


@compiled
def grant_effect(state: State, rules: Rules, seat: int, granted: GrantedEffect) -> bool:
    given = give_effect(state, rules, seat, granted)
    if given:
        advance(state, rules)
    return given
