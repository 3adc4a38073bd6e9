"""What a seat may see, for the networks: see `bots.features`. Rivals' cards and tiles count only by their number."""

from typing import Annotated

from simcore.bots.features import Count, Flag, Members, Scale
from simcore.games.dynasties.rules import tasks, terms
from simcore.games.dynasties.rules.decisions import die_showing
from simcore.games.dynasties.rules.legal import singles_of, within_means
from simcore.games.dynasties.rules.rulebook import PairRule, RewardRule, Rules
from simcore.games.dynasties.rules.scoring import card_points, crown_points, majority_points
from simcore.games.dynasties.rules.state import Player, State, Task, total
from simcore.games.dynasties.rules.tasks import GROUPS, SMALLER, YES
from simcore.games.dynasties.rules.terms import COLOURS, COUNTRIES, CROWN, DICE, FREE, GOLD, NOBODY, PASS, PINK
from simcore.kernel.bits import has, how_many, lowest
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.protocol import MAX_SEATS
from simcore.kernel.records import Ints

EFFECTS = terms.NEUTRAL_MARRIAGE + 1
SECRET_CARD, FIGURE, GOOD, TURN = 3.0, 2.0, 0.7, 2.5  # about what each comes to, in points
CLOSE = 2  # leads in a country beyond this are alike


class Holdings:
    """What is open to all."""

    goods: Annotated[Ints, COLOURS, Count(6)]
    supply: Annotated[int, Count(4)]
    action_cards: Annotated[int, Count(7)]
    scoring_cards: Annotated[int, Count(4)]
    books: Annotated[int, Count(2)]
    singles: Annotated[int, Count(5)]
    married: Annotated[int, Count(9)]
    upgraders: Annotated[int, Count(2)]
    majorities: Annotated[int, Count(48, step=6)]
    passed: Flag
    passed_behind: Annotated[int, Count(3)]
    blue_field: Flag
    forecast: int


class Rival:
    holdings: Holdings
    ahead: Annotated[int, Count(30, -30, 5)]
    turns: Annotated[int, Count(4)]  # that it may still take this round
    can_place: Annotated[Ints, 2, Count(4)]  # its budget by side, if it still plays


class Country:
    """The countries are summed, like the rivals and the ships."""

    lead: Annotated[int, Count(3, -4)]
    lead_over_second: Annotated[int, Count(2, -3)]
    rich_lead: Annotated[int, Count(3, -4)]  # where first place pays more than in most countries
    raised_lead: Annotated[int, Count(3, -4)]  # where the seat has the upgrader
    crown_open: Annotated[int, Count(6, 2)]


class Ship:
    goods: Annotated[Ints, COLOURS, Count(3)]
    own_waits: Flag
    rival_waits: Flag


class View:
    own: Holdings
    actions: Annotated[Ints, PASS, Count(3)]  # cards in hand that show each
    gold_fields: Annotated[int, Count(3)]  # cards in hand whose city is open
    gold_weddings: Annotated[int, Count(2)]
    scoring_cards: Annotated[int, Members("scoring_card")]
    card_points: Annotated[int, Count(24, step=3)]
    wanted_cities: Annotated[int, Count(4)]  # open ones that a green card in hand names
    book_effects: Annotated[Ints, terms.PLACE + 1, Count(1)]
    crowns: Annotated[int, Count(4)]
    lead: Annotated[int, Count(40, -40, 4)]
    last_lead: Annotated[int, Count(12, -12, 2)]  # in the last round
    seat: Annotated[int, Count(4)]  # counted from the round's starter

    players: Annotated[int, Count(5, 3)]
    round_number: Annotated[int, Count(3, 1)]
    rounds_left: Annotated[int, Count(2)]
    last_turns: Annotated[int, Count(6)]  # cards in hand in the last round
    stage: Annotated[int, Count(tasks.CARDS)]
    open_fields: Annotated[Ints, 2, Count(18, step=2)]
    within_means: Annotated[Ints, 2, Count(6)]
    weddings: Annotated[Ints, 2, Count(4)]  # that the seat can pay for
    personalities: Annotated[Ints, 3, Members("personality")]  # on blue fields, on those of 1 at most, on gold ones
    used_bonuses: Annotated[int, Members("bonus_action")]
    pass_slots: Annotated[Ints, 3, Count(1)]
    upgraders_left: Annotated[int, Count(4)]
    neutrals_left: Annotated[int, Count(2)]

    decision: Annotated[int, Members("decision")]
    action: Annotated[int, Members("action")]  # for which a card is chosen
    amount: Annotated[int, Count(3)]
    partner_ahead: Annotated[int, Count(20, -20, 10)]  # in a split
    partner_goods: Annotated[Ints, COLOURS, Count(4)]
    countries: Annotated[list[Country], COUNTRIES]
    ships: Annotated[list[Ship], terms.MAX_SHIPS]
    rivals: Annotated[list[Rival], MAX_SEATS - 1]

    wanted: int
    standings: Annotated[Ints, MAX_SEATS]  # each seat's presence and upgraders, when the majorities were worked out
    forecasts: Annotated[Ints, MAX_SEATS]
    leads: Annotated[Ints, (COUNTRIES, 2)]


