"""What goods are worth: less for each one more, and only as far as cards are left to spend them with."""

from simcore.games.dynasties.heuristic.goals import lead_chance
from simcore.games.dynasties.heuristic.memory import NEVER, Memory, Stock
from simcore.games.dynasties.rules import tasks, terms
from simcore.games.dynasties.rules.counting import needed
from simcore.games.dynasties.rules.legal import singles_of
from simcore.games.dynasties.rules.rulebook import Rules
from simcore.games.dynasties.rules.state import State, total
from simcore.games.dynasties.rules.terms import BLACK, BLUE, COLOURS, GOLD, PINK, WHITE
from simcore.kernel.bits import how_many, lowest
from simcore.kernel.compiler import compiled, inlined

TIE_BREAK = 0.01
RIVAL_USES = 0.45  # the share of a rival's hidden cards that is taken to suit any one colour


@inlined
def plain_worth(memory: Memory, stock: Stock, colour: int, count: int) -> float:
    appetite = stock.appetite[colour]
    return count * (memory.weights.good[colour] * appetite / (count + appetite) + TIE_BREAK)


@compiled
def _goods_goals(rules: Rules, memory: Memory, colour: int, count: int) -> float:
    """What `goods_cards` should pay with so many goods of a colour."""
    cards, goods, points = memory.goods_cards, memory.stock.goods, 0.0
    while cards:
        card, least = rules.scoring_cards[lowest(cards)], memory.goods_needed[lowest(cards)]
        cards &= cards - 1
        if card.colour in (colour, terms.ANY):
            have = count if card.colour == colour else count + total(goods) - goods[colour]
            times = have / least if card.goal == terms.FOR_EACH else lead_chance(have - least, memory.turns_now)
            points += times * card.points[memory.planned_round]
    return points


@compiled
def holding(rules: Rules, memory: Memory, colour: int, count: int) -> float:
    """The worth to the bot of having `count` goods of a colour."""
    worth = plain_worth(memory, memory.stock, colour, count)
    if memory.most_goods[colour] != 0.0:
        worth += memory.most_goods[colour] * lead_chance(count - memory.rival_goods[colour], memory.turns_now)
    if memory.goods_cards:
        worth += memory.weights.goods_goal * _goods_goals(rules, memory, colour, count)
    if colour == PINK:
        worth += memory.weights.keeping_pink * min(count, memory.kept_pink)
    return worth


@inlined
def _reaching(rules: Rules, memory: Memory, side: int, count: int) -> float:
    """How much better the best affordable field on a side becomes with more goods."""
    budget, reach = memory.budget[side], memory.reach[side]
    return memory.placeable[side] * (reach[min(budget + count, rules.dearest_field)] - reach[budget])


@compiled
def gaining(rules: Rules, memory: Memory, colour: int, count: int) -> float:
    """The worth of `count` more goods of a colour, with the fields that they bring within reach."""
    have = memory.stock.goods[colour]
    worth = holding(rules, memory, colour, have + count) - holding(rules, memory, colour, have)
    if colour <= WHITE:
        worth += _reaching(rules, memory, colour, count)
    elif colour == PINK:
        jokers = (have + count) // rules.joker_price - have // rules.joker_price
        if jokers:
            worth += memory.weights.joker_reach * max(
                _reaching(rules, memory, BLACK, jokers), _reaching(rules, memory, WHITE, jokers)
            )
    elif colour == GOLD:
        worth += memory.gold_reach
    return worth


@compiled
def paying(rules: Rules, memory: Memory, colour: int, price: int, jokers: int) -> float:
    """What is lost by paying a price with so many jokers."""
    have, pink = memory.stock.goods[colour], memory.stock.goods[PINK]
    loss = holding(rules, memory, colour, have) - holding(rules, memory, colour, have - price + jokers)
    if jokers:
        loss += holding(rules, memory, PINK, pink) - holding(rules, memory, PINK, pink - jokers * rules.joker_price)
    return loss


@compiled
def spending(rules: Rules, memory: Memory, colour: int, price: int) -> float:
    """What is lost by paying a price with as few jokers as possible."""
    if price == 0:
        return 0.0
    jokers = max(0, price - memory.stock.goods[colour])
    if jokers * rules.joker_price > memory.stock.goods[PINK]:
        return -NEVER
    return paying(rules, memory, colour, price, jokers)


