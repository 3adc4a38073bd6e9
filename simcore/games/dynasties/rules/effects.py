"""The effects of dice, book tiles, personalities and bonus actions. What cannot be done lapses."""

from simcore.games.dynasties.rules import tasks, terms
from simcore.games.dynasties.rules.cities import roll_alone
from simcore.games.dynasties.rules.legal import surcharge_of
from simcore.games.dynasties.rules.rulebook import Rules
from simcore.games.dynasties.rules.state import GOODS_LUCK, State, award, push, total
from simcore.games.dynasties.rules.supply import draw_action_cards, draw_goods
from simcore.games.dynasties.rules.terms import ANY_CITY, EITHER_SIDE, NOBODY
from simcore.kernel.compiler import compiled


@compiled
def offer_placements(state: State, seat: int, count: int, surcharge: int) -> None:
    """One placement, and the choice of going on."""
    if count > 1:
        push(state, tasks.PLACE_AGAIN, seat, 0, count - 1, surcharge)
    push(state, tasks.FIELD, seat, ANY_CITY, surcharge, EITHER_SIDE)


@compiled
def begin_effect(state: State, rules: Rules, seat: int, effect: int, amount: int, source: int) -> None:
    player = state.players[seat]
    if effect == terms.POINTS:
        award(player, source, amount)
    elif effect == terms.GOODS:
        draw_goods(state, GOODS_LUCK + seat, player.goods, amount)
    elif effect == terms.ACTION_CARDS:
        draw_action_cards(state, rules, seat, amount)
    elif effect == terms.SCORING_CARDS:
        push(state, tasks.KEEP_CARD, seat, 0, min(amount, state.pile_size), 0)
    elif effect == terms.CHILD:
        push(state, tasks.BEAR_CHILD, seat, 0, amount, 0)
    elif effect == terms.TRADES:
        push(state, tasks.SHIP, seat, 0, amount, 0)
    elif terms.PLACE <= effect <= terms.PLACE_DEARER:
        offer_placements(state, seat, amount, surcharge_of(rules, effect))
    elif effect == terms.SHIP_GOODS:
        for ship in range(rules.ships - 1, -1, -1):
            push(state, tasks.TAKE_GOOD, seat, ship, amount, 0)
    elif effect == terms.BLUE_FIELD:
        if player.supply and state.blue_field == NOBODY:
            player.supply -= 1
            state.blue_field = seat
    elif effect == terms.TAX:
        for distance in range(rules.players - 1, 0, -1):
            rival = (seat + distance) % rules.players
            push(state, tasks.TAKE_TAX, seat, rival, total(state.players[rival].goods) // amount, 0)
    elif effect == terms.DOWRY:
        roll_alone(state, rules, seat, amount)
    elif effect == terms.FOUND_CITY:
        push(state, tasks.FOUND_FIELD, seat, 0, 0, 0)
    elif effect == terms.UPGRADER:
        push(state, tasks.TAKE_UPGRADER, seat, 0, 0, 0)
    elif effect == terms.NEUTRAL_MARRIAGE:
        push(state, tasks.WED_NEUTRAL, seat, 0, amount, 0)
    elif effect >= terms.GOODS_OF_COLOUR:
        colour = effect - terms.GOODS_OF_COLOUR
        taken = min(amount, state.bag[colour])
        state.bag[colour] -= taken
        player.goods[colour] += taken
