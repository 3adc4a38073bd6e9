"""Dealing anew what one player cannot see."""

from simcore.games.dynasties.rules import tasks
from simcore.games.dynasties.rules.rulebook import Rules
from simcore.games.dynasties.rules.state import DEAL_LUCK, LUCKS, State, pick
from simcore.games.dynasties.rules.terms import BOOK_ITEM, CARD_ITEM
from simcore.kernel.bits import has, how_many
from simcore.kernel.compiler import compiled
from simcore.kernel.protocol import NULL


@compiled
def _redeal_hands(state: State, rules: Rules, seat: int) -> None:
    for other in range(rules.players):
        if other != seat:
            state.deck |= state.players[other].hand
    for other in range(rules.players):
        rival = state.players[other]
        if other != seat:
            count, rival.hand = how_many(rival.hand), 0
            for _ in range(count):
                card = pick(state, DEAL_LUCK, state.deck, rules.action_card_count)
                state.deck ^= 1 << card
                rival.hand |= 1 << card


@compiled
def _redeal_books(state: State, rules: Rules, seat: int) -> None:
    for other in range(rules.players):
        if other != seat:
            state.unseen_tiles |= state.players[other].books
            state.players[other].books = 0
    for at in range(state.gain_count):
        gain = state.gains[at]
        if gain.kind == BOOK_ITEM and gain.seat != seat and gain.played_round == NULL:
            gain.thing = pick(state, DEAL_LUCK, state.unseen_tiles, rules.tile_count)
            state.unseen_tiles ^= 1 << gain.thing
            state.players[gain.seat].books |= 1 << gain.thing


@compiled
def _redeal_scoring_cards(state: State, rules: Rules, seat: int) -> None:
    """The backs show which cards are green. A player who is drawing sees the top of the pile."""
    task, count = state.tasks[max(state.depth - 1, 0)], rules.green_count + rules.yellow_count
    seen = task.amount if state.depth > 0 and task.kind == tasks.KEEP_CARD and task.seat == seat else 0
    green, held = (1 << rules.green_count) - 1, 0
    for other in range(rules.players):
        if other != seat:
            held |= state.players[other].scoring_cards
            state.players[other].scoring_cards = 0
    unseen = held | state.undealt_green
    for place in range(seen, state.pile_size):
        unseen |= 1 << state.pile[place]
    for at in range(state.gain_count):
        gain = state.gains[at]
        if gain.kind == CARD_ITEM and has(held, gain.thing):
            gain.thing = pick(state, DEAL_LUCK, unseen & (green if has(green, gain.thing) else ~green), count)
            gain.fulfilled_round = NULL
            unseen ^= 1 << gain.thing
            state.players[gain.seat].scoring_cards |= 1 << gain.thing
    for place in range(seen, state.pile_size):
        state.pile[place] = pick(state, DEAL_LUCK, unseen & ~green, count)
        unseen ^= 1 << state.pile[place]
    state.undealt_green = unseen


@compiled
def redeal(state: State, rules: Rules, seat: int, key: int) -> None:
    """For the seat to move. Each hidden thing is picked anew from the set of all that the seat has not seen."""
    state.key = key
    for luck in range(LUCKS):
        state.draws[luck] = 0
    _redeal_hands(state, rules, seat)
    _redeal_books(state, rules, seat)
    _redeal_scoring_cards(state, rules, seat)
