"""What a player cannot see: which end-bonus cards left the game, and which ones rivals kept."""

from simcore.games.russian_railroads.rulebook import Rules
from simcore.games.russian_railroads.state import DRAFT, State
from simcore.games.russian_railroads.terms import DEALT, MAX_CARDS, NOBODY, NOTHING
from simcore.kernel.bits import how_many, lowest
from simcore.kernel.compiler import compiled
from simcore.kernel.streams import draw


@compiled
def _any_of(cards: int, key: int, index: int) -> int:
    for _ in range(draw(key, index, how_many(cards))):
        cards &= cards - 1
    return lowest(cards)


@compiled
def redeal(state: State, rules: Rules, seat: int, key: int) -> None:
    """A player who has looked through the pile knows which cards were gone by then, but not where they went."""
    me = state.players[seat]
    unknown = ((1 << rules.end_bonus_count) - 1) & ~me.end_bonuses
    pile = unknown & me.seen_pile
    gone = unknown & ~me.seen_pile
    for other in range(rules.players):
        if other != seat:
            state.players[other].end_bonuses = 0
    # The removed cards went before any pick. `picks_seen` is NOTHING for a player who has never looked.
    for pick in range(-rules.removed_end_bonuses, state.pick_count):
        if pick >= 0 and state.ledger[state.picks[pick]].seat == seat:
            continue
        was_gone = me.picks_seen != NOTHING and pick < me.picks_seen
        card = _any_of(gone if was_gone else pile, key, pick + rules.removed_end_bonuses)
        gone, pile = gone & ~(1 << card), pile & ~(1 << card)
        if pick < 0:
            state.removed_cards[-1 - pick] = card
        else:
            item = state.ledger[state.picks[pick]]
            item.thing = card
            state.players[item.seat].end_bonuses |= 1 << card
    state.end_bonus_pile = pile
    for other in range(rules.players):
        rival = state.players[other]
        if other != seat and rival.picks_seen != NOTHING:
            rival.seen_pile = pile
            for pick in range(rival.picks_seen, state.pick_count):
                rival.seen_pile |= 1 << state.ledger[state.picks[pick]].thing
    _redeal_start_bonuses(state, rules, key)


@compiled
def _redeal_start_bonuses(state: State, rules: Rules, key: int) -> None:
    """When bonuses are dealt at random, those of the seats still to come are hidden."""
    left = state.start_bonuses
    if state.stage != DRAFT or rules.start_bonus_mode != DEALT:
        return
    drafting = state.to_move if state.interrupted_seat == NOBODY else state.interrupted_seat
    shown = rules.players - drafting
    left &= ~(1 << state.bonus_deal[shown - 1])
    for i in range(shown, rules.start_bonus_count):
        state.bonus_deal[i] = _any_of(left, key, MAX_CARDS + i)
        left &= ~(1 << state.bonus_deal[i])
