"""What goods are worth: less for each one more, and only as far as cards are left to spend them with."""

from simcore.games.dynasties.heuristic.goals import lead_chance
from simcore.games.dynasties.heuristic.memory import MAX_PRICE, NEVER, Memory, Stock, either
from simcore.games.dynasties.rules import tasks, terms
from simcore.games.dynasties.rules.counting import needed
from simcore.games.dynasties.rules.legal import cards_that_place, singles_of
from simcore.games.dynasties.rules.rulebook import Rules
from simcore.games.dynasties.rules.state import State, total
from simcore.games.dynasties.rules.supply import jokers_in
from simcore.games.dynasties.rules.terms import BLACK, COLOURS, GOLD, MAX_COST, PINK, WHITE
from simcore.kernel.bits import has, how_many, lowest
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
def _with_goals(rules: Rules, memory: Memory, colour: int, count: int, worth: float) -> float:
    if memory.most_goods[colour] != 0.0:
        worth += memory.most_goods[colour] * lead_chance(count - memory.rival_goods[colour], memory.turns_now)
    if memory.goods_cards:
        worth += memory.weights.goods_goal * _goods_goals(rules, memory, colour, count)
    return worth


@inlined
def holding(rules: Rules, memory: Memory, colour: int, count: int) -> float:
    """The worth to the bot of having `count` goods of a colour."""
    worth = plain_worth(memory, memory.stock, colour, count)
    if has(memory.counted_colours, colour):
        worth = _with_goals(rules, memory, colour, count, worth)
    if colour == PINK:
        worth += memory.weights.keeping_pink * min(count, memory.kept_pink)
    return worth


@inlined
def _reaching(rules: Rules, memory: Memory, side: int, count: int) -> float:
    """How much better the best affordable field on a side becomes with more goods."""
    budget, reach = memory.budget[side], memory.reach[side]
    return memory.placeable[side] * (reach[min(budget + count, rules.dearest_field)] - reach[budget])


@inlined
def gaining(rules: Rules, memory: Memory, colour: int, count: int) -> float:
    """The worth of `count` more goods of a colour, with the fields that they bring within reach."""
    have = memory.stock.goods[colour]
    worth = holding(rules, memory, colour, have + count) - memory.stock.held[colour]
    if colour <= WHITE:
        worth += _reaching(rules, memory, colour, count)
    elif colour == PINK:
        jokers = jokers_in(rules, have + count) - jokers_in(rules, have)
        worth += memory.weights.joker_reach * max(
            _reaching(rules, memory, BLACK, jokers), _reaching(rules, memory, WHITE, jokers)
        )
    elif colour == GOLD:
        worth += memory.gold_reach
    return worth


@inlined
def losing(rules: Rules, memory: Memory, colour: int, count: int) -> float:
    """What is lost with so many goods of a colour."""
    return memory.stock.held[colour] - holding(rules, memory, colour, memory.stock.goods[colour] - count)


@inlined
def spending(rules: Rules, memory: Memory, colour: int, price: int) -> float:
    """What is lost by paying a price with as few jokers as possible, or -NEVER if it is too high."""
    plain = min(price, memory.stock.goods[colour])
    jokers = min(price - plain, memory.jokers + 1)
    return losing(rules, memory, colour, plain * min(memory.jokers + 1 - jokers, 1)) + memory.joker_loss[jokers]


@compiled
def _note_rival_goods(state: State, rules: Rules, memory: Memory) -> None:
    """What it takes to fulfil the cards that count goods."""
    for colour in range(COLOURS):
        memory.rival_goods[colour] = 1
    for rival in range(rules.players - 1):
        goods = state.players[rival + (rival >= state.to_move)].goods
        for colour in range(COLOURS):
            memory.rival_goods[colour] = max(memory.rival_goods[colour], goods[colour])
    cards = memory.goods_cards
    while cards:
        memory.goods_needed[lowest(cards)] = needed(state, rules, rules.scoring_cards[lowest(cards)], state.to_move)
        cards &= cards - 1


