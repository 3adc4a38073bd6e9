"""The legal moves of each decision."""

from simcore.games.dynasties.rules import tasks, terms
from simcore.games.dynasties.rules.legal import (
    arms_on_offer,
    budget_in,
    can_do,
    can_place,
    can_use_tile,
    cards_for,
    cradles_of,
    personalities_for,
    personality_fields,
    singles_of,
    within_means,
)
from simcore.games.dynasties.rules.rulebook import Rules
from simcore.games.dynasties.rules.scoring import card_points
from simcore.games.dynasties.rules.state import State, Task, total
from simcore.games.dynasties.rules.supply import jokers_in
from simcore.games.dynasties.rules.tasks import GROUPS_OF_COLOUR, GROUPS_OF_SIZE
from simcore.games.dynasties.rules.terms import COLOURS, COUNTRIES, DICE, GOLD, NOBODY, PINK, PRINCE, PRINCESS
from simcore.kernel.bits import has, how_many, lowest
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.records import Ints

BOTH = 3  # the moves of a decision with two choices
NEED_A_FIGURE = 1 << terms.TRADE | 1 << terms.GOLD_PLACE | 1 << terms.DOUBLE_TRADE
AT_A_TIME = 8  # moves that are written, needed or not: a processor cannot guess where a short loop ends


@inlined
def _colours_in(goods: Ints) -> int:
    colours = 0
    for colour in range(COLOURS):
        colours |= min(goods[colour], 1) << colour
    return colours


@inlined
def _splits(goods: Ints) -> int:
    groups = GROUPS_OF_SIZE[total(goods)]
    for colour in range(COLOURS):
        groups &= GROUPS_OF_COLOUR[colour, goods[colour]]
    return groups


@compiled
def _actions(state: State, rules: Rules, seat: int) -> int:
    player, actions = state.players[seat], 1 << terms.PASS
    pink, payable = player.goods[PINK], rules.payable[budget_in(rules, player, GOLD)]
    for action in range(terms.PASS):
        actions |= (player.hand & payable[action] != 0) << action
    barred = NEED_A_FIGURE * (player.supply == 0)
    for side in range(2):
        barred |= (state.vacant[side] & within_means(rules, player, side, 0, pink) == 0) << side
    barred |= (cards_for(state, rules, seat, terms.GOLD_PLACE) == 0) << terms.GOLD_PLACE
    barred |= (cards_for(state, rules, seat, terms.GOLD_PERSONALITY) == 0) << terms.GOLD_PERSONALITY
    fields = personality_fields(state, rules, player, False) * has(actions, terms.PERSONALITY)
    barred |= (personalities_for(state, rules, seat, fields, pink, True) == 0) << terms.PERSONALITY
    tiles = player.books
    while tiles:
        actions |= can_use_tile(state, rules, seat, lowest(tiles), pink) << (terms.FIRST_TILE + lowest(tiles))
        tiles &= tiles - 1
    return actions & ~barred


@inlined
def _plain_options(state: State, rules: Rules, task: Task) -> int:
    kind, seat, player = task.kind, task.seat, state.players[task.seat]
    pink, found = player.goods[PINK], 0
    if kind == tasks.ACTION:
        found = 1 << terms.PASS  # `list_moves` finds the others
    elif kind == tasks.CARD:
        found = cards_for(state, rules, seat, task.target)
    elif kind == tasks.PAYMENT:
        fewest, most = max(0, task.amount - player.goods[task.target]), min(task.amount, jokers_in(rules, pink))
        found = (2 << most) - (1 << fewest)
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
            found |= ((kind == tasks.SPLIT_DICE) | has(task.target, die)) << state.faces[die]
    elif kind == tasks.TAKE_ARMS:
        found = arms_on_offer(state) & task.target
    elif kind == tasks.BEAR_CHILD:
        found = cradles_of(state, player)
    elif kind == tasks.KEEP_CARD:
        for place in range(task.amount):
            found |= 1 << state.pile[place]
    elif kind == tasks.TAKE_PERSONALITY:
        fields = personality_fields(state, rules, player, task.target == 1)
        found = personalities_for(state, rules, seat, fields, pink, False)
    elif kind == tasks.PASS_FIELD:
        for field in range(rules.pass_fields):
            found |= (rules.pass_costs[field] <= pink) << field
        found = found & ~state.pass_slots | 1 << rules.pass_fields
    elif kind == tasks.DISCARD:
        found = player.hand if how_many(player.hand) > rules.action_cards_kept else 0
    elif kind == tasks.BONUS_ACTION:
        for bonus in range(rules.bonus_count):
            found |= can_do(state, rules, seat, rules.bonus_actions[bonus], pink) << bonus
        found &= ~state.used_bonuses
    elif kind == tasks.FOUND_COUNTRY:
        found = (1 << COUNTRIES) - 1
    elif kind == tasks.TAKE_UPGRADER:
        found = state.upgraders_left
    elif kind == tasks.WED_NEUTRAL:
        found = singles_of(state, player) if state.neutrals_left else 0
    elif kind == tasks.DISCARD_SCORING:
        found = player.scoring_cards if how_many(player.scoring_cards) > rules.scoring_cards_kept else 0
    return found


@inlined
def options(state: State, rules: Rules, task: Task) -> tuple[int, int]:
    """The set of legal moves, and 0. For a paired decision, the things that allow each of its two ways."""
    kind, player = task.kind, state.players[task.seat]
    pink, first, second = player.goods[PINK], 0, 0
    if kind == tasks.SHIP:
        for ship in range(rules.ships if player.supply else 0):
            first |= (state.ships[ship].waiting == NOBODY) << ship
            second |= (state.ships[ship].waiting != NOBODY) << ship
    elif kind == tasks.FIELD:
        first = task.target & state.vacant[PRINCE] & within_means(rules, player, PRINCE, task.amount, pink)
        second = task.target & state.vacant[PRINCESS] & within_means(rules, player, PRINCESS, task.amount, pink)
        first, second = first * has(task.detail, PRINCE), second * has(task.detail, PRINCESS)
    elif kind == tasks.FOUND_FIELD:
        first = state.unfounded & within_means(rules, player, PRINCE, 0, pink)
        second = state.unfounded & within_means(rules, player, PRINCESS, 0, pink)
    elif kind == tasks.USE_BOOK:
        if can_use_tile(state, rules, task.seat, task.target, pink):
            first = second = 1 << task.target
    elif kind == tasks.SINGLE:
        first, second = task.target if pink >= rules.single_keep_cost else 0, task.target
    elif kind == tasks.SCORING_CARD:
        cards = player.scoring_cards & ~task.target
        while cards and card_points(state, rules, task.seat, rules.scoring_cards[lowest(cards)]) == 0:
            cards &= cards - 1
        first = cards & -cards
        second = first if state.round_number < rules.rounds else 0
    else:
        first = _plain_options(state, rules, task)
    return first, second


@inlined
def _list(things: int, paired: int, way: int, moves: Ints, count: int) -> int:
    end = count + how_many(things)
    while True:
        for ahead in range(AT_A_TIME):
            moves[count + ahead] = (lowest(things) << paired) + way
            things &= things - 1
        count += AT_A_TIME
        if things == 0:
            return end


@compiled
def list_moves(state: State, rules: Rules, moves: Ints) -> int:
    if state.decision == tasks.ACTION:
        return _list(_actions(state, rules, state.to_move), 0, 0, moves, 0)
    if state.decision < tasks.FIRST_PAIRED:
        return _list(state.options[0], 0, 0, moves, 0)
    return _list(state.options[1], 1, 1, moves, _list(state.options[0], 1, 0, moves, 0))
