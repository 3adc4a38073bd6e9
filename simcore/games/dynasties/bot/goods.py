"""What goods are worth: less for each one more, and only as far as cards are left to spend them with."""

from simcore.games.dynasties import tasks, terms
from simcore.games.dynasties.bot.goals import lead_chance
from simcore.games.dynasties.bot.mind import NEVER, Mind, Stock
from simcore.games.dynasties.legal import singles_of
from simcore.games.dynasties.rulebook import Rules
from simcore.games.dynasties.state import State
from simcore.games.dynasties.terms import BLACK, BLUE, COLOURS, GOLD, PINK, WHITE
from simcore.kernel.bits import has, how_many, lowest
from simcore.kernel.compiler import compiled, inlined

TIE_BREAK = 0.01
RIVAL_USES = 0.45  # the share of a rival's hidden cards that is taken to suit any one colour


@inlined
def plain_worth(mind: Mind, stock: Stock, colour: int, count: int) -> float:
    appetite = stock.appetite[colour]
    return count * (mind.weights.good[colour] * appetite / (count + appetite) + TIE_BREAK)


@compiled
def holding(mind: Mind, colour: int, count: int) -> float:
    """The worth to the bot of having `count` goods of a colour."""
    worth = plain_worth(mind, mind.stock, colour, count)
    if mind.most_goods[colour] != 0.0:
        worth += mind.most_goods[colour] * lead_chance(count - mind.rival_goods[colour], mind.turns_now)
    if colour == PINK:
        worth += mind.weights.keeping_pink * min(count, mind.kept_pink)
    return worth


@inlined
def _reaching(rules: Rules, mind: Mind, side: int, count: int) -> float:
    """How much better the best affordable field on a side becomes with more goods."""
    budget, reach = mind.budget[side], mind.reach[side]
    return mind.placeable[side] * (reach[min(budget + count, rules.dearest_field)] - reach[budget])


@compiled
def gaining(rules: Rules, mind: Mind, colour: int, count: int) -> float:
    """The worth of `count` more goods of a colour, with the fields that they bring within reach."""
    have = mind.stock.goods[colour]
    worth = holding(mind, colour, have + count) - holding(mind, colour, have)
    if colour <= WHITE:
        worth += _reaching(rules, mind, colour, count)
    elif colour == PINK:
        jokers = (have + count) // rules.joker_price - have // rules.joker_price
        if jokers:
            worth += mind.weights.joker_reach * max(
                _reaching(rules, mind, BLACK, jokers), _reaching(rules, mind, WHITE, jokers)
            )
    elif colour == GOLD:
        worth += mind.gold_reach
    return worth


@compiled
def paying(rules: Rules, mind: Mind, colour: int, price: int, jokers: int) -> float:
    """What is lost by paying a price with so many jokers."""
    have, pink = mind.stock.goods[colour], mind.stock.goods[PINK]
    loss = holding(mind, colour, have) - holding(mind, colour, have - price + jokers)
    if jokers:
        loss += holding(mind, PINK, pink) - holding(mind, PINK, pink - jokers * rules.joker_price)
    return loss


@compiled
def spending(rules: Rules, mind: Mind, colour: int, price: int) -> float:
    """What is lost by paying a price with as few jokers as possible."""
    if price == 0:
        return 0.0
    jokers = max(0, price - mind.stock.goods[colour])
    if jokers * rules.joker_price > mind.stock.goods[PINK]:
        return -NEVER
    return paying(rules, mind, colour, price, jokers)


