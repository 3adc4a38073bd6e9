"""What a bot keeps between decisions, and the small sums that all of its valuation shares."""

from typing import Annotated

from simcore.bots.protocol import BotMemory
from simcore.games.dynasties.heuristic.weights import Weights
from simcore.games.dynasties.rules.terms import (
    COLOURS,
    COUNTRIES,
    DICE,
    GOLD_PLACE,
    MAX_ACTION_CARDS,
    MAX_BONUSES,
    MAX_CARGO,
    MAX_CITIES,
    MAX_COST,
    MAX_SCORING_CARDS,
    MAX_SURCHARGE,
    PASS,
    SPECIALS,
    SYMBOLS,
)
from simcore.kernel.compiler import inlined
from simcore.kernel.protocol import MAX_SEATS
from simcore.kernel.records import Floats, Ints

NEVER = -1000.0  # the worth of what cannot be done
MAX_PRICE = MAX_COST + MAX_SURCHARGE


class Stock:
    """What goods are worth to one player."""

    goods: Annotated[Ints, COLOURS]
    appetite: Annotated[Floats, COLOURS]  # the number of goods at which half of their whole worth is reached
    held: Annotated[Floats, COLOURS]  # the worth of `goods`
    next_good: Annotated[Floats, COLOURS]


class Memory(BotMemory):
    weights: Weights
    planned_round: int
    foresight: float

    # The appraisal of the board. It is a function of the position alone, and is kept while that stays the same.
    seen: Annotated[Ints, 6]
    depth: int
    cards_now: int  # action cards left for this round, beside the one being played
    turns_now: float  # the same, with the bonus action
    turns: float  # in the rest of the game
    rival_turns: float
    room: Annotated[Floats, 2]  # by side, from 0 when no field is open to 1 when many are
    far: float  # the share counted of what comes at the end of the game
    sureness: float  # of a lead of one in a country
    threat: Annotated[Floats, MAX_SEATS]  # the share counted of points taken from each seat
    presence: Annotated[Floats, COUNTRIES]  # one more
    placed: Annotated[Floats, COUNTRIES]  # the chance of first or second place
    raised: Annotated[Floats, COUNTRIES]  # the points that `upgrader_percent` should add
    crown: Annotated[Floats, COUNTRIES]
    goal: Annotated[Floats, (2, MAX_CITIES)]  # progress on scoring cards, by placing on that side there
    wedding_goal: float  # and by marrying
    die: float  # an average one
    unwed: float  # lost by one more single that stays so
    mean_good: float
    symbol: Annotated[Floats, (COUNTRIES, SYMBOLS)]  # the reward for placing there
    marrying: Annotated[Floats, 2]  # by role
    courting: Annotated[Floats, (2, MAX_COST + 1)]  # being single, by role and by the cost of the other field
    field: Annotated[Floats, (MAX_CITIES, 2)]  # before paying
    best_field: Annotated[Floats, (2, MAX_COST + 1)]  # by side and cost
    reach: Annotated[Floats, (2, MAX_COST + 1)]  # by side and budget
    most_goods: Annotated[Floats, COLOURS]  # points on the cards that ask for the most of one colour
    goods_cards: int  # the other cards in hand that count goods
    counted_colours: int  # the set of colours that any of these cards may count

    # Worked out for each decision.
    stock: Stock
    rival_stock: Stock
    rival_goods: Annotated[Ints, COLOURS]
    goods_needed: Annotated[Ints, MAX_SCORING_CARDS]  # for each of `goods_cards`
    kept_pink: int
    jokers: int  # that the bot can pay with
    joker_loss: Annotated[Floats, MAX_PRICE + 2]  # by their number; one too many is -NEVER
    budget: Annotated[Ints, 2]  # by side, with jokers
    placeable: Annotated[Floats, 2]  # by side, how surely a card will let the bot place there
    gold_reach: float
    rated_turn: int  # these two tell whether the worths of actions and cards still hold
    rated_books: int
    gain: Annotated[Floats, PASS]  # by action
    given_up: Annotated[Floats, (GOLD_PLACE, 2)]  # a basic action on a card, by whether the card is played for it
    usable: Annotated[Ints, PASS]  # by action, the set of cards
    best_play: Annotated[Floats, PASS + 1]  # by action, with the best of those
    bonus: Annotated[Floats, MAX_BONUSES]  # best first
    special: Annotated[Floats, (MAX_ACTION_CARDS, SPECIALS)]  # by card, and by action from GOLD_PLACE on
    rival_presence: Annotated[Floats, COUNTRIES]
    faces: Annotated[Floats, (2, DICE)]  # the dice, to the bot and to the rival
    cargo: Annotated[Floats, (2, COLOURS, MAX_CARGO + 1)]  # likewise, some of a ship's goods


@inlined
def either(flag: int, yes: float, no: float) -> float:
    """`yes` for a flag of 1 and `no` for 0, without a branch for the processor to guess."""
    return flag * yes + (1 - flag) * no


@inlined
def chance(lead: float) -> float:
    """An S-curve from 0 to 1, which it reaches at a lead of 2. It needs neither exp nor a division."""
    part = max(-1.0, min(1.0, 0.5 * lead))
    return 0.5 + part * (0.75 - 0.25 * part * part)
