"""The rules as compiled code reads them, for one number of players."""

from typing import Annotated

from simcore.games.russian_railroads.rules.bag import KINDS, MOST
from simcore.games.russian_railroads.rules.terms import (
    COLOUR_COUNT,
    EFFECT_CHOICES,
    LINE_COUNT,
    MAX_ACTIONS,
    MAX_CARDS,
    MAX_ENGINEERS,
    MAX_GAPS,
    MAX_INDUSTRY,
    MAX_LENGTH,
    MAX_OPTIONS,
    MAX_PLAYERS,
    MAX_RATES,
    MAX_ROOM,
    MAX_ROUNDS,
    MAX_SIDES,
    MAX_SPECIALS,
    MAX_TILE,
    MOST_PIECES,
    SLOTS,
)
from simcore.kernel.records import Ints

DOUBLERS, POINTS, ROUBLES, TEMPORARY_WORKERS, WORKERS = range(KINDS, KINDS + 5)
FEW_KINDS, FEW = 2, 3


class Rate:
    """So much for every `each` of a count, up to a limit."""

    gives: int  # a kind of the bag, or one of the five above
    amount: int
    counts: int
    each: int
    limit: int


class Effect:
    """One with options gives nothing itself. Each option is an effect without any."""

    bag: int  # what takes further decisions: steps and tiles
    unusual: int  # it gives something besides the bag, doublers, points and roubles
    varies: int  # it has options or rates
    doubler: int
    point: int
    rouble: int
    may_give: int  # a bag that holds each kind which it can give, by any option or rate
    may_repeat: int
    temporary_worker: int
    worker: int
    black_worker: int
    hire: int
    card_engineer: int
    first_place: int
    second_place: int
    repeats: int
    token: int
    card: int
    end_bonus: int
    second_marker: int
    medal: int
    revaluation: int
    extra_locomotive: int
    engineer_points: int
    locomotive_points: int
    pays_points: int  # in any way
    options: int  # a set of choices of the `option` decision
    rate_count: int
    rates: Annotated[list[Rate], MAX_RATES]


class GrantedEffect:
    """It is no part of the rules, so it brings its options along."""

    effect: Effect
    options: Annotated[list[Effect], MAX_SIDES]


class Gives:
    """What an action gives outright, as floats for the bots to multiply."""

    doublers: float
    industry: float
    rich_steps: float  # of `Action.rich_colour`
    # Each of these is 1 or 0.
    any_kind: float
    tiles: float
    pieces: float  # roubles or temporary workers
    first_place: float


class Action:
    """A board space or an engineer."""

    workers: int
    roubles: int
    never_fills: int
    repeatable: int
    shows_black: int
    number: int  # an engineer's
    pile: int
    # The first kinds in its bag, and how many of each; the rest are 0.
    kinds: Annotated[Ints, FEW_KINDS]
    amounts: Annotated[Ints, FEW_KINDS]
    rich_colour: int  # the first that it gives from brown on
    gives: Gives
    effect: Effect


class Special:
    line: int
    colour: int
    space: int
    reach: int  # what the line's locomotives must reach; 0 if they are not needed
    round_points: int
    needs_medal: int
    doubles_line: int
    effect: Effect


class EndBonusCard:
    counts: int
    points: int
    at_least: int
    more_points: int
    more_at_least: int


