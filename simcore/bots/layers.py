"""A network as compiled code reads it: inputs → 256 → 128 → a head for each choice, fact and value.

All is in 16-bit integers, so adding and subtracting the rows of changed inputs keeps the first layer exact. There are
no biases: input 0, and unit 0 of each layer, are always on.
"""

from typing import Annotated, Any

from simcore.kernel import vectors
from simcore.kernel.bits import SPARE_ROOM
from simcore.kernel.compiler import inlined
from simcore.kernel.protocol import MAX_MOVES, MAX_SEATS
from simcore.kernel.records import Floats, Ints, Shorts

WIDE, NARROW = 256, 128
UNUSED = (0, 63, 127, 191, 255)  # in the first layer: the bias, and those that `find_positive` leaves out
ONE = 512  # in the first layer, and for every unit
SECOND_ONE, HEAD_ONE = 2**vectors.PRODUCT_BITS, 2048
MAX_INPUTS, MAX_HEADS, MAX_CELLS, MAX_FACTS, MAX_DECISIONS = 4096, 3072, 512, 96, 32
MAX_SETS = 62
MAX_CHANGES = MAX_SEATS * MAX_INPUTS + 8 * SPARE_ROOM  # the rivals share their inputs
FACT_BITS = 7
FACT_ROOM = 1 << FACT_BITS
MAX_FORECASTS = 64
LEANING_STEPS = 4

# The first heads. The lead is counted in close margins, and its head adds to the lead that the game works out.
VALUE_HEADS = ("win", "win by lead", "lead", "plan", "rating")
WIN, WIN_BY_LEAD, LEAD, PLAN, RATING = range(5)


class SetCell:
    """A number of a view that is a set."""

    place: int
    members: int  # all that it can hold


class Fact:
    head: int  # of a mark, that of its first member
    unit: float  # 0 for a mark


class Network:
    first: Annotated[Shorts, (MAX_INPUTS, WIDE)]
    second: Annotated[Shorts, (WIDE, NARROW)]
    heads: Annotated[Shorts, (MAX_HEADS, NARROW)]
    scales: Annotated[Shorts, (3, MAX_CELLS)]  # of the view's counts, as `find_levels` takes them
    first_input: Annotated[Shorts, MAX_CELLS]  # by number of the view
    set_count: int
    sets: Annotated[list[SetCell], MAX_SETS]
    first_choice: Annotated[Ints, MAX_DECISIONS]  # the head of each decision's first choice
    facts: Annotated[list[Fact], MAX_FACTS]
    first_forecast: int  # their heads
    forecast_count: int


class Accumulator:
    """One seat's pass through the network, which its next decision builds on."""

    wide: Annotated[Shorts, WIDE]
    narrow: Annotated[Shorts, NARROW]
    levels: Annotated[Shorts, MAX_CELLS]  # what `wide` stands for: how many inputs of each count are on,
    sets: Annotated[Ints, MAX_SETS]  # and which of each set
    owner: int  # the network and leaning that `wide` is of; 0 for none
    lead: float  # as the game works it out, in close margins
    position: Any  # the game's View


class Scratch:
    """Room for one decision of a network."""

    levels: Annotated[Shorts, MAX_CELLS]
    sets: Annotated[Ints, MAX_CELLS // vectors.LEVEL_SET + 1]
    places: Annotated[Ints, MAX_CELLS + SPARE_ROOM]  # of the numbers that have changed
    switched: Annotated[Ints, (2, MAX_CHANGES)]  # the inputs that came on, and that went off
    chances: Annotated[Floats, MAX_MOVES]
    forecasts: Annotated[Floats, MAX_FORECASTS]
    notes: Any  # the game's Notes
    move_views: Annotated[list[Any], MAX_MOVES]
    no_facts: Any  # a MoveView of zeros
    terms: Annotated[Ints, MAX_MOVES * MAX_FACTS + SPARE_ROOM]  # move * FACT_ROOM + fact, for each that is not 0


@inlined
def second_layer(network: Network, accumulator: Accumulator) -> None:
    """Most units of the first layer are off, and their rows are skipped."""
    accumulator.wide[0] = ONE
    vectors.clear(accumulator.narrow)
    vectors.add_weighted_rows(accumulator.narrow, network.second, accumulator.wide)
    vectors.rectify(accumulator.narrow)
    accumulator.narrow[0] = ONE


@inlined
def output(network: Network, narrow: Any, head: int) -> float:
    return vectors.dot(narrow, network.heads[head]) * (1.0 / (ONE * HEAD_ONE))
