"""What can wait on the stack of pending tasks: first the decisions, then the steps that need no choice."""

from itertools import combinations_with_replacement

import numpy as np

from simcore.games.dynasties.rules.terms import COLOURS, MAX_CARGO

# Beside each, what its task's `target`, `amount` and `detail` hold.
(
    ACTION,
    CARD,  # the action
    PAYMENT,  # colour, price
    SPLIT_GOODS,  # ship, -, the chooser
    CHOOSE_GOODS,  # ship, the smaller group, the splitter
    TAKE_GOOD,  # ship, goods left to take
    PLACE_AGAIN,  # -, placements left, surcharge
    SPLIT_DICE,  # -, -, the chooser
    CHOOSE_DICE,  # the single die, -, the splitter
    USE_DIE,  # set of dice, uses left
    TAKE_ARMS,  # set of countries, arms left to take
    BEAR_CHILD,  # -, children left to place
    KEEP_CARD,  # -, cards seen from the top of the pile
    TAKE_PERSONALITY,  # whether from a gold field
    TAKE_TAX,  # the rival, goods left to take
    PASS_FIELD,
    DISCARD,
    BONUS_ACTION,
    FOUND_COUNTRY,  # city, -, side
    TAKE_UPGRADER,
    WED_NEUTRAL,  # -, dice to use
    DISCARD_SCORING,
    # From here on a move is 2 * thing + way, such as a city and its side.
    SHIP,  # -, trades left
    FIELD,  # set of cities, surcharge, set of sides
    FOUND_FIELD,
    USE_BOOK,  # tile
    SINGLE,  # set of cities still to decide
    SCORING_CARD,  # set of cards held back
    # Steps.
    EFFECT,  # effect, its amount, the source of its points
    REWARD,  # city
    WEDDING,  # city
    RESTOCK,  # ship
) = range(32)
FIRST_PAIRED, FIRST_STEP = SHIP, EFFECT
# The decisions that come `amount` times.
REPEATED = sum(1 << kind for kind in (SHIP, TAKE_GOOD, TAKE_TAX, TAKE_ARMS, BEAR_CHILD))
YES, NO = range(2)  # the ways of USE_BOOK, SINGLE, SCORING_CARD and PLACE_AGAIN: use, keep, play, place; or not
SMALLER, LARGER = range(2)  # the shares of a split

# The parts of a round. The next begins when the stack is empty.
TURNS, UNLOADING, BONUSES, BLUE_BONUS, LAST_UNLOADING, SINGLES, CARDS = range(7)

# A splitter names the smaller of the two groups. These are all such groups, smallest first.
GROUP_COLOURS = tuple(
    group for size in range(1, MAX_CARGO // 2 + 1) for group in combinations_with_replacement(range(COLOURS), size)
)
GROUPS = np.array([[group.count(colour) for colour in range(COLOURS)] for group in GROUP_COLOURS], np.int64)
# The sets of groups that a cargo allows: by its goods of each colour, and by their number in all.
_MEMBERS, _COUNTS = 1 << np.arange(len(GROUPS)), np.arange(MAX_CARGO + 1)[:, None]
GROUPS_OF_COLOUR = np.array([(needs <= _COUNTS) @ _MEMBERS for needs in GROUPS.T])
GROUPS_OF_SIZE = (2 * GROUPS.sum(axis=1) <= _COUNTS) @ _MEMBERS
