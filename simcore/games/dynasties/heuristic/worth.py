"""What ships, placements and effects are worth to the seat to move."""

from simcore.games.dynasties.heuristic.appraisal import card_worth, draw_worth, spare_pink
from simcore.games.dynasties.heuristic.goals import founding_goal, piece_goals, wedding_goals
from simcore.games.dynasties.heuristic.goods import spending
from simcore.games.dynasties.heuristic.memory import NEVER, Memory
from simcore.games.dynasties.rules import tasks, terms
from simcore.games.dynasties.rules.counting import countries_of
from simcore.games.dynasties.rules.legal import arms_on_offer, can_do, cradles_of, singles_of, surcharge_of
from simcore.games.dynasties.rules.rulebook import PairRule, RewardRule, Rules
from simcore.games.dynasties.rules.state import State, total
from simcore.games.dynasties.rules.terms import CHOOSER, COLOURS, COUNTRIES, FREE, NOBODY, PRINCE, PRINCESS, SPLITTER
from simcore.kernel.bits import has, how_many, lowest
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.records import Floats, Ints

ALIKE = 0.8  # a second good of one colour, as a share of the first


@inlined
def best_of(worths: Floats, members: int) -> float:
    best = 0.0
    while members:
        best = max(best, worths[lowest(members)])
        members &= members - 1
    return best


@inlined
def countries_for(state: State, seat: int, reward: RewardRule) -> int:
    """Where a reward could put a coat of arms or a child."""
    if reward.effect == terms.ARMS:
        return arms_on_offer(state) & reward.countries
    return countries_of(state, cradles_of(state, state.players[seat])) if reward.effect == terms.CHILD else 0


@inlined
def _cargo_worth(memory: Memory, goods: Ints) -> tuple[float, float, float]:
    """The best good, the second best, and all the others."""
    best, second, whole = 0.0, 0.0, 0.0
    for colour in range(COLOURS):
        first = memory.stock.next_good[colour] * min(goods[colour], 1)
        further = ALIKE * first * max(goods[colour] - 1, 0)
        whole += first + further
        best, second = max(best, first), max(second, min(best, first), min(further, ALIKE * first))
    return best, second, whole - best - second


@compiled
def ship_worth(state: State, rules: Rules, memory: Memory, number: int) -> float:
    ship, weights = state.ships[number], memory.weights
    best, second, rest = _cargo_worth(memory, ship.goods)
    if ship.waiting == state.to_move:
        # The figure that waits would have had its goods anyway; this only brings them sooner.
        return (1.0 - weights.chooser_best) * (best + second) - weights.chooser_rest * rest
    if ship.waiting != NOBODY:
        return weights.splitter_best * (best + second) + weights.splitter_rest * rest
    joined = memory.rival_turns - memory.turns + memory.turns_now  # roughly, each rival's turns left in this round
    joined = max(joined, 0.0) / (max(joined, 0.0) + 0.7)
    worth = joined * (weights.chooser_best * (best + second) + weights.chooser_rest * rest)
    late = 1.0 - weights.late_goods * (1.0 if state.round_number == rules.rounds else 0.3)
    return worth + (1.0 - joined) * late * (best + second) * rules.waiting_goods / 2


@compiled
def trade_worth(state: State, rules: Rules, memory: Memory, trades: int) -> float:
    best, second = 0.0, 0.0
    for number in range(rules.ships):
        worth = ship_worth(state, rules, memory, number)
        best, second = max(best, worth), max(second, min(best, worth))
    return best + ALIKE * second * (trades - 1)


@compiled
def side_worth(rules: Rules, memory: Memory, side: int, surcharge: int) -> float:
    """The best field on one side, after paying for it."""
    best = NEVER
    for cost in range(rules.dearest_field + 1):
        if memory.best_field[side, cost] > best:
            price = 0.0 if surcharge == FREE else spending(rules, memory, side, cost + surcharge)
            best = max(best, memory.best_field[side, cost] - price)
    return best


@compiled
def founding_worth(state: State, rules: Rules, memory: Memory, city: int, side: int, country: int) -> float:
    rule, price = rules.cities[city], spending(rules, memory, side, rules.cities[city].cost[side])
    worth = memory.weights.placing + memory.weights.founding + memory.presence[country] - price
    worth += memory.crown[country] if rule.symbol == terms.CROWN else memory.symbol[country, rule.symbol]
    cards = state.players[state.to_move].scoring_cards & -(1 << rules.green_count)  # the yellow ones
    cards &= ~(rules.counting[terms.HELD_GOODS] | rules.counting[terms.MARRIED])
    while cards:
        worth += founding_goal(state, rules, memory, rules.scoring_cards[lowest(cards)], city, side, country)
        cards &= cards - 1
    return worth + memory.courting[CHOOSER if side == rule.large_side else SPLITTER, rule.cost[1 - side]]


@compiled
def best_founding(state: State, rules: Rules, memory: Memory, city: int, side: int) -> float:
    best = NEVER
    for country in range(COUNTRIES):
        best = max(best, founding_worth(state, rules, memory, city, side, country))
    return best


@compiled
def neutral_worth(state: State, rules: Rules, memory: Memory, city: int) -> float:
    """Marrying a single to a neutral figure, without the dice: it gives up whatever staying single promised."""
    rule = rules.cities[city]
    side = PRINCE if state.occupant[city, PRINCE] == state.to_move else PRINCESS
    worth = wedding_goals(state, rules, memory, city) + memory.weights.neutral_marriage
    if state.round_number == rules.singles_leave_round and spare_pink(state, rules) >= 0:
        worth -= memory.unwed - memory.weights.unwed  # the singles that there are can all be kept
    return worth - memory.courting[CHOOSER if side == rule.large_side else SPLITTER, rule.cost[1 - side]]