class MoveView:
    goods: Annotated[Ints, COLOURS, Scale(2)]  # gained, or below 0 paid
    scarce_goods: Annotated[int, Scale(2)]  # of those, the ones that are a colour's first or second
    partner_scarce: Annotated[int, Scale(2)]
    effects: Annotated[Ints, EFFECTS, Scale(2)]
    points: Annotated[int, Scale(5)]
    card_points: Annotated[int, Scale(5)]  # more on the scoring cards in hand
    crown_points: Annotated[int, Scale(5)]
    majority_points: Annotated[int, Scale(8)]  # as things stand
    by_lead: Annotated[Ints, 2 * CLOSE + 2, Scale(12)]  # the country's first prize, by the seat's lead there
    by_second_lead: Annotated[Ints, 3, Scale(6)]
    symbol: Annotated[Ints, len(terms.SYMBOL_NAMES)]
    large: int
    marries: int
    marries_large: int
    partner_ahead: Annotated[int, Scale(20)]
    other_cost: Annotated[int, Scale(3)]  # of a single's other field
    suitors: Annotated[int, Scale(2)]  # rivals who could pay for that
    wanted: int
    card_actions: Annotated[Ints, PASS]  # on the card that is given up
    gold_open: int
    gold_wedding: int
    own_ship: int
    joins: int
    pass_place: Annotated[int, Scale(2)]
    green: int
    printed_points: Annotated[int, Scale(8)]
    uneven: Annotated[int, Scale(3)]  # how many goods the larger group has more


@inlined
def is_routine(state: State, moves: Ints, count: int) -> bool:
    """The order of dice that are all used."""
    return state.decision == tasks.USE_DIE and state.tasks[state.depth - 1].amount == count


@inlined
def _open_to(state: State, player: Player) -> int:
    return (state.vacant[0] | state.vacant[1]) & ~player.cities


@inlined
def _courted(state: State, player: Player) -> int:
    return (state.vacant[0] ^ state.vacant[1]) & ~player.cities


@compiled
def _held_points(state: State, rules: Rules, seat: int) -> int:
    points, cards = 0, state.players[seat].scoring_cards
    while cards:
        points += card_points(state, rules, seat, rules.scoring_cards[lowest(cards)])
        cards &= cards - 1
    return points


@inlined
def _standings_moved(state: State, rules: Rules, view: View) -> bool:
    moved = False
    for seat in range(rules.players):
        standing = state.players[seat].upgraders
        for country in range(COUNTRIES):
            standing = standing << 12 | state.players[seat].presence[country]
        moved |= standing != view.standings[seat]
        view.standings[seat] = standing
    return moved


@compiled
def _see_holdings(state: State, rules: Rules, seat: int, seen: Holdings, moved: bool) -> None:
    player, presence = state.players[seat], 0
    for colour in range(COLOURS):
        seen.goods[colour] = player.goods[colour]
    seen.supply, seen.action_cards = player.supply, how_many(player.hand)
    seen.scoring_cards, seen.books = how_many(player.scoring_cards), how_many(player.books)
    seen.singles, seen.married = how_many(singles_of(state, player)), how_many(player.cities & state.married)
    seen.upgraders, seen.passed, seen.blue_field = how_many(player.upgraders), player.passed, state.blue_field == seat
    seen.passed_behind = how_many(state.pass_slots & ((1 << player.pass_slot) - 1)) if player.passed else 0
    for country in range(COUNTRIES):
        presence += player.presence[country]
    if moved:
        seen.majorities = 0
        for country in range(COUNTRIES):
            place, extra = majority_points(state, rules, seat, country)
            seen.majorities += place + extra
    # Early on, figures say more of the final majorities than today's places do.
    settled = 1 - state.rounds_left / rules.rounds
    ended = state.rounds_left == 0 and player.passed
    turns = 0.0 if ended else TURN * seen.action_cards + GOOD * total(player.goods)
    hoped = (
        settled * seen.majorities + (1 - settled) * FIGURE * presence + turns + SECRET_CARD * seen.books * (not ended)
    )
    seen.forecast = player.score + crown_points(state, rules, player.cities) + rules.seat_handicap[seat] + int(hoped)


