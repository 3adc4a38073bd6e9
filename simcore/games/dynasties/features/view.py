"""What a seat may see of a position and of a move. Rivals' cards and tiles count only by their number."""

from typing import Annotated

from simcore.bots.features import Count, Flag, Members, Scale
from simcore.games.dynasties.rules import tasks, terms
from simcore.games.dynasties.rules.legal import singles_of, within_means
from simcore.games.dynasties.rules.rulebook import Rules
from simcore.games.dynasties.rules.scoring import card_points, crown_points, majority_points
from simcore.games.dynasties.rules.state import Player, State, total
from simcore.games.dynasties.rules.terms import COLOURS, COUNTRIES, CROWN, NOBODY, PASS, PINK
from simcore.kernel.bits import has, how_many, lowest
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.protocol import MAX_SEATS
from simcore.kernel.records import Ints

EFFECTS = terms.NEUTRAL_MARRIAGE + 1
QUARTERS = 4  # of a point, for the facts of the race
CLOSE = 2  # leads in a country beyond this are alike
SECRET_CARD, FIGURE, GOOD, TURN = 3.0, 2.0, 0.7, 2.5  # about what each comes to, in points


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
    arms_left: Annotated[int, Count(3)]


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
    partner_turns: Annotated[int, Count(3)]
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
    goods_cards: Annotated[int, Scale(5)]  # more on the scoring cards in hand, by `goods`
    # In the last round:
    lead_gain: Annotated[int, Scale(5 * QUARTERS)]  # over the rivals who matter, by what the move does at once
    lead_promise: Annotated[int, Scale(5 * QUARTERS)]  # by the best choice that it leads to
    denied: Annotated[int, Scale(5 * QUARTERS)]  # the part of `lead_gain` that the rivals lose
    partners_share: Annotated[int, Scale(5 * QUARTERS)]  # by the dice that the partner gets
    last_arms: Annotated[int, Scale(5 * QUARTERS)]  # at stake if the best country's arms run out


@inlined
def open_to(state: State, player: Player) -> int:
    return (state.vacant[0] | state.vacant[1]) & ~player.cities


@inlined
def courted(state: State, player: Player) -> int:
    return (state.vacant[0] ^ state.vacant[1]) & ~player.cities


@compiled
def held_points(state: State, rules: Rules, seat: int) -> int:
    points, cards = 0, state.players[seat].scoring_cards
    while cards:
        points += card_points(state, rules, seat, rules.scoring_cards[lowest(cards)])
        cards &= cards - 1
    return points


@compiled
def figure_points(state: State, rules: Rules, view: View, city: int) -> tuple[int, int]:
    """More from crowns and from the cards in hand, if the mover's figure came to a city, or left it."""
    player, crown = state.players[state.to_move], 0
    if has(rules.with_symbol[CROWN], city):
        crown = crown_points(state, rules, player.cities ^ (1 << city)) - crown_points(state, rules, player.cities)
    player.cities ^= 1 << city
    cards = held_points(state, rules, state.to_move) - view.card_points
    player.cities ^= 1 << city
    return crown, cards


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
        seen.crown_open = tile.crown if crowns & player.cities == 0 and crowns & open_to(state, player) else 0
        seen.arms_left = state.arms_left[country]
        view.crowns += crowns & player.cities != 0


@compiled
def _see_hand(state: State, rules: Rules, view: View) -> None:
    player = state.players[state.to_move]
    for action in range(PASS):
        view.actions[action] = how_many(player.hand & rules.with_action[action])
    view.gold_fields = view.gold_weddings = view.wanted = 0
    cards = player.hand & rules.with_action[terms.GOLD_PLACE]
    while cards:
        view.gold_fields += rules.specials[lowest(cards)].cities & open_to(state, player) != 0
        view.gold_weddings += rules.specials[lowest(cards)].cities & courted(state, player) != 0
        cards &= cards - 1
    cards = player.scoring_cards & ((1 << rules.green_count) - 1)
    while cards:
        view.wanted |= rules.scoring_cards[lowest(cards)].cities & open_to(state, player)
        cards &= cards - 1
    view.scoring_cards, view.wanted_cities = player.scoring_cards, how_many(view.wanted)
    view.card_points = held_points(state, rules, state.to_move)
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
        view.weddings[side] = how_many(fields & courted(state, player))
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
    view.partner_turns = view.rivals[task.detail - (task.detail > me)].turns if _is_split(task.kind) else 0
    for colour in range(COLOURS):
        view.partner_goods[colour] = state.players[task.detail].goods[colour] if _is_split(task.kind) else 0
    return mine - (best + all_rivals / (rules.players - 1)) / 2