@compiled
def take_stock(state: State, rules: Rules, memory: Memory) -> None:
    player, stock, with_action = state.players[state.to_move], memory.stock, rules.with_action
    hand = player.hand * (1 - player.passed * (state.round_number == rules.rounds))
    cards = how_many(hand)
    # While an action is being chosen, one of the cards is about to go.
    staying = (max(cards, 1) - (cards > 0) * (state.decision <= tasks.CARD)) / max(cards, 1)
    later = 0.02 + memory.weights.later_cards * memory.foresight * max(0.0, memory.turns - staying * cards)
    places, gold = hand & cards_that_place(state, rules, player), 0
    for budget in range(rules.dearest_special):  # this adds up their prices
        gold += how_many(places & ~rules.payable[budget, terms.GOLD_PLACE])
    gold_uses = 0.5 * how_many(hand & with_action[terms.GOLD_PERSONALITY]) + gold
    uses = (
        memory.room[BLACK] * (how_many(hand & with_action[BLACK]) * staying + later),
        memory.room[WHITE] * (how_many(hand & with_action[WHITE]) * staying + later),
        gold_uses * staying + 0.5 * (memory.room[BLACK] + memory.room[WHITE]) * later,
        how_many(hand & with_action[terms.PERSONALITY]) * staying + later,
        0.5 * cards * staying + later,
    )
    for colour in range(COLOURS):
        stock.goods[colour] = player.goods[colour]
        stock.appetite[colour] = 0.01 + abs(memory.weights.appetite[colour] * uses[colour])
    if memory.counted_colours:
        _note_rival_goods(state, rules, memory)
    leaving = state.round_number == rules.singles_leave_round and state.stage < tasks.SINGLES
    memory.kept_pink = how_many(singles_of(state, player)) * rules.single_keep_cost if leaving else 0
    for colour in range(COLOURS):
        stock.held[colour] = holding(rules, memory, colour, stock.goods[colour])


@compiled
def price_jokers(rules: Rules, memory: Memory) -> None:
    memory.jokers = min(jokers_in(rules, memory.stock.goods[PINK]), MAX_PRICE)
    for jokers in range(1, memory.jokers + 1):
        memory.joker_loss[jokers] = losing(rules, memory, PINK, jokers * rules.joker_price)
    memory.joker_loss[memory.jokers + 1] = -NEVER


@inlined
def best_field_in(state: State, memory: Memory, cities: int, share: float) -> float:
    """A share of the worth of the best open field in some cities, or nothing."""
    best, held = 0.0, state.players[state.to_move].cities
    while cities:
        city = lowest(cities)
        cities &= cities - 1
        for side in range(2):
            best = max(best, share * memory.field[city, side] * ((state.vacant[side] & ~held) >> city & 1))
    return best


@compiled
def price_goods(state: State, rules: Rules, memory: Memory) -> None:
    player, goods = state.players[state.to_move], memory.stock.goods
    hand = player.hand * (1 - player.passed * (state.stage < tasks.BONUSES)) * (memory.turns >= 1)
    later = memory.weights.later_reach * memory.foresight if state.round_number < rules.rounds else 0.0
    for side in range(2):
        memory.budget[side] = min(goods[side] + jokers_in(rules, goods[PINK]), rules.dearest_field)
        memory.placeable[side] = either(min(hand & rules.with_action[side], 1), 1.0, later)
    # The gold placements that one more gold good would pay for.
    payable, one_more = rules.payable[min(goods[GOLD], MAX_COST)], rules.payable[min(goods[GOLD] + 1, MAX_COST)]
    places = hand & one_more[terms.GOLD_PLACE] & ~payable[terms.GOLD_PLACE] & cards_that_place(state, rules, player)
    memory.gold_reach = 0.0
    while places:
        reach = best_field_in(state, memory, rules.specials[lowest(places)].cities, memory.weights.gold_reach)
        memory.gold_reach = max(memory.gold_reach, reach)
        places &= places - 1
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