@compiled
def upgrader_worth(state: State, rules: Rules, memory: Memory, country: int) -> float:
    share = memory.weights.upgrader * memory.far
    points = share * rules.upgrader_points * memory.placed[country] + share * memory.raised[country]
    return points + piece_goals(state, rules, memory, terms.UPGRADERS, 1 << country, 1)


@compiled
def die_worth(state: State, rules: Rules, memory: Memory, seat: int, reward: RewardRule, presence: Floats) -> float:
    """An effect that a die can show, to any seat. For a rival it reads only what lies open."""
    effect, amount, player = reward.effect, reward.amount, state.players[seat]
    if effect == terms.POINTS:
        return float(amount)
    if effect == terms.ACTION_CARDS:
        return amount * card_worth(state, rules, memory, seat)
    if effect == terms.SCORING_CARDS:
        return draw_worth(state, rules, memory, seat, amount)
    if effect in (terms.ARMS, terms.CHILD):
        countries = countries_for(state, seat, reward)
        if effect == terms.ARMS:
            counted = terms.COATS_OF_ARMS
            worth = amount * memory.weights.arms * rules.arms_presence * best_of(presence, countries)
        else:
            counted, amount = terms.CHILDREN, min(amount, how_many(cradles_of(state, player)))
            worth = memory.weights.child * amount * best_of(presence, countries)
        return worth + piece_goals(state, rules, memory, counted, countries, amount) if seat == state.to_move else worth
    if effect == terms.NOTHING:
        return 0.0
    if seat != state.to_move:
        spent = player.passed and state.round_number == rules.rounds
        goods = amount * (1.0 if effect == terms.GOODS else 0.5 * rules.ship_goods)
        return goods * (0.1 if spent else memory.mean_good)
    if effect == terms.TRADES:
        return trade_worth(state, rules, memory, amount) if player.supply else 0.0
    worth = 0.0
    for colour in range(COLOURS):
        worth += memory.stock.next_good[colour] * state.bag[colour]
    return memory.weights.bag_good * worth / max(total(state.bag), 1) * min(amount, total(state.bag))


@compiled
def effect_worth(state: State, rules: Rules, memory: Memory, reward: RewardRule) -> float:
    seat, weights, effect, amount, worth = state.to_move, memory.weights, reward.effect, reward.amount, 0.0
    if effect < terms.DIE_EFFECTS:
        worth = die_worth(state, rules, memory, seat, reward, memory.presence)
    elif effect <= terms.PLACE_DEARER:
        surcharge = surcharge_of(rules, effect)
        prince, princess = side_worth(rules, memory, PRINCE, surcharge), side_worth(rules, memory, PRINCESS, surcharge)
        worth = max(prince + weights.extra_placement, princess + weights.extra_placement, 0.0)
        if amount > 1 and min(prince, princess) > 0:
            worth += weights.second_placement * min(prince, princess)
    elif effect == terms.SHIP_GOODS:
        for number in range(rules.ships):
            best, second, _ = _cargo_worth(memory, state.ships[number].goods)
            worth += weights.ship_goods * (best + second * (amount - 1))
    elif effect == terms.BLUE_FIELD:
        worth = weights.blue_field if state.stage <= tasks.BONUSES else 0.0
    elif effect == terms.TAX:
        for other in range(rules.players):
            goods = state.players[other].goods
            if other != seat and total(goods) >= amount:
                worth += weights.tax * (total(goods) // amount) * _cargo_worth(memory, goods)[0]
    elif effect == terms.DOWRY:
        worth = amount * weights.own_dice * memory.die
    elif effect == terms.UPGRADER:
        for country in range(COUNTRIES):
            if has(state.upgraders_left, country):
                worth = max(worth, upgrader_worth(state, rules, memory, country))
    else:
        founding, worth = effect == terms.FOUND_CITY, NEVER
        cities = state.unfounded if founding else singles_of(state, state.players[seat])
        while cities:
            city = lowest(cities)
            cities &= cities - 1
            if founding:
                for side in (PRINCE, PRINCESS):
                    worth = max(worth, best_founding(state, rules, memory, city, side))
            else:
                worth = max(worth, neutral_worth(state, rules, memory, city) + amount * weights.own_dice * memory.die)
    return worth


@compiled
def face_worth(state: State, rules: Rules, memory: Memory, seat: int, face: PairRule, presence: Floats) -> float:
    worth = die_worth(state, rules, memory, seat, face.first, presence)
    if face.second.effect != terms.NOTHING:
        worth += die_worth(state, rules, memory, seat, face.second, presence)
    return worth


@compiled
def tile_worth(state: State, rules: Rules, memory: Memory, tile: PairRule) -> float:
    """A tile that can be used. Of two rewards, one may lapse."""
    if tile.second.effect == terms.NOTHING:
        return effect_worth(state, rules, memory, tile.first)
    seat, pink, worth = state.to_move, state.players[state.to_move].goods[terms.PINK], 0.0
    if can_do(state, rules, seat, tile.first, pink):
        worth += effect_worth(state, rules, memory, tile.first)
    if can_do(state, rules, seat, tile.second, pink):
        worth += effect_worth(state, rules, memory, tile.second)
    return worth


@inlined
def personality_worth(state: State, rules: Rules, memory: Memory, field: int) -> float:
    price = spending(rules, memory, terms.BLUE, rules.personality_costs[field])
    return effect_worth(state, rules, memory, rules.personalities[state.personality_on[field]]) - price
