"""Items and effects given for free by an intervention."""

from simcore.games.dynasties.rules import tasks, terms
from simcore.games.dynasties.rules.legal import can_do
from simcore.games.dynasties.rules.rulebook import GrantedEffect, Rules
from simcore.games.dynasties.rules.state import State
from simcore.games.dynasties.rules.supply import (
    give_arms,
    give_book,
    give_reward,
    give_scoring_card,
    give_upgrader,
    push_reward,
)
from simcore.kernel.bits import has
from simcore.kernel.compiler import compiled


@compiled
def _take_out(state: State, card: int) -> bool:
    """The bottom card fills the gap, so that later draws change as little as they can."""
    if has(state.undealt_green, card):
        state.undealt_green ^= 1 << card
        return True
    for place in range(state.pile_size):
        if state.pile[place] == card:
            state.pile_size -= 1
            state.pile[place] = state.pile[state.pile_size]
            state.pile[state.pile_size] = 0
            return True
    return False


@compiled
def give(state: State, rules: Rules, seat: int, kind: int, thing: int) -> bool:
    """Only at the start of a turn. A personality or bonus action is an extra one: the board's stays on offer."""
    if state.decision != tasks.ACTION:
        return False
    if kind == terms.CARD_ITEM and _take_out(state, thing):
        give_scoring_card(state, seat, thing)
    elif kind == terms.BOOK_ITEM and has(state.unseen_tiles, thing):
        give_book(state, seat, thing)
    elif kind == terms.ARMS_ITEM and state.arms_left[thing]:
        give_arms(state, rules, seat, thing)
    elif kind == terms.UPGRADER_ITEM and has(state.upgraders_left, thing):
        give_upgrader(state, seat, thing)
    elif kind in (terms.PERSONALITY_ITEM, terms.BONUS_ITEM) and state.grants < terms.MAX_GRANTS:
        bonus = kind == terms.BONUS_ITEM
        reward = rules.bonus_actions[thing] if bonus else rules.personalities[thing]
        if not can_do(state, rules, seat, reward, state.players[seat].goods[terms.PINK]):
            return False
        state.grants += 1
        give_reward(state, seat, kind, thing, reward, terms.FROM_BONUSES if bonus else terms.FROM_PERSONALITIES)
    else:
        return False
    return True


@compiled
def give_effect(state: State, rules: Rules, seat: int, granted: GrantedEffect) -> bool:
    """Like a book tile, it waits until one of its rewards can be had, and gives them in order."""
    if state.decision != tasks.ACTION:
        return False
    possible = False
    for i in range(granted.reward_count):
        possible = possible or can_do(state, rules, seat, granted.rewards[i], state.players[seat].goods[terms.PINK])
    for i in range(granted.reward_count - 1 if possible else -1, -1, -1):
        push_reward(state, seat, granted.rewards[i], terms.FROM_HANDICAP)
    return possible
