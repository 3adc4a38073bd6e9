"""What a player cannot see: which end-bonus cards left the game, and which ones rivals kept."""

from simcore.games.russian_railroads.rules.rulebook import Rules
from simcore.games.russian_railroads.rules.state import DRAFT, State
from simcore.games.russian_railroads.rules.terms import DEALT, MAX_CARDS, NOBODY
from simcore.kernel.bits import how_many, lowest
from simcore.kernel.compiler import compiled
from simcore.kernel.streams import draw


@compiled
def _any_of(cards: int, key: int, index: int) -> int:
    for _ in range(draw(key, index, how_many(cards))):
        cards &= cards - 1
    return lowest(cards)


@compiled
def _redeal_stretch(state: State, rules: Rules, seat: int, first: int, end: int, cards: int, key: int) -> int:
    """Shuffle the rivals' picks from `first` to before `end` with `cards`, and return those left over.

    The removed cards went before any pick, so they count as the picks below 0.
    """
    for pick in range(first, end):
        if pick < 0:
            cards |= 1 << state.removed_cards[-1 - pick]
        elif state.ledger[state.picks[pick]].seat != seat:
            cards |= 1 << state.ledger[state.picks[pick]].thing
    for pick in range(first, end):
        if pick >= 0 and state.ledger[state.picks[pick]].seat == seat:
            continue
        card = _any_of(cards, key, pick + rules.removed_end_bonuses)
        cards &= ~(1 << card)
        if pick < 0:
            state.removed_cards[-1 - pick] = card
        else:
            item = state.ledger[state.picks[pick]]
            item.thing = card
            state.players[item.seat].end_bonuses |= 1 << card
    return cards


@compiled
def redeal(state: State, rules: Rules, seat: int, key: int) -> None:
    """Each look through the pile shows which cards have gone since the last, but not where they went."""
    for other in range(rules.players):
        if other != seat:
            state.players[other].end_bonuses = 0
    first, looks = -rules.removed_end_bonuses, state.players[seat].looks
    while looks:
        _redeal_stretch(state, rules, seat, first, lowest(looks), 0, key)
        first = lowest(looks)
        looks &= looks - 1
    state.end_bonus_pile = _redeal_stretch(state, rules, seat, first, state.pick_count, state.end_bonus_pile, key)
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
