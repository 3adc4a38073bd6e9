"""What each move does."""

from simcore.games.dynasties.rules import tasks, terms
from simcore.games.dynasties.rules.cities import (
    bear_child,
    found,
    place,
    roll_alone,
    send_home,
    share_dice,
    wed_neutral,
)
from simcore.games.dynasties.rules.effects import offer_placements
from simcore.games.dynasties.rules.harbour import board_ship, share_goods
from simcore.games.dynasties.rules.rulebook import Rules
from simcore.games.dynasties.rules.scoring import card_points
from simcore.games.dynasties.rules.state import State, award, gain_of, push
from simcore.games.dynasties.rules.supply import (
    charge,
    discard,
    give_arms,
    give_pair,
    give_reward,
    give_scoring_card,
    give_upgrader,
    pay,
    use_book,
)
from simcore.games.dynasties.rules.tasks import YES
from simcore.games.dynasties.rules.terms import ANY_CITY, BLUE, EITHER_SIDE, FREE, GOLD, PINK
from simcore.kernel.bits import has, lowest
from simcore.kernel.compiler import compiled, inlined


@compiled
def _pass(state: State, rules: Rules, seat: int, field: int) -> None:
    """Take the first free slot from `field` on; behind the paid fields, that is the end of the queue."""
    player = state.players[seat]
    player.passed, player.pass_slot = 1, field + lowest(~(state.pass_slots >> field))
    state.pass_slots |= 1 << player.pass_slot
    player.pass_figure = min(1, player.supply)
    player.supply -= player.pass_figure
    push(state, tasks.DISCARD, seat, 0, 0, 0)


@compiled
def _play_card(state: State, rules: Rules, seat: int, card: int, action: int) -> None:
    discard(state, state.players[seat], card)
    if action <= terms.PRINCESS:
        push(state, tasks.FIELD, seat, ANY_CITY, 0, 1 << action)
    elif action in (terms.TRADE, terms.DOUBLE_TRADE):
        push(state, tasks.SHIP, seat, 0, 1 if action == terms.TRADE else 2, 0)
    elif action in (terms.PERSONALITY, terms.GOLD_PERSONALITY):
        push(state, tasks.TAKE_PERSONALITY, seat, 0 if action == terms.PERSONALITY else 1, 0, 0)
    elif action == terms.GOLD_PLACE:
        push(state, tasks.FIELD, seat, rules.specials[card].cities, FREE, EITHER_SIDE)
    elif action == terms.FRONT_PASS:
        _pass(state, rules, seat, 0)
    else:
        push(state, tasks.EFFECT, seat, terms.GOODS, rules.skip_goods, 0)
    if terms.GOLD_PLACE <= action <= terms.FRONT_PASS:
        charge(state, rules, seat, GOLD, rules.specials[card].gold[action])


@compiled
def _keep_card(state: State, seat: int, card: int, seen: int) -> None:
    """The cards that are not kept go under the pile, in the order in which they were drawn."""
    for _ in range(seen):
        top = state.pile[0]
        for at in range(state.pile_size - 1):
            state.pile[at] = state.pile[at + 1]
        state.pile[state.pile_size - 1] = 0 if top == card else top
        if top == card:
            state.pile_size -= 1
    give_scoring_card(state, seat, card)


@inlined
def field_of(state: State, personality: int) -> int:
    fields = 0
    for field in range(terms.MAX_PERSONALITIES):
        fields |= (state.personality_on[field] == personality) << field
    return lowest(fields)


@compiled
def _take_personality(state: State, rules: Rules, seat: int, personality: int) -> None:
    field = field_of(state, personality)
    state.used_fields |= 1 << field
    reward = rules.personalities[personality]
    give_reward(state, seat, terms.PERSONALITY_ITEM, personality, reward, terms.FROM_PERSONALITIES)
    charge(state, rules, seat, BLUE, rules.personality_costs[field])


@compiled
def _play_scoring_card(state: State, rules: Rules, seat: int, card: int) -> None:
    player, gain = state.players[seat], state.gains[gain_of(state, terms.CARD_ITEM, card)]
    gain.points, gain.played_round = card_points(state, rules, seat, rules.scoring_cards[card]), state.round_number
    award(player, terms.FROM_CARDS, gain.points)
    player.scoring_cards ^= 1 << card


@inlined
def die_showing(state: State, face: int) -> int:
    """No two dice share a face."""
    showing = 0
    for die in range(terms.DICE):
        showing += die * (state.faces[die] == face)
    return showing


