"""What each move costs and gives. This module is the game's `Features`."""

from simcore.games.dynasties.features.prospects import Notes, size_up
from simcore.games.dynasties.features.race import describe_race
from simcore.games.dynasties.features.view import (
    CLOSE,
    MoveView,
    View,
    courted,
    figure_points,
    held_points,
    observe,
    open_to,
)
from simcore.games.dynasties.rules import tasks, terms
from simcore.games.dynasties.rules.decisions import die_showing
from simcore.games.dynasties.rules.rulebook import PairRule, RewardRule, Rules
from simcore.games.dynasties.rules.scoring import card_points, crown_points, majority_points
from simcore.games.dynasties.rules.state import State, Task
from simcore.games.dynasties.rules.tasks import GROUPS, SMALLER, YES
from simcore.games.dynasties.rules.terms import COLOURS, DICE, FREE, GOLD, NOBODY, PASS, PINK
from simcore.kernel.bits import has, how_many, lowest
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.records import Floats, Ints, copy_record

__all__ = ["MoveView", "Notes", "View", "describe_move", "is_routine", "observe", "plan_points", "prepare"]


@inlined
def is_routine(state: State, moves: Ints, count: int) -> bool:
    """The order of dice that are all used."""
    return state.decision == tasks.USE_DIE and state.tasks[state.depth - 1].amount == count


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
    _presence(state, rules, view, state.country[city], change, facts)
    facts.crown_points, facts.card_points = figure_points(state, rules, view, city)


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
        city = lowest(cities & open_to(state, player))
        _field(state, rules, view, city, 0 if has(state.vacant[0], city) else 1, FREE, facts)
        _figure(state, rules, view, city, 1, facts)
    elif has(rules.with_action[terms.GOLD_PLACE], card):
        facts.gold_open, facts.gold_wedding = (
            cities & open_to(state, player) != 0,
            cities & courted(state, player) != 0,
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
        facts.wanted = times * how_many(rule.cities & open_to(state, player))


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
def _describe(state: State, rules: Rules, view: View, task: Task, move: int, facts: MoveView) -> None:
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
def _goods_cards(state: State, rules: Rules, view: View, facts: MoveView) -> None:
    goods = state.players[state.to_move].goods
    for colour in range(COLOURS):
        goods[colour] += facts.goods[colour]
    facts.goods_cards = held_points(state, rules, state.to_move) - view.card_points
    for colour in range(COLOURS):
        goods[colour] -= facts.goods[colour]


@inlined
def prepare(state: State, rules: Rules, view: View, notes: Notes, forecasts: Floats) -> Notes:
    size_up(state, rules, view, notes)
    copy_record(notes.seen, view)
    return notes


@inlined
def describe_move(state: State, rules: Rules, notes: Notes, move: int, facts: MoveView) -> None:
    view, task = notes.seen, state.tasks[state.depth - 1]
    _describe(state, rules, view, task, move, facts)
    if state.players[task.seat].scoring_cards & rules.counting[terms.HELD_GOODS]:
        _goods_cards(state, rules, view, facts)
    if notes.racing:
        describe_race(state, rules, notes, task, move, facts)


@compiled
def plan_points(state: State, rules: Rules, seat: int, plan: int) -> float:
    """Crowns, weddings and cards, weighted to come out alike in usual play; `balanced` is a little above their mean."""
    player = state.players[seat]
    crowns = 3.0 * crown_points(state, rules, player.cities)
    weddings, cards = 3.0 * how_many(player.cities & state.married), float(player.points[terms.FROM_CARDS])
    return (crowns, weddings, cards, 0.42 * (crowns + weddings + cards))[plan]