@compiled
def _see_countries(state: State, rules: Rules, view: View) -> None:
    player, prizes = state.players[state.to_move], 0
    for country in range(COUNTRIES):
        prizes += rules.country_tiles[state.country_tile[country]].first
    view.crowns = 0
    for country in range(COUNTRIES):
        most, second, seen = 0, 0, view.countries[country]
        for seat in range(rules.players):
            there = state.players[seat].presence[country] if seat != state.to_move else 0
            most, second = max(most, there), max(second, min(most, there))
        tile, crowns = (
            rules.country_tiles[state.country_tile[country]],
            state.in_country[country] & rules.with_symbol[CROWN],
        )
        seen.lead = view.leads[country, 0] = player.presence[country] - most
        seen.lead_over_second = view.leads[country, 1] = player.presence[country] - second
        seen.rich_lead = seen.lead if tile.first * COUNTRIES > prizes else -4
        seen.raised_lead = seen.lead if has(player.upgraders, country) else -4
        seen.crown_open = tile.crown if crowns & player.cities == 0 and crowns & _open_to(state, player) else 0
        view.crowns += crowns & player.cities != 0


@compiled
def _see_hand(state: State, rules: Rules, view: View) -> None:
    player = state.players[state.to_move]
    for action in range(PASS):
        view.actions[action] = how_many(player.hand & rules.with_action[action])
    view.gold_fields = view.gold_weddings = view.wanted = 0
    cards = player.hand & rules.with_action[terms.GOLD_PLACE]
    while cards:
        view.gold_fields += rules.specials[lowest(cards)].cities & _open_to(state, player) != 0
        view.gold_weddings += rules.specials[lowest(cards)].cities & _courted(state, player) != 0
        cards &= cards - 1
    cards = player.scoring_cards & ((1 << rules.green_count) - 1)
    while cards:
        view.wanted |= rules.scoring_cards[lowest(cards)].cities & _open_to(state, player)
        cards &= cards - 1
    view.scoring_cards, view.wanted_cities = player.scoring_cards, how_many(view.wanted)
    view.card_points = _held_points(state, rules, state.to_move)
    for effect in range(len(view.book_effects)):
        view.book_effects[effect] = 0
    tiles = player.books
    while tiles:
        view.book_effects[min(rules.book_tiles[lowest(tiles)].first.effect, terms.PLACE)] = 1
        tiles &= tiles - 1


@compiled
def _see_table(state: State, rules: Rules, view: View) -> None:
    player = state.players[state.to_move]
    view.players, view.round_number, view.rounds_left = rules.players, state.round_number, state.rounds_left
    view.stage, view.seat = state.stage, (state.to_move - state.starter) % rules.players
    view.last_turns = 0 if state.rounds_left else view.own.action_cards
    for side in range(2):
        fields = state.vacant[side] & within_means(rules, player, side, 0, player.goods[PINK])
        view.open_fields[side], view.within_means[side] = how_many(state.vacant[side]), how_many(fields)
        view.weddings[side] = how_many(fields & _courted(state, player))
    view.personalities[0] = view.personalities[1] = view.personalities[2] = 0
    for field in range(rules.personality_fields):
        personality = 0 if has(state.used_fields, field) else 1 << state.personality_on[field]
        view.personalities[0 if field < rules.blue_fields else 2] |= personality
        view.personalities[1] |= personality if field < rules.blue_fields and rules.personality_costs[field] <= 1 else 0
    for slot in range(3):
        view.pass_slots[slot] = has(state.pass_slots, slot)
    view.used_bonuses, view.neutrals_left = state.used_bonuses, state.neutrals_left
    view.upgraders_left = how_many(state.upgraders_left)
    for number in range(rules.ships):
        ship, seen = state.ships[number], view.ships[number]
        for colour in range(COLOURS):
            seen.goods[colour] = ship.goods[colour]
        seen.own_waits = ship.waiting == state.to_move
        seen.rival_waits = ship.waiting != state.to_move and ship.waiting != NOBODY


