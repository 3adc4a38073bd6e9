"""The legal moves of each decision."""

from simcore.games.dynasties.rules import tasks, terms
from simcore.games.dynasties.rules.legal import (
    arms_on_offer,
    can_do,
    can_place,
    can_use_tile,
    cards_for,
    cradles_of,
    personalities_for,
    singles_of,
    within_means,
)
from simcore.games.dynasties.rules.rulebook import Rules
from simcore.games.dynasties.rules.scoring import card_points
from simcore.games.dynasties.rules.state import State, Task, total
from simcore.games.dynasties.rules.tasks import GROUP_SIZES, GROUPS
from simcore.games.dynasties.rules.terms import COLOURS, COUNTRIES, DICE, NOBODY, PINK, PRINCE, PRINCESS
from simcore.kernel.bits import has, how_many, lowest
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.records import Ints

BOTH = 3  # the moves of a decision with two choices


@inlined
def _colours_in(goods: Ints) -> int:
    colours = 0
    for colour in range(COLOURS):
        colours |= min(goods[colour], 1) << colour
    return colours


@compiled
def _splits(goods: Ints) -> int:
    groups, cargo = 0, total(goods)
    for group in range(len(GROUP_SIZES)):
        if 2 * GROUP_SIZES[group] > cargo:
            break
        lacking = 0
        for colour in range(COLOURS):
            lacking = max(lacking, GROUPS[group, colour] - goods[colour])
        groups |= (1 - min(lacking, 1)) << group
    return groups


@compiled
def _actions(state: State, rules: Rules, seat: int) -> int:
    player, actions = state.players[seat], 1 << terms.PASS
    for action in range(terms.PASS):
        if player.hand & rules.with_action[action] and cards_for(state, rules, seat, action):
            actions |= 1 << action
    tiles = player.books
    while tiles:
        if can_use_tile(state, rules, seat, lowest(tiles), player.goods[PINK]):
            actions |= 1 << (terms.FIRST_TILE + lowest(tiles))
        tiles &= tiles - 1
    return actions


@compiled
def _plain_options(state: State, rules: Rules, task: Task) -> int:
    kind, seat, player = task.kind, task.seat, state.players[task.seat]
    pink, found = player.goods[PINK], 0
    if kind == tasks.ACTION:
        found = _actions(state, rules, seat)
    elif kind == tasks.CARD:
        found = cards_for(state, rules, seat, task.target)
    elif kind == tasks.PAYMENT:
        for jokers in range(max(0, task.amount - player.goods[task.target]), task.amount + 1):
            if jokers * rules.joker_price <= pink:
                found |= 1 << jokers
    elif kind == tasks.SPLIT_GOODS:
        found = _splits(state.ships[task.target].goods)
    elif kind in (tasks.CHOOSE_GOODS, tasks.CHOOSE_DICE):
        found = BOTH
    elif kind == tasks.TAKE_GOOD:
        found = _colours_in(state.ships[task.target].goods) if task.amount else 0
    elif kind == tasks.TAKE_TAX:
        found = _colours_in(state.players[task.target].goods) if task.amount else 0
    elif kind == tasks.PLACE_AGAIN:
        found = BOTH if can_place(state, rules, player, task.detail, pink) else 0
    elif kind in (tasks.SPLIT_DICE, tasks.USE_DIE):
        for die in range(DICE):
            if kind == tasks.SPLIT_DICE or has(task.target, die):
                found |= 1 << state.faces[die]
    elif kind == tasks.TAKE_ARMS:
        found = arms_on_offer(state) & task.target
    elif kind == tasks.BEAR_CHILD:
        found = cradles_of(state, player)
    elif kind == tasks.KEEP_CARD:
        for place in range(task.amount):
            found |= 1 << state.pile[place]
    elif kind == tasks.TAKE_PERSONALITY:
        found = personalities_for(state, rules, seat, task.target == 1, pink, False)
    elif kind == tasks.PASS_FIELD:
        found = 1 << rules.pass_fields
        for field in range(rules.pass_fields):
            if not has(state.pass_slots, field) and rules.pass_costs[field] <= pink:
                found |= 1 << field
    elif kind == tasks.DISCARD:
        found = player.hand if how_many(player.hand) > rules.action_cards_kept else 0
    elif kind == tasks.BONUS_ACTION:
        for bonus in range(rules.bonus_count):
            if not has(state.used_bonuses, bonus) and can_do(state, rules, seat, rules.bonus_actions[bonus], pink):
                found |= 1 << bonus
    elif kind == tasks.FOUND_COUNTRY:
        found = (1 << COUNTRIES) - 1
    elif kind == tasks.TAKE_UPGRADER:
        found = state.upgraders_left
    elif kind == tasks.WED_NEUTRAL:
        found = singles_of(state, player) if state.neutrals_left else 0
    elif kind == tasks.DISCARD_SCORING:
        found = player.scoring_cards if how_many(player.scoring_cards) > rules.scoring_cards_kept else 0
    return found


@compiled
def options(state: State, rules: Rules, task: Task) -> tuple[int, int]:
    """The set of legal moves, and 0. For a paired decision, the things that allow each of its two ways."""
    kind, player = task.kind, state.players[task.seat]
    if kind < tasks.FIRST_PAIRED:
        return _plain_options(state, rules, task), 0
    pink, first, second = player.goods[PINK], 0, 0
    if kind == tasks.SHIP:
        for ship in range(rules.ships if player.supply else 0):
            if state.ships[ship].waiting == NOBODY:
                first |= 1 << ship
            else:
                second |= 1 << ship
    elif kind == tasks.FIELD:
        if has(task.detail, PRINCE):
            first = task.target & state.vacant[PRINCE] & within_means(rules, player, PRINCE, task.amount, pink)
        if has(task.detail, PRINCESS):
            second = task.target & state.vacant[PRINCESS] & within_means(rules, player, PRINCESS, task.amount, pink)
    elif kind == tasks.FOUND_FIELD:
        first = state.unfounded & within_means(rules, player, PRINCE, 0, pink)
        second = state.unfounded & within_means(rules, player, PRINCESS, 0, pink)
    elif kind == tasks.USE_BOOK:
        if can_use_tile(state, rules, task.seat, task.target, pink):
            first = second = 1 << task.target
    elif kind == tasks.SINGLE:
        first, second = task.target if pink >= rules.single_keep_cost else 0, task.target
    else:
        cards = player.scoring_cards & ~task.target
        while cards and card_points(state, rules, task.seat, rules.scoring_cards[lowest(cards)]) == 0:
            cards &= cards - 1
        first = cards & -cards
        second = first if state.round_number < rules.rounds else 0
    return first, second


@compiled
def list_moves(state: State, rules: Rules, moves: Ints) -> int:
    task = state.tasks[state.depth - 1]
    first, second = options(state, rules, task)
    count, stride = 0, 2 if task.kind >= tasks.FIRST_PAIRED else 1
    while first:
        moves[count] = stride * lowest(first)
        first &= first - 1
        count += 1
    while second:
        moves[count] = stride * lowest(second) + 1
        second &= second - 1
        count += 1
    return count