@compiled
def take_stock(state: State, rules: Rules, memory: Memory) -> None:
    seat, player, stock = state.to_move, state.players[state.to_move], memory.stock
    hand = 0 if player.passed and state.round_number == rules.rounds else player.hand
    cards = how_many(hand)
    # While an action is being chosen, one of the cards is about to go.
    staying = (cards - 1) / cards if cards and state.decision <= tasks.CARD else 1.0
    later = 0.02 + memory.weights.later_cards * memory.foresight * max(0.0, memory.turns - staying * cards)
    vacant = (state.vacant[BLACK] | state.vacant[WHITE]) & ~player.cities
    gold_uses = 0.5 * how_many(hand & rules.with_action[terms.GOLD_PERSONALITY])
    places = hand & rules.with_action[terms.GOLD_PLACE]
    while places:
        specials = rules.specials[lowest(places)]
        gold_uses += specials.gold[terms.GOLD_PLACE] * min(1, vacant & specials.cities)
        places &= places - 1
    for colour in range(COLOURS):
        room = memory.room[colour] if colour <= WHITE else 0.5 * (memory.room[BLACK] + memory.room[WHITE])
        if colour <= WHITE:
            uses = room * (how_many(hand & rules.with_action[colour]) * staying + later)
        elif colour == GOLD:
            uses = gold_uses * staying + room * later
        elif colour == BLUE:
            uses = how_many(hand & rules.with_action[terms.PERSONALITY]) * staying + later
        else:
            uses = 0.5 * cards * staying + later
        stock.goods[colour] = player.goods[colour]
        stock.appetite[colour] = 0.01 + abs(memory.weights.appetite[colour] * uses)
        if memory.most_goods[colour] != 0.0:
            memory.rival_goods[colour] = 1
            for other in range(rules.players):
                if other != seat:
                    memory.rival_goods[colour] = max(memory.rival_goods[colour], state.players[other].goods[colour])
    counting = memory.goods_cards
    while counting:
        memory.goods_needed[lowest(counting)] = needed(state, rules, rules.scoring_cards[lowest(counting)], seat)
        counting &= counting - 1
    leaving = state.round_number == rules.singles_leave_round and state.stage < tasks.SINGLES
    memory.kept_pink = how_many(singles_of(state, player)) * rules.single_keep_cost if leaving else 0


@compiled
def price_goods(state: State, rules: Rules, memory: Memory) -> None:
    player, goods = state.players[state.to_move], memory.stock.goods
    hand = 0 if player.passed and state.stage < tasks.BONUSES else player.hand
    for side in (BLACK, WHITE):
        memory.budget[side] = min(goods[side] + goods[PINK] // rules.joker_price, rules.dearest_field)
        later = memory.weights.later_reach * memory.foresight if state.round_number < rules.rounds else 0.0
        memory.placeable[side] = 1.0 if hand & rules.with_action[side] and memory.turns >= 1 else later
    memory.gold_reach, places = 0.0, hand & rules.with_action[terms.GOLD_PLACE] if memory.turns >= 1 else 0
    while places:
        specials = rules.specials[lowest(places)]
        places &= places - 1
        for side in (BLACK, WHITE):
            cities = specials.cities & state.vacant[side] & ~player.cities
            while cities and specials.gold[terms.GOLD_PLACE] == goods[GOLD] + 1:
                reach = memory.weights.gold_reach * memory.field[lowest(cities), side]
                memory.gold_reach = max(memory.gold_reach, reach)
                cities &= cities - 1
    for colour in range(COLOURS):
        memory.stock.next_good[colour] = gaining(rules, memory, colour, 1)


@compiled
def guess_stock(state: State, rules: Rules, memory: Memory, rival: int) -> None:
    """A rival's wishes, from their goods and the number of their cards."""
    player, stock = state.players[rival], memory.rival_stock
    rounds_left = rules.rounds - state.round_number
    cards = 0 if player.passed and rounds_left == 0 else how_many(player.hand)
    uses = RIVAL_USES * cards + memory.weights.later_cards * (rounds_left * rules.round_cards + 0.4)
    for colour in range(BLACK, COLOURS):
        stock.goods[colour] = player.goods[colour]
        stock.appetite[colour] = 0.01 + abs(
            memory.weights.appetite[colour] * uses * (memory.room[colour] if colour <= WHITE else 1.0)
        )


@compiled
def rival_gaining(memory: Memory, colour: int, count: int) -> float:
    stock = memory.rival_stock
    have = stock.goods[colour]
    return plain_worth(memory, stock, colour, have + count) - plain_worth(memory, stock, colour, have)