@inlined
def _is_split(kind: int) -> bool:
    return tasks.SPLIT_GOODS <= kind <= tasks.CHOOSE_GOODS or tasks.SPLIT_DICE <= kind <= tasks.CHOOSE_DICE


@compiled
def observe(state: State, rules: Rules, view: View) -> float:
    me, task = state.to_move, state.tasks[state.depth - 1]
    moved = _standings_moved(state, rules, view)
    _see_holdings(state, rules, me, view.own, moved)
    _see_countries(state, rules, view)
    _see_hand(state, rules, view)
    _see_table(state, rules, view)
    mine = view.own.forecast + (view.card_points + SECRET_CARD * view.own.scoring_cards) / 2
    if state.rounds_left == 0 and view.own.passed:
        mine = view.own.forecast + view.card_points
    best, all_rivals = -1e9, 0.0
    for i in range(rules.players - 1):
        seat, rival = i + (i >= me), view.rivals[i]
        _see_holdings(state, rules, seat, rival.holdings, moved)
        theirs = rival.holdings.forecast + SECRET_CARD * rival.holdings.scoring_cards
        best, all_rivals = max(best, theirs), all_rivals + theirs
        rival.ahead = view.forecasts[seat] = int(theirs - mine)
        rival.turns = 0 if rival.holdings.passed else rival.holdings.action_cards
        for side in range(2):
            budget = rival.holdings.goods[side] + rival.holdings.goods[PINK] // rules.joker_price
            rival.can_place[side] = budget if rival.turns else 0
    view.lead = int(mine - best)
    view.last_lead = 0 if state.rounds_left else view.lead
    view.decision, view.action = 1 << task.kind, 1 << task.target if task.kind == tasks.CARD else 0
    view.amount = 0 if _is_split(task.kind) else task.amount
    view.partner_ahead = view.forecasts[task.detail] if _is_split(task.kind) else 0
    for colour in range(COLOURS):
        view.partner_goods[colour] = state.players[task.detail].goods[colour] if _is_split(task.kind) else 0
    return mine - (best + all_rivals / (rules.players - 1)) / 2


@inlined
def _scarce(have: int, change: int) -> int:
    return min(have + change, 2) - min(have, 2)


@compiled
def _goods(state: State, colour: int, change: int, facts: MoveView) -> None:
    facts.goods[colour] += change
    facts.scarce_goods += _scarce(state.players[state.to_move].goods[colour], change)


@compiled
def _pays(state: State, rules: Rules, colour: int, price: int, facts: MoveView) -> None:
    plain = min(price, state.players[state.to_move].goods[colour])
    _goods(state, colour, -plain, facts)
    _goods(state, PINK, (plain - price) * rules.joker_price, facts)


@compiled
def _reward(reward: RewardRule, times: int, facts: MoveView) -> None:
    if reward.effect == terms.POINTS:
        facts.points += times * reward.amount
    elif reward.effect != terms.NOTHING:
        facts.effects[reward.effect] += times * (2 if reward.effect == terms.TAX else 1 + min(reward.amount, 6))


@compiled
def _pair(pair: PairRule, times: int, facts: MoveView) -> None:
    _reward(pair.first, times, facts)
    _reward(pair.second, times, facts)


@compiled
def _presence(state: State, rules: Rules, view: View, country: int, change: int, facts: MoveView) -> None:
    """One piece more in a country, or one less. It is tried on the player's own record, and taken back."""
    presence, tile = state.players[state.to_move].presence, rules.country_tiles[state.country_tile[country]]
    place, extra = majority_points(state, rules, state.to_move, country)
    presence[country] += change
    new_place, new_extra = majority_points(state, rules, state.to_move, country)
    presence[country] -= change
    facts.majority_points += new_place + new_extra - place - extra
    lead, over_second = view.leads[country, 0] + min(change, 0), view.leads[country, 1] + min(change, 0)
    prize = tile.first + (rules.upgrader_points if has(state.players[state.to_move].upgraders, country) else 0)
    facts.by_lead[max(-CLOSE - 1, min(lead, CLOSE)) + CLOSE + 1] += prize * (-1 if change < 0 else 1)
    if lead < 0 and -2 <= over_second <= 0:
        facts.by_second_lead[over_second + 2] += tile.second * (-1 if change < 0 else 1)