class Rules:
    players: int
    rounds: int
    workers: int
    roubles: int
    tiles_per_pile: int
    a_engineers: int
    b_engineers: int
    public_engineers: int
    own_place_allowed: int
    start_bonus_mode: int
    doubler_spaces: int
    doubler_supply: int
    starting_locomotive: int
    extra_locomotive: int
    black_worker_steps: int
    repeat_any_piece: int
    repeat_shared_space: int
    repeat_black_step: int
    majority_needs_engineer: int
    removed_end_bonuses: int
    declined_card_points: int
    engineer_majority: Annotated[Ints, MAX_PLAYERS]
    pass_points: Annotated[Ints, MAX_PLAYERS]
    seat_handicap: Annotated[Ints, MAX_PLAYERS]

    length: Annotated[Ints, LINE_COUNT]
    colours: Annotated[Ints, LINE_COUNT]
    slots: Annotated[Ints, LINE_COUNT]
    all_slots: int  # a set of line * SLOTS + slot
    end_points: Annotated[Ints, LINE_COUNT]
    unlock_space: Annotated[Ints, COLOUR_COUNT]
    next_unlock: Annotated[Ints, MAX_LENGTH + FEW + 1]  # the first colour unlocked on or past a space, or else black
    track_points: Annotated[Ints, (2, COLOUR_COUNT)]  # plain, then revalued
    track_rises: Annotated[Ints, (2, COLOUR_COUNT)]  # what each colour has over the one before
    # By the space of black on the Trans-Siberian.
    unlocked_colours: Annotated[Ints, MAX_LENGTH + 1]  # sets
    may_lay: Annotated[Ints, (MAX_LENGTH + 1, LINE_COUNT, COLOUR_COUNT)]  # the line has the colour, and it is unlocked
    open_markers: Annotated[Ints, MAX_LENGTH + 1]  # the same as a set of line * COLOUR_COUNT + colour

    paid_choices: Annotated[Ints, KINDS]  # the set of choices of the `effect` decision that each kind pays for
    payers: Annotated[Ints, EFFECT_CHOICES]  # and for each choice, a bag with one of each kind that pays for it

    # Spaces, then engineers. The choice after the last action is to pass, or to let a repeat lapse.
    space_count: int
    action_count: int
    open_spaces: Annotated[Ints, MAX_ROUNDS + 1]  # sets, by round
    # Sets of actions, so that most need no check of their own.
    affordable: Annotated[Ints, (MOST_PIECES + 1, MOST_PIECES + 1)]  # by pieces in hand, and roubles among them
    move_on_actions: int
    needs_more: Annotated[Ints, (KINDS, MAX_ROOM + 1)]  # by kind, and room for it and the narrower kinds
    needs_more_doublers: Annotated[Ints, MOST + 1]
    locked_actions: Annotated[Ints, MAX_LENGTH + 1]  # by black's space: they give a colour that they cannot unlock
    claiming_actions: Annotated[Ints, 2]  # first place, and second
    hiring_actions: int
    plain_actions: int  # room for each kind is all that they need
    rigid_actions: int  # and none of their effects can make room for another
    choosing_actions: int  # they have options
    counting_actions: int  # they have a rate
    # And sets for the bots.
    simple_actions: int  # besides points and a place, they give at most FEW each of FEW_KINDS kinds
    giving_actions: Annotated[Ints, KINDS]  # by any option or rate
    repeating_actions: int
    rich_actions: Annotated[Ints, COLOUR_COUNT]  # by `rich_colour`
    black_actions: int  # they show black track
    endless_actions: int  # they never fill
    cheap_actions: int  # they cost one worker
    actions: Annotated[list[Action], MAX_ACTIONS]
    engineer_piles: Annotated[Ints, (3, MAX_ENGINEERS)]
    pile_sizes: Annotated[Ints, 3]

    specials: Annotated[list[Special], MAX_SPECIALS]
    line_specials: Annotated[Ints, LINE_COUNT]  # sets
    track_specials: Annotated[Ints, (LINE_COUNT, COLOUR_COUNT)]
    round_specials: int  # those that count in a round's scoring
    doubling_specials: int
    shifting_specials: int  # what they give depends on the board
    built_specials: Annotated[Ints, (LINE_COUNT, COLOUR_COUNT, MAX_LENGTH + 1)]  # on or behind a marker's space
    reached_specials: Annotated[Ints, SLOTS * MAX_TILE + 1]  # by reach
    paying_specials: Annotated[Ints, 2]  # without the medal, and with it
    star_points: Annotated[Ints, (MAX_SPECIALS // 8, 256)]  # the round points of a set, by each of its bytes

    industry_points: Annotated[Ints, MAX_INDUSTRY]
    gap_at: Annotated[Ints, MAX_INDUSTRY]  # which gap a step is, or NOTHING
    industry_effects: Annotated[list[Effect], MAX_INDUSTRY]
    rewarding_steps: int  # a set
    gaps: int
    industry_limit: Annotated[Ints, MAX_GAPS + 1]  # the furthest step, by factories built

    piled_tiles: int  # a set of numbers
    tile_row: Annotated[Ints, MAX_TILE + 1]  # number -> row of the factory table
    tile_number: Annotated[Ints, MAX_TILE]
    factories: Annotated[list[Effect], MAX_TILE + 1]  # by number

    token_count: int
    tokens: Annotated[list[Effect], MAX_CARDS]
    card_count: int
    cards: Annotated[list[Effect], MAX_CARDS]
    start_bonus_count: int
    start_bonuses: Annotated[list[Effect], MAX_CARDS]
    end_bonus_count: int  # the choice after the last card is to take points instead
    end_bonuses: Annotated[list[EndBonusCard], MAX_CARDS]
    goal_cards: int  # the set of those with an `at_least`
    options: Annotated[list[Effect], MAX_SIDES + MAX_OPTIONS]  # by choice; those of a grant are in the state