@compiled
def decide(state: State, rules: Rules, move: int) -> None:
    """Take the top task off the stack, and carry out the move that answers it."""
    state.depth -= 1
    task = state.tasks[state.depth]
    kind, seat, target, amount, detail = task.kind, task.seat, task.target, task.amount, task.detail
    player, thing, way = state.players[seat], move >> 1, move & 1
    if amount * has(tasks.REPEATED, kind) > 1:
        push(state, kind, seat, target, amount - 1, detail)

    if kind == tasks.ACTION:
        if move >= terms.FIRST_TILE:
            push(state, tasks.ACTION, seat, 0, 0, 0)
            use_book(state, rules, seat, move - terms.FIRST_TILE)
        else:
            push(state, tasks.PASS_FIELD if move == terms.PASS else tasks.CARD, seat, move, 0, 0)
    elif kind == tasks.CARD:
        _play_card(state, rules, seat, move, target)
    elif kind == tasks.PAYMENT:
        pay(state, player, target, amount - move)
        pay(state, player, PINK, move * rules.joker_price)
    elif kind == tasks.SHIP:
        board_ship(state, rules, seat, thing)
    elif kind == tasks.SPLIT_GOODS:
        push(state, tasks.CHOOSE_GOODS, detail, target, move, seat)
    elif kind == tasks.CHOOSE_GOODS:
        share_goods(state, target, amount, seat, detail, move)
    elif kind == tasks.TAKE_GOOD:
        state.ships[target].goods[move] -= 1
        player.goods[move] += 1
    elif kind == tasks.TAKE_TAX:
        state.players[target].goods[move] -= 1
        player.goods[move] += 1
    elif kind == tasks.FIELD:
        place(state, rules, seat, thing, way, amount)
    elif kind == tasks.PLACE_AGAIN:
        if move == YES:
            offer_placements(state, seat, amount, detail)
    elif kind == tasks.USE_BOOK:
        if way == YES:
            use_book(state, rules, seat, thing)
    elif kind == tasks.SPLIT_DICE:
        push(state, tasks.CHOOSE_DICE, detail, die_showing(state, move), 0, seat)
    elif kind == tasks.CHOOSE_DICE:
        share_dice(state, target, seat, detail, move)
    elif kind == tasks.USE_DIE:
        if amount > 1:
            push(state, kind, seat, target ^ (1 << die_showing(state, move)), amount - 1, 0)
        give_pair(state, seat, rules.die_faces[move], terms.FROM_DOWRIES)
    elif kind == tasks.TAKE_ARMS:
        give_arms(state, rules, seat, move)
    elif kind == tasks.BEAR_CHILD:
        bear_child(state, seat, move)
    elif kind == tasks.KEEP_CARD:
        _keep_card(state, seat, move, amount)
    elif kind == tasks.TAKE_PERSONALITY:
        _take_personality(state, rules, seat, move)
    elif kind == tasks.PASS_FIELD:
        if move < rules.pass_fields:
            pay(state, player, PINK, rules.pass_costs[move])
        _pass(state, rules, seat, move)
    elif kind == tasks.DISCARD:
        discard(state, player, move)
        push(state, kind, seat, 0, 0, 0)
    elif kind == tasks.BONUS_ACTION:
        if not has(rules.shared_bonuses, move):
            state.used_bonuses |= 1 << move
        give_reward(state, seat, terms.BONUS_ITEM, move, rules.bonus_actions[move], terms.FROM_BONUSES)
    elif kind == tasks.FOUND_FIELD:
        push(state, tasks.FOUND_COUNTRY, seat, thing, 0, way)
    elif kind == tasks.FOUND_COUNTRY:
        found(state, target, move)
        place(state, rules, seat, target, detail, 0)
    elif kind == tasks.TAKE_UPGRADER:
        give_upgrader(state, seat, move)
    elif kind == tasks.WED_NEUTRAL:
        wed_neutral(state, move)
        roll_alone(state, rules, seat, amount)
    elif kind == tasks.SINGLE:
        if way == YES:
            pay(state, player, PINK, rules.single_keep_cost)
        else:
            send_home(state, seat, thing)
        push(state, kind, seat, target ^ (1 << thing), 0, 0)
    elif kind == tasks.SCORING_CARD:
        if way == YES:
            _play_scoring_card(state, rules, seat, thing)
        push(state, kind, seat, target | (1 << thing), 0, 0)
    else:
        player.scoring_cards ^= 1 << move
        push(state, kind, seat, 0, 0, 0)