@compiled
def _figure(state: State, rules: Rules, view: View, city: int, change: int, facts: MoveView) -> None:
    player = state.players[state.to_move]
    _presence(state, rules, view, state.country[city], change, facts)
    if change < 0 or has(rules.with_symbol[CROWN], city):
        facts.crown_points = crown_points(state, rules, player.cities ^ (1 << city)) - crown_points(
            state, rules, player.cities
        )
    player.cities ^= 1 << city
    facts.card_points = _held_points(state, rules, state.to_move) - view.card_points
    player.cities ^= 1 << city


@compiled
def _field(state: State, rules: Rules, view: View, city: int, side: int, surcharge: int, facts: MoveView) -> None:
    rule, partner = rules.cities[city], state.occupant[city, 1 - side]
    _pays(state, rules, side, 0 if surcharge == FREE else rule.cost[side] + surcharge, facts)
    facts.symbol[rule.symbol], facts.large, facts.wanted = 1, side == rule.large_side, has(view.wanted, city)
    if partner >= 0:
        facts.marries, facts.marries_large, facts.partner_ahead = 1, facts.large, view.forecasts[partner]
        return
    facts.other_cost = rule.cost[1 - side]
    for i in range(rules.players - 1):
        facts.suitors += view.rivals[i].can_place[1 - side] >= facts.other_cost


@compiled
def _split_goods(state: State, task: Task, group: int, share: int, facts: MoveView) -> None:
    """A splitter is shown the smaller group, which is the usual one to be left with."""
    cargo, partner = state.ships[task.target].goods, state.players[task.detail]
    for colour in range(COLOURS):
        mine = GROUPS[group, colour] if share == SMALLER else cargo[colour] - GROUPS[group, colour]
        _goods(state, colour, mine, facts)
        facts.partner_scarce += _scarce(partner.goods[colour], cargo[colour] - mine)
        facts.uneven += cargo[colour] - 2 * mine


@compiled
def _action_card(state: State, rules: Rules, view: View, card: int, played_for: int, facts: MoveView) -> None:
    player, cities = state.players[state.to_move], rules.specials[card].cities
    for action in range(PASS):
        facts.card_actions[action] = action != played_for and has(rules.with_action[action], card)
    if played_for == terms.GOLD_PLACE:
        city = lowest(cities & _open_to(state, player))
        _field(state, rules, view, city, 0 if has(state.vacant[0], city) else 1, FREE, facts)
        _figure(state, rules, view, city, 1, facts)
    elif has(rules.with_action[terms.GOLD_PLACE], card):
        facts.gold_open, facts.gold_wedding = (
            cities & _open_to(state, player) != 0,
            cities & _courted(state, player) != 0,
        )
        facts.wanted = -1 if cities & view.wanted else 0
    if terms.GOLD_PLACE <= played_for <= terms.FRONT_PASS:
        _pays(state, rules, GOLD, rules.specials[card].gold[played_for], facts)


@compiled
def _scoring_card(state: State, rules: Rules, card: int, times: int, facts: MoveView) -> None:
    rule, player = rules.scoring_cards[card], state.players[state.to_move]
    facts.card_points = times * card_points(state, rules, state.to_move, rule)
    facts.printed_points, facts.green = times * rule.points[state.round_number], times * (card < rules.green_count)
    if card < rules.green_count:
        facts.wanted = times * how_many(rule.cities & _open_to(state, player))


