"""What a bot keeps between decisions: its plan, and the worth of things as it last worked them out."""

from typing import Annotated

from simcore.bots.protocol import BotMemory
from simcore.games.russian_railroads.heuristic.weights import Weights
from simcore.games.russian_railroads.rules.bag import KINDS
from simcore.games.russian_railroads.rules.rulebook import FEW, Effect
from simcore.games.russian_railroads.rules.terms import (
    COLOUR_COUNT,
    COUNTS,
    LINE_COUNT,
    MAX_ACTIONS,
    MAX_SPECIALS,
    MAX_TILE,
    PLANS,
    SLOTS,
)
from simcore.kernel.records import Floats, Ints

AHEAD = FEW  # track steps looked ahead
INDUSTRY_AHEAD = 5


class Memory(BotMemory):
    weights: Weights
    planned_round: int
    own_progress: Annotated[Ints, len(PLANS)]
    rival_progress: Annotated[Ints, len(PLANS)]
    crowds: Annotated[Ints, len(PLANS)]
    racers: float  # rivals who build the Trans-Siberian, the one plan that needs the same spaces all game
    rushes: Annotated[Floats, KINDS]  # the urgency of an action by its first kind, with so many racers
    rounds: float  # scorings left, this round's included
    hope: float  # the share of hopes that still counts
    card_units: Annotated[Floats, len(COUNTS)]  # what own end-bonus cards and engineers pay for one more

    # A stamp sums up what a table was worked out from.
    stamp: int
    line_stamps: Annotated[Ints, LINE_COUNT]
    line_changes: Annotated[Ints, LINE_COUNT]  # the bits in which each differs from the one before
    unsplit: int  # the set of lines that have changed since `kinds` took in their steps
    hired: int  # the stamp of `races`

    prizes: Annotated[Floats, MAX_SPECIALS]
    near: Annotated[Floats, MAX_SPECIALS]
    steps: Annotated[Floats, (LINE_COUNT, COLOUR_COUNT, AHEAD + 1)]  # so many steps of one marker
    followers: Annotated[Floats, (LINE_COUNT, COLOUR_COUNT, 2)]  # the next colour's step: as a hope, and if unlocked
    opened: Annotated[Floats, (LINE_COUNT, COLOUR_COUNT)]  # the next colour's step, if it waits for just this one
    # So many of one kind of the bag, put to their best use. Only industry goes past AHEAD, and AGAIN has no row.
    kinds: Annotated[Floats, (KINDS, INDUSTRY_AHEAD + 1)]
    reaches_known: Annotated[Ints, LINE_COUNT]  # sets
    reaches: Annotated[Floats, (LINE_COUNT, SLOTS * MAX_TILE + 1)]
    chain_reaches: Annotated[Ints, LINE_COUNT]
    chained: int  # the locomotive that `chains` are for
    chains_known: int  # a set
    chains: Annotated[Floats, LINE_COUNT * SLOTS]
    races_known: int  # a set
    races: Annotated[Floats, MAX_ACTIONS]  # what an engineer adds to the majority prize
    gains: Annotated[Floats, MAX_ACTIONS + 1]  # of the actions on offer; the choice after the last has none
    marker_steps: Annotated[Floats, (2, INDUSTRY_AHEAD + 1)]
    best_repeat: float
    next_engineer: float
    first_rouble: float
    rival_steps: Annotated[Floats, COLOUR_COUNT]  # the most that a rival's step would pay; below 0 if none can take it
    rival_doubler: float
    rival_factories: float
    counted_now: Effect  # an effect with its rates worked out, while it is valued
    counted_later: Effect
