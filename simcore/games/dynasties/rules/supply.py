"""Goods, cards and tiles: drawing them, paying with them and handing them out."""

from simcore.games.dynasties.rules.rulebook import JOKER_BITS, PairRule, RewardRule, Rules
from simcore.games.dynasties.rules.state import (
    CARD_LUCK,
    DICE_LUCK,
    SHIP_LUCK,
    Player,
    State,
    gain_of,
    note_gain,
    pick,
    push,
    roll,
    total,
)
from simcore.games.dynasties.rules.tasks import EFFECT, PAYMENT, TAKE_ARMS
from simcore.games.dynasties.rules.terms import (
    ARMS,
    ARMS_ITEM,
    BOOK_ITEM,
    CARD_ITEM,
    COLOURS,
    DICE,
    FROM_BOOKS,
    NOTHING,
    PINK,
    POINTS,
    UPGRADER_ITEM,
)
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.protocol import NULL
from simcore.kernel.records import Ints


@compiled
def draw_goods(state: State, luck: int, goods: Ints, count: int) -> None:
    bag, left = state.bag, total(state.bag)
    for drawn in range(min(count, left)):
        place, colour = roll(state, luck, left - drawn), 0
        for passed in range(COLOURS - 1):
            place -= bag[passed]
            colour += place >= 0
        bag[colour] -= 1
        goods[colour] += 1


@inlined
def refill(state: State, rules: Rules, ship: int) -> None:
    goods = state.ships[ship].goods
    draw_goods(state, SHIP_LUCK + ship, goods, rules.ship_goods - total(goods))


@compiled
def draw_action_cards(state: State, rules: Rules, seat: int, count: int) -> None:
    for _ in range(count):
        if state.deck == 0:
            state.deck, state.discards = state.discards, 0
        if state.deck:
            card = pick(state, CARD_LUCK + seat, state.deck, rules.action_card_count)
            state.deck ^= 1 << card
            state.players[seat].hand |= 1 << card


@inlined
def discard(state: State, player: Player, card: int) -> None:
    player.hand ^= 1 << card
    state.discards |= 1 << card


@compiled
def roll_dice(state: State, rules: Rules, seat: int) -> None:
    for die in range(DICE):
        state.faces[die] = rules.faces_of[die, roll(state, DICE_LUCK + seat, rules.face_counts[die])]


@inlined
def jokers_in(rules: Rules, pink: int) -> int:
    """The same as `pink // rules.joker_price`, without the slow division."""
    return pink * rules.joker_share >> JOKER_BITS


@inlined
def pink_after(rules: Rules, player: Player, colour: int, price: int) -> int:
    """The pink goods left after paying with as few jokers as possible; below zero if the price is too high."""
    return player.goods[PINK] - max(0, price - player.goods[colour]) * rules.joker_price


@inlined
def pay(state: State, player: Player, colour: int, price: int) -> None:
    player.goods[colour] -= price
    state.bag[colour] += price


@compiled
def charge(state: State, rules: Rules, seat: int, colour: int, price: int) -> None:
    """Pay now, or ask how many jokers to use. Call it after pushing what the payment is for."""
    player = state.players[seat]
    jokers = max(0, price - player.goods[colour])
    if jokers < min(price, jokers_in(rules, player.goods[PINK])):
        push(state, PAYMENT, seat, colour, price, 0)
    else:
        pay(state, player, colour, price - jokers)
        pay(state, player, PINK, jokers * rules.joker_price)


@compiled
def give_scoring_card(state: State, seat: int, card: int) -> None:
    state.players[seat].scoring_cards |= 1 << card
    note_gain(state, seat, CARD_ITEM, card, 0)


@compiled
def give_arms(state: State, rules: Rules, seat: int, country: int) -> None:
    state.arms_left[country] -= 1
    state.players[seat].arms[country] += 1
    state.players[seat].presence[country] += rules.arms_presence
    note_gain(state, seat, ARMS_ITEM, country, NULL)


@compiled
def give_upgrader(state: State, seat: int, country: int) -> None:
    state.upgraders_left ^= 1 << country
    state.players[seat].upgraders |= 1 << country
    note_gain(state, seat, UPGRADER_ITEM, country, 0)


@compiled
def give_book(state: State, seat: int, tile: int) -> None:
    state.unseen_tiles ^= 1 << tile
    state.players[seat].books |= 1 << tile
    note_gain(state, seat, BOOK_ITEM, tile, NULL)


@inlined
def push_reward(state: State, seat: int, reward: RewardRule, source: int) -> None:
    if reward.effect == ARMS:
        push(state, TAKE_ARMS, seat, reward.countries, reward.amount, 0)
    elif reward.effect != NOTHING:
        push(state, EFFECT, seat, reward.effect, reward.amount, source)


@compiled
def give_pair(state: State, seat: int, pair: PairRule, source: int) -> None:
    """The first reward is resolved fully, and then the second."""
    push_reward(state, seat, pair.second, source)
    push_reward(state, seat, pair.first, source)


@compiled
def use_book(state: State, rules: Rules, seat: int, tile: int) -> None:
    pair, gain = rules.book_tiles[tile], state.gains[gain_of(state, BOOK_ITEM, tile)]
    state.players[seat].books ^= 1 << tile
    gain.played_round = state.round_number
    if pair.first.effect == POINTS:
        gain.points = pair.first.amount
    if pair.second.effect == POINTS:
        gain.points = pair.second.amount + (pair.first.amount if pair.first.effect == POINTS else 0)
    give_pair(state, seat, pair, FROM_BOOKS)


@compiled
def give_reward(state: State, seat: int, kind: int, thing: int, reward: RewardRule, source: int) -> None:
    """A personality or a bonus action."""
    note_gain(state, seat, kind, thing, reward.amount if reward.effect == POINTS else NULL)
    push_reward(state, seat, reward, source)