@compiled
def take_stock(state: State, rules: Rules, mind: Mind) -> None:
    seat, player, stock = state.to_move, state.players[state.to_move], mind.stock
    hand = 0 if player.passed and state.round_number == rules.rounds else player.hand
    cards = how_many(hand)
    # While an action is being chosen, one of the cards is about to go.
    staying = (cards - 1) / cards if cards and state.decision <= tasks.CARD else 1.0
    later = 0.02 + mind.weights.later_cards * mind.foresight * max(0.0, mind.turns - staying * cards)
    vacant = (state.vacant[BLACK] | state.vacant[WHITE]) & ~player.cities
    gold_uses = 0.5 * how_many(hand & rules.with_action[terms.GOLD_PERSONALITY])
    places = hand & rules.with_action[terms.GOLD_PLACE]
    while places:
        special = rules.specials[lowest(places)]
        gold_uses += special.gold * (vacant >> special.city & 1)
        places &= places - 1
    for colour in range(COLOURS):
        room = mind.room[colour] if colour <= WHITE else 0.5 * (mind.room[BLACK] + mind.room[WHITE])
        if colour <= WHITE:
            uses = room * (how_many(hand & rules.with_action[colour]) * staying + later)
        elif colour == GOLD:
            uses = gold_uses * staying + room * later
        elif colour == BLUE:
            uses = how_many(hand & rules.with_action[terms.PERSONALITY]) * staying + later
        else:
            uses = 0.5 * cards * staying + later
        stock.goods[colour] = player.goods[colour]
        stock.appetite[colour] = 0.01 + abs(mind.weights.appetite[colour] * uses)
        if mind.most_goods[colour] != 0.0:
            mind.rival_goods[colour] = 1
            for other in range(rules.players):
                if other != seat:
                    mind.rival_goods[colour] = max(mind.rival_goods[colour], state.players[other].goods[colour])
    leaving = state.round_number == rules.singles_leave_round and state.stage < tasks.SINGLES
    mind.kept_pink = how_many(singles_of(state, player)) * rules.single_keep_cost if leaving else 0


@compiled
def price_goods(state: State, rules: Rules, mind: Mind) -> None:
    player, goods = state.players[state.to_move], mind.stock.goods
    hand = 0 if player.passed and state.stage < tasks.BONUSES else player.hand
    for side in (BLACK, WHITE):
        mind.budget[side] = min(goods[side] + goods[PINK] // rules.joker_price, rules.dearest_field)
        later = mind.weights.later_reach * mind.foresight if state.round_number < rules.rounds else 0.0
        mind.placeable[side] = 1.0 if hand & rules.with_action[side] and mind.turns >= 1 else later
    mind.gold_reach, places = 0.0, hand & rules.with_action[terms.GOLD_PLACE] if mind.turns >= 1 else 0
    while places:
        special = rules.specials[lowest(places)]
        places &= places - 1
        for side in (BLACK, WHITE):
            if special.gold == goods[GOLD] + 1 and has(state.vacant[side] & ~player.cities, special.city):
                mind.gold_reach = max(mind.gold_reach, mind.weights.gold_reach * mind.field[special.city, side])
    for colour in range(COLOURS):
        mind.stock.next_good[colour] = gaining(rules, mind, colour, 1)


@compiled
def guess_stock(state: State, rules: Rules, mind: Mind, rival: int) -> None:
    """A rival's wishes, from their goods and the number of their cards."""
    player, stock = state.players[rival], mind.rival_stock
    rounds_left = rules.rounds - state.round_number
    cards = 0 if player.passed and rounds_left == 0 else how_many(player.hand)
    uses = RIVAL_USES * cards + mind.weights.later_cards * (rounds_left * rules.round_cards + 0.4)
    for colour in range(BLACK, COLOURS):
        stock.goods[colour] = player.goods[colour]
        stock.appetite[colour] = 0.01 + abs(
            mind.weights.appetite[colour] * uses * (mind.room[colour] if colour <= WHITE else 1.0)
        )


@compiled
def rival_gaining(mind: Mind, colour: int, count: int) -> float:
    stock = mind.rival_stock
    have = stock.goods[colour]
    return plain_worth(mind, stock, colour, have + count) - plain_worth(mind, stock, colour, have)