@compiled
def _describe_paired(state: State, rules: Rules, view: View, task: Task, thing: int, way: int, facts: MoveView) -> None:
    if task.kind == tasks.SHIP:
        for colour in range(COLOURS):
            _goods(state, colour, state.ships[thing].goods[colour], facts)
        waiting = state.ships[thing].waiting
        facts.own_ship, facts.joins = waiting == task.seat, waiting != task.seat and waiting != NOBODY
        facts.partner_ahead = view.forecasts[waiting] if facts.joins else 0
    elif task.kind == tasks.FIELD or task.kind == tasks.FOUND_FIELD:
        _field(state, rules, view, thing, way, task.amount, facts)
        if task.kind == tasks.FIELD:
            _figure(state, rules, view, thing, 1, facts)
    elif task.kind == tasks.SINGLE:
        if way == YES:
            _goods(state, PINK, -rules.single_keep_cost, facts)
        else:
            _figure(state, rules, view, thing, -1, facts)
    elif way == YES and task.kind == tasks.USE_BOOK:
        _pair(rules.book_tiles[thing], 1, facts)
    elif way == YES:
        _scoring_card(state, rules, thing, -1, facts)
        facts.points = -facts.card_points


@compiled
def describe_move(state: State, rules: Rules, view: View, move: int, facts: MoveView) -> None:
    task = state.tasks[state.depth - 1]
    kind = task.kind
    if kind >= tasks.FIRST_PAIRED:
        _describe_paired(state, rules, view, task, move >> 1, move & 1, facts)
    elif kind == tasks.ACTION:
        if move >= terms.FIRST_TILE:
            _pair(rules.book_tiles[move - terms.FIRST_TILE], 1, facts)
    elif kind == tasks.CARD or kind == tasks.DISCARD:
        _action_card(state, rules, view, move, task.target if kind == tasks.CARD else terms.SKIP, facts)
    elif kind == tasks.PAYMENT:
        _goods(state, task.target, move - task.amount, facts)
        _goods(state, PINK, -move * rules.joker_price, facts)
    elif kind == tasks.SPLIT_GOODS or kind == tasks.CHOOSE_GOODS:
        splitting = kind == tasks.SPLIT_GOODS
        _split_goods(state, task, move if splitting else task.amount, SMALLER if splitting else move, facts)
    elif kind == tasks.TAKE_GOOD or kind == tasks.TAKE_TAX:
        _goods(state, move, 1, facts)
    elif kind == tasks.SPLIT_DICE or kind == tasks.CHOOSE_DICE:
        single = die_showing(state, move) if kind == tasks.SPLIT_DICE else task.target
        for die in range(DICE):
            if (die == single) == (kind == tasks.SPLIT_DICE or move == SMALLER):
                _pair(rules.die_faces[state.faces[die]], 1, facts)
    elif kind == tasks.USE_DIE:
        _pair(rules.die_faces[move], 1, facts)
    elif kind == tasks.TAKE_ARMS or kind == tasks.BEAR_CHILD or kind == tasks.FOUND_COUNTRY:
        pieces = rules.arms_presence if kind == tasks.TAKE_ARMS else 1
        _presence(state, rules, view, state.country[move] if kind == tasks.BEAR_CHILD else move, pieces, facts)
    elif kind == tasks.TAKE_UPGRADER:
        _presence(state, rules, view, move, 0, facts)
    elif kind == tasks.KEEP_CARD or kind == tasks.DISCARD_SCORING:
        _scoring_card(state, rules, move, 1 if kind == tasks.KEEP_CARD else -1, facts)
    elif kind == tasks.TAKE_PERSONALITY:
        _reward(rules.personalities[move], 1, facts)
        for field in range(rules.personality_fields):
            if state.personality_on[field] == move:
                _pays(state, rules, terms.BLUE, rules.personality_costs[field], facts)
    elif kind == tasks.BONUS_ACTION:
        _reward(rules.bonus_actions[move], 1, facts)
    elif kind == tasks.PASS_FIELD:
        _goods(state, PINK, -rules.pass_costs[move] if move < rules.pass_fields else 0, facts)
        facts.pass_place = how_many(state.pass_slots & ((1 << (move + lowest(~(state.pass_slots >> move)))) - 1))
    elif kind == tasks.WED_NEUTRAL:
        _presence(state, rules, view, state.country[move], 0, facts)
        facts.symbol[rules.cities[move].symbol] = 1


@compiled
def plan_points(state: State, rules: Rules, seat: int, plan: int) -> float:
    """Crowns, weddings and cards, weighted to come out alike in usual play; `balanced` is a little above their mean."""
    player = state.players[seat]
    crowns = 3.0 * crown_points(state, rules, player.cities)
    weddings, cards = 3.0 * how_many(player.cities & state.married), float(player.points[terms.FROM_CARDS])
    return (crowns, weddings, cards, 0.42 * (crowns + weddings + cards))[plan]
