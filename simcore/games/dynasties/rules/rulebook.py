"""The rules as the engine reads them, for one number of players."""

from typing import Annotated

from simcore.games.dynasties.rules import terms
from simcore.games.dynasties.rules.terms import COLOURS, COUNTRIES, DICE, MAX_COST, MAX_ROUNDS
from simcore.kernel.protocol import MAX_SEATS
from simcore.kernel.records import Floats, Ints

# A yield has an entry for each effect of a die, and then one for the arms that name each country.
NAMED_ARMS = terms.DIE_EFFECTS
YIELDS = NAMED_ARMS + COUNTRIES
JOKER_BITS = 20
CITY_BYTES = (terms.MAX_CITIES + 7) // 8


class CityRule:
    symbol: int
    large_side: int
    cost: Annotated[Ints, 2]  # by side


class SpecialsRule:
    """The special actions on one card."""

    actions: int  # a set
    cities: int  # where it places for gold
    gold: Annotated[Ints, terms.PASS]  # by action


class RewardRule:
    effect: int
    amount: int
    countries: int  # from which a coat of arms may be taken


class PairRule:
    """A die's face or a book tile. With one reward, the second's effect is NOTHING."""

    first: RewardRule
    second: RewardRule
    effects: int  # as a set, which holds NOTHING only if there is no reward


class GrantedEffect:
    reward_count: int
    rewards: Annotated[list[RewardRule], terms.MAX_GRANTED_REWARDS]


class CardRule:
    """A scoring card. Green ones come first."""

    goal: int
    number: int
    counted: int
    colour: int  # or ANY, like the next
    country: int
    cities: int  # a green card's two; or those with one of the card's symbols, and all if it shows none
    part_count: int
    parts: Annotated[Ints, terms.MAX_CARD_SYMBOLS]  # the same cities, one by one or symbol by symbol
    repeats: Annotated[Ints, terms.MAX_CARD_SYMBOLS]  # how often the card shows each part's symbol
    half_points: int  # for one of a green card's cities
    points: Annotated[Ints, MAX_ROUNDS + 1]  # by round


class TileRule:
    first: int
    second: int
    crown: int
    first_raise: int  # what `upgrader_percent` adds
    second_raise: int


class Rules:
    """Plain values are named as in the rules file."""

    players: int
    rounds: int
    joker_price: int
    joker_share: int  # of one pink good, in steps of 2 ** -JOKER_BITS, rounded up
    figures: int
    neutral_figures: int
    ships: int
    ship_goods: int
    own_trade_goods: int
    waiting_goods: int
    skip_goods: int
    start_cards: int
    round_cards: int
    action_cards_kept: int
    green_cards_dealt: int
    scoring_cards_kept: int
    wreath_points: int
    anchor_goods: int
    tiles_per_city: int
    placement_surcharge: int
    singles_leave_round: int
    single_keep_cost: int
    arms_per_country: int
    arms_presence: int
    upgrader_points: int
    crowns_need_all: int
    bag: Annotated[Ints, COLOURS]
    start_goods: Annotated[Ints, COLOURS]
    seat_handicap: Annotated[Ints, MAX_SEATS]
    singles_points: Annotated[Ints, MAX_ROUNDS + 1]  # by round
    pass_fields: int
    pass_costs: Annotated[Ints, terms.MAX_PASS_FIELDS]
    blue_fields: int  # that hold a personality
    personality_fields: int  # those, and then the gold ones
    personality_costs: Annotated[Ints, terms.MAX_PERSONALITIES]
    affordable_personalities: Annotated[Ints, (2, MAX_COST + 1)]  # sets of fields: the blue or the gold ones, by budget

    city_count: int
    cities: Annotated[list[CityRule], terms.MAX_CITIES]
    in_country: Annotated[Ints, COUNTRIES]  # sets of cities, like the next three
    free_cities: int
    with_symbol: Annotated[Ints, len(terms.SYMBOL_NAMES)]
    affordable: Annotated[Ints, (2, MAX_COST + 1)]  # by side and budget
    action_card_count: int
    with_action: Annotated[Ints, terms.PASS]  # sets of action cards, like the next two
    payable: Annotated[Ints, (MAX_COST + 1, terms.PASS)]  # by budget in gold, and action
    placing_in: Annotated[Ints, (CITY_BYTES, 256)]  # for gold, by each byte of a set of cities
    actions_on: Annotated[Ints, terms.MAX_ACTION_CARDS]  # sets of actions, skipping among them
    specials: Annotated[list[SpecialsRule], terms.MAX_ACTION_CARDS]
    tile_count: int
    book_tiles: Annotated[list[PairRule], terms.MAX_TILES]
    face_counts: Annotated[Ints, DICE]
    faces_of: Annotated[Ints, (DICE, terms.MAX_FACES)]
    die_faces: Annotated[list[PairRule], terms.MAX_FACES]
    green_count: int
    yellow_count: int
    scoring_cards: Annotated[list[CardRule], terms.MAX_SCORING_CARDS]
    counting: Annotated[Ints, len(terms.COUNTED_NAMES)]  # sets of yellow cards, by what they count
    country_tile_count: int
    country_tiles: Annotated[list[TileRule], terms.MAX_COUNTRY_TILES]
    personality_count: int
    personalities: Annotated[list[RewardRule], terms.MAX_PERSONALITIES]
    bonus_count: int
    bonus_actions: Annotated[list[RewardRule], terms.MAX_BONUSES]
    shared_bonuses: int

    # Averages, for the bots.
    die_yield: Annotated[Floats, YIELDS]  # from one die
    tile_yield: Annotated[Floats, YIELDS]
    yellow_points: Annotated[Floats, MAX_ROUNDS + 1]  # on a yellow card, by round
    dearest_field: int
    dearest_special: int
