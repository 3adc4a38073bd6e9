"""A game in progress, and the smallest changes to it."""

from typing import Annotated

from simcore.games.dynasties.rules import terms
from simcore.games.dynasties.rules.terms import COLOURS, COUNTRIES, MAX_CITIES, MAX_PERSONALITIES
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.protocol import MAX_SEATS, NULL, GameState
from simcore.kernel.records import Ints
from simcore.kernel.streams import draw, stream

# Each seat and each ship draws from streams of its own, begun anew in each round, so that two
# versions of a game keep most of their luck in common after play has diverged.
GOODS_LUCK, CARD_LUCK, DICE_LUCK, TILE_LUCK, SHIP_LUCK = range(0, 5 * MAX_SEATS, MAX_SEATS)
DEAL_LUCK = SHIP_LUCK + terms.MAX_SHIPS
PERSONALITY_LUCK, YELLOW_LUCK, COUNTRY_LUCK, LUCKS = range(DEAL_LUCK + 1, DEAL_LUCK + 5)


class Player:
    score: int
    goods: Annotated[Ints, COLOURS]
    supply: int  # figures
    hand: int  # a set of action cards; hidden, like the next two
    scoring_cards: int
    books: int
    cities: int  # where the player has a prince or a princess
    presence: Annotated[Ints, COUNTRIES]
    children: Annotated[Ints, COUNTRIES]
    arms: Annotated[Ints, COUNTRIES]
    upgraders: int  # a set of countries
    passed: int
    pass_slot: int  # the paid fields come first, then the queue
    pass_figure: int  # 1 if a figure marks the slot
    points: Annotated[Ints, terms.SOURCES]
    majority: Annotated[Ints, COUNTRIES]
    trades: Annotated[Ints, 2]  # by role, like the next three
    traded_goods: Annotated[Ints, 2]
    dowries: Annotated[Ints, 2]
    dowry_dice: Annotated[Ints, 2]


class Ship:
    goods: Annotated[Ints, COLOURS]
    waiting: int  # the seat on the large field


class Task:
    """Something that a seat has yet to decide or do. tasks.py says what the numbers mean."""

    kind: int
    seat: int
    target: int
    amount: int
    detail: int


class Gain:
    seat: int
    round_number: int
    kind: int
    thing: int
    points: int
    played_round: int
    fulfilled_round: int


class State(GameState):
    key: int
    draws: Annotated[Ints, LUCKS]
    rounds_left: int  # after this one
    stage: int
    starter: int  # of this round
    active: int  # whose turn it is
    players: Annotated[list[Player], MAX_SEATS]
    bag: Annotated[Ints, COLOURS]
    ships: Annotated[list[Ship], terms.MAX_SHIPS]

    vacant: Annotated[Ints, 2]  # by side, the set of cities whose field is free
    married: int
    with_child: int
    unfounded: int
    in_country: Annotated[Ints, COUNTRIES]
    country: Annotated[Ints, MAX_CITIES]
    occupant: Annotated[Ints, (MAX_CITIES, 2)]
    tiles_on: Annotated[Ints, MAX_CITIES]
    country_tile: Annotated[Ints, terms.MAX_COUNTRY_TILES]  # by country; the rest are not in play
    arms_left: Annotated[Ints, COUNTRIES]
    upgraders_left: int
    neutrals_left: int
    faces: Annotated[Ints, terms.DICE]

    # These piles have no order: a card or tile is picked at random when it is drawn.
    deck: int
    discards: int
    unseen_tiles: int
    undealt_green: int
    pile_size: int
    pile: Annotated[Ints, terms.MAX_YELLOW]  # yellow cards, top first

    personality_on: Annotated[Ints, MAX_PERSONALITIES]  # by field
    first_personalities: Annotated[Ints, MAX_PERSONALITIES]
    used_fields: int
    pass_slots: int  # the set of slots taken
    pass_order: Annotated[Ints, MAX_SEATS]
    blue_field: int
    used_bonuses: int

    depth: int
    tasks: Annotated[list[Task], terms.MAX_TASKS]
    # What `moves.options` found for the top task. Actions are listed afresh, as a grant or a fixed deal may come first.
    options: Annotated[Ints, 2]
    grants: int
    gain_count: int
    gains: Annotated[list[Gain], terms.MAX_ITEMS]


@compiled
def push(state: State, kind: int, seat: int, target: int, amount: int, detail: int) -> None:
    """The task pushed last is done first."""
    task = state.tasks[state.depth]
    task.kind, task.seat, task.target, task.amount, task.detail = kind, seat, target, amount, detail
    state.depth += 1


@inlined
def award(player: Player, source: int, points: int) -> None:
    player.score += points
    player.points[source] += points


@inlined
def total(goods: Ints) -> int:
    return goods[0] + goods[1] + goods[2] + goods[3] + goods[4]


@compiled
def roll(state: State, luck: int, bound: int) -> int:
    state.draws[luck] += 1
    return draw(state.key, ((state.round_number * LUCKS + luck) << 32) + state.draws[luck], bound)


@compiled
def pick(state: State, luck: int, members: int, bound: int) -> int:
    """A random member of a set that is not empty. Trying again, unlike counting off, ignores who else is in it."""
    while True:
        member = roll(state, luck, bound)
        if (members >> member) & 1:
            return member


@inlined
def shuffle_key(state: State, luck: int) -> int:
    return stream(state.key, state.round_number * LUCKS + luck)


@compiled
def note_gain(state: State, seat: int, kind: int, thing: int, points: int) -> None:
    gain = state.gains[state.gain_count]
    gain.seat, gain.round_number, gain.kind, gain.thing, gain.points = seat, state.round_number, kind, thing, points
    gain.played_round = state.round_number if kind in (terms.PERSONALITY_ITEM, terms.BONUS_ITEM) else NULL
    gain.fulfilled_round = NULL
    state.gain_count += 1


@compiled
def gain_of(state: State, kind: int, thing: int) -> int:
    """Where a card, tile or upgrader that somebody gained stands in `state.gains`."""
    at = 0
    while at < state.gain_count - 1 and (state.gains[at].kind != kind or state.gains[at].thing != thing):
        at += 1
    return at
