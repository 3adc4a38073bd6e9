"""The game's fixed terms, and how large its tables may be."""

LINES = ("transsib", "petersburg", "kiev")
TRANSSIB, PETERSBURG, KIEV = range(3)
LINE_COUNT = 3

COLOURS = ("black", "gray", "brown", "natural", "white")
BLACK, GRAY, BROWN, NATURAL, WHITE = range(5)
COLOUR_COUNT = 5

PLANS = (*LINES, "industry")

DECISIONS = (
    "start_bonus",
    "action",
    "move_on",
    "pay",
    "effect",
    "locomotive",
    "replace_factory",
    "repeat",
    "token",
    "card",
    "end_bonus",
    "option",
)
START_BONUS, ACTION, MOVE_ON, PAY, EFFECT, PLACE_LOCOMOTIVE, REPLACE_FACTORY = range(7)
REPEAT, TOKEN, CARD, END_BONUS, OPTION = range(7, 12)

PIECES = ("worker", "temporary_worker", "black_worker", "rouble")
WORKER, TEMPORARY_WORKER, BLACK_WORKER, ROUBLE = range(4)

ITEM_KINDS = ("end_bonus", "engineer", "token", "card", "factory", "start_bonus")
END_BONUS_ITEM, ENGINEER_ITEM, TOKEN_ITEM, CARD_ITEM, FACTORY_ITEM, START_BONUS_ITEM = range(6)

# The three lines come first, so that a line is its own source.
SOURCES = (*LINES, "industry", "line_ends", "actions", "factories", "passing", "end_bonus", "majority", "handicap")
FROM_INDUSTRY, FROM_LINE_ENDS, FROM_ACTIONS, FROM_FACTORIES, FROM_PASSING = range(3, 8)
FROM_END_BONUS, FROM_MAJORITY, FROM_HANDICAP = range(8, 11)

# What an end-bonus card or a `per` can count. Where the `rounds` table has the number, it has the same name.
COUNTS = (
    *("flat", "finished_lines", "factories", "doublers", "locomotives", "majority"),
    *("black_track", "extra_workers", "tokens", "engineers"),
    *("roubles", "workers", "end_bonuses", "turn_order", "revalued", "kiev_medal"),
    *("locomotive_count", "best_locomotives", "engineer_numbers", "top_engineer"),
    *("industry", "industry_1", "industry_2", "income", "industry_income"),
    *(f"{line}_income" for line in LINES),
    *(f"{line}_reach" for line in LINES),
    *(f"{colour}_track" for colour in COLOURS[1:]),
    *(f"{line}_{colour}" for line in LINES for colour in COLOURS),
)
FLAT, PER_FINISHED_LINE, PER_FACTORY, PER_DOUBLER, PER_LOCOMOTIVE, FOR_MAJORITY = range(6)
PER_BLACK_SPACE, PER_EXTRA_WORKER, PER_TOKEN, PER_ENGINEER = range(6, 10)
PER_ROUBLE, PER_WORKER, PER_END_BONUS, PER_PLACE, IF_REVALUED, IF_MEDAL = range(10, 16)
PER_FILLED_SLOT, PER_BEST_LOCOMOTIVES, PER_ENGINEER_NUMBER, PER_TOP_ENGINEER = range(16, 20)
PER_INDUSTRY, PER_FIRST_MARKER, PER_SECOND_MARKER, PER_INCOME, PER_INDUSTRY_INCOME = range(20, 25)
# Each of these is the first of a group: by line, by line, by colour from gray on, and by line and then colour.
PER_LINE_INCOME, PER_REACH, PER_GRAY_SPACE, PER_LINE_SPACE = map(
    COUNTS.index, ("transsib_income", "transsib_reach", "gray_track", "transsib_black")
)

ENGINEER_PILES = ("A", "B", "card")
PILE_A, PILE_B, CARD_PILE = range(3)

START_BONUS_MODES = ("draft", "random", "none")
DRAFTED, DEALT, NO_BONUS = range(3)

NOBODY = NOTHING = -1

MAX_PLAYERS = 4
MAX_ROUNDS = 10
MAX_SPACES = 32
MAX_ENGINEERS = 24
MAX_NUMBER = 99  # of an engineer
MAX_ACTIONS = MAX_SPACES + MAX_ENGINEERS
MAX_LENGTH = 24
SLOTS = 2  # for locomotives, on one line
MAX_TILE = 15
MAX_ROOM = 8 * MAX_TILE  # for one kind of effect; tiles can be the most
MAX_GAPS = 8
MAX_INDUSTRY = 30
MAX_SPECIALS = 32
MAX_CARDS = 16  # of each kind: ? tokens, ? cards, end-bonus cards, start bonuses
MAX_REMOVED = 4
MOST_PIECES = 12  # that an action can cost
MAX_ITEMS = 400
MAX_FULL_STEPS = 5  # track steps in an action that must be done in full
MAX_COUNT = 999  # a count stops here, so that no score can overflow
MAX_RATES = 3  # times `per` in one option
MAX_SIDES = 4  # options of one effect. The first so many choices of the `option` decision are those of a grant.
MAX_OPTIONS = 50  # different ones, in all the tables

# The choices of the `effect` decision. Below FIRST_MARKER, a choice is line * COLOUR_COUNT + colour.
FIRST_MARKER, SECOND_MARKER, TAKE_DOUBLER, TAKE_LOCOMOTIVE, TAKE_TOKEN, TAKE_CARD, LAPSE, NEW_FACTORY = range(15, 23)
SPARE_FACTORY = NEW_FACTORY + 1  # the two alternate, with a pair for each row of the factory table
EFFECT_CHOICES = NEW_FACTORY + 2 * MAX_TILE
