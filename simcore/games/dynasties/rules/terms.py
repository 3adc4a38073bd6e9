"""The game's fixed terms, as names and as the numbers that compiled code uses, and the room in its tables."""

from typing import Literal, get_args

PLAYER_COUNTS = (3, 4, 5)

Colour = Literal["black", "white", "gold", "blue", "pink"]
COLOUR_NAMES: tuple[str, ...] = get_args(Colour)
BLACK, WHITE, GOLD, BLUE, PINK = range(5)
COLOURS = 5

Country = Literal["britain", "france", "spain", "empire"]
COUNTRY_NAMES: tuple[str, ...] = get_args(Country)
COUNTRIES = 4
ALL_COUNTRIES = (1 << COUNTRIES) - 1

Symbol = Literal["crown", "book", "wreath", "anchor"]
SYMBOL_NAMES: tuple[str, ...] = get_args(Symbol)
CROWN, BOOK, WREATH, ANCHOR = range(4)
SYMBOLS = 4

# A city's two fields. A side's number is also the colour that pays for it.
Side = Literal["prince", "princess"]
SIDE_NAMES: tuple[str, ...] = get_args(Side)
PRINCE, PRINCESS = range(2)
EITHER_SIDE = 3  # as a set of sides

BasicAction = Literal["prince", "princess", "trade", "personality"]
Special = Literal["gold_place", "gold_personality", "double_trade", "front_pass"]
ACTION_NAMES: tuple[str, ...] = (*get_args(BasicAction), *get_args(Special), "skip", "pass")
TRADE, PERSONALITY, GOLD_PLACE, GOLD_PERSONALITY, DOUBLE_TRADE, FRONT_PASS, SKIP, PASS, FIRST_TILE = range(2, 11)
SPECIALS = SKIP - GOLD_PLACE

# A die cannot show an effect that rolls or places, so every chain of effects ends.
DieEffect = Literal["nothing", "points", "goods", "action_cards", "scoring_cards", "arms", "child", "trade"]
Effect = Literal[
    DieEffect,
    "place",
    "place_free",
    "place_dearer",
    "ship_goods",
    "blue_field",
    "tax",
    "dowry",
    "found_city",
    "upgrader",
    "neutral_marriage",
]
EFFECT_NAMES: tuple[str, ...] = get_args(Effect)
NOTHING, POINTS, GOODS, ACTION_CARDS, SCORING_CARDS, ARMS, CHILD, TRADES, PLACE, PLACE_FREE = range(10)
PLACE_DEARER, SHIP_GOODS, BLUE_FIELD, TAX, DOWRY, FOUND_CITY, UPGRADER, NEUTRAL_MARRIAGE = range(10, 18)
GOODS_OF_COLOUR = len(EFFECT_NAMES)  # only a grant gives these: the colour's number is added
DIE_EFFECTS = len(get_args(DieEffect))

# What a yellow card can count, in groups by what may narrow the count.
Counted = Literal[
    "goods",
    "figures",
    "married",
    "singles",
    "princes",
    "princesses",
    "large_fields",
    "small_fields",
    "countries",
    "symbols",
    "sets",
    "children",
    "arms",
    "presence",
    "upgraders",
    "action_cards",
    "book_tiles",
]
COUNTED_NAMES: tuple[str, ...] = get_args(Counted)
HELD_GOODS = 0  # by colour
FIGURES, MARRIED, SINGLES, PRINCES, PRINCESSES, LARGE_FIELDS, SMALL_FIELDS = range(1, 8)  # by country and symbol
HELD_COUNTRIES, HELD_SYMBOLS, SETS = range(8, 11)  # the variety among those figures
CHILDREN, COATS_OF_ARMS, PRESENCE, UPGRADERS = range(11, 15)  # by country
HELD_CARDS, HELD_TILES = range(15, 17)
ANY = -1  # in place of a colour or a country

GeneralGoal = Literal["most", "for_each", "at_least"]
ShortGoal = Literal["most_goods", "most_crowns", "all_countries", "symbols", "married"]
GOAL_NAMES: tuple[str, ...] = get_args(GeneralGoal)
MOST, FOR_EACH, AT_LEAST, CITIES = range(4)  # the last is that of the green cards
SHORT_GOALS: dict[str, dict[str, object]] = {
    "most_goods": {"goal": "most", "of": "goods"},
    "most_crowns": {"goal": "most", "of": "figures", "symbol_1": "crown"},
    "all_countries": {"goal": "at_least", "number": COUNTRIES, "of": "countries"},
    "symbols": {"goal": "at_least", "of": "sets"},
    "married": {"goal": "for_each", "of": "married"},
}

SOURCE_NAMES = (
    "wreaths",
    "singles",
    "cards",
    "dowries",
    "books",
    "personalities",
    "bonus_actions",
    "majority",
    "upgraders",
    "crowns",
    "handicap",
)
FROM_WREATHS, FROM_SINGLES, FROM_CARDS, FROM_DOWRIES, FROM_BOOKS, FROM_PERSONALITIES = range(6)
FROM_BONUSES, FROM_MAJORITY, FROM_UPGRADERS, FROM_CROWNS, FROM_HANDICAP, SOURCES = range(6, 12)

CARD_ITEM, PERSONALITY_ITEM, BOOK_ITEM, BONUS_ITEM, ARMS_ITEM, UPGRADER_ITEM = range(6)
CHOOSER, SPLITTER = range(2)  # the large field and the small one
NOBODY, NEUTRAL = -1, -2  # in place of a seat
FREE = -1  # in place of a surcharge
DICE = 3

# Cards, cities and tiles are kept as sets of bits, so no table may pass 62 rows.
MAX_CITIES = 40
ANY_CITY = (1 << MAX_CITIES) - 1
MAX_ACTION_CARDS = 60
MAX_CARD_ACTIONS = 4
MAX_CARD_SYMBOLS = 3
MAX_GREEN, MAX_YELLOW = 24, 36
MAX_SCORING_CARDS = MAX_GREEN + MAX_YELLOW
MAX_TILES = 30
MAX_FACES = 36
MAX_COUNTRY_TILES = 12
MAX_PERSONALITIES = 12
MAX_BONUSES = 12
MAX_SHIPS = 5
MAX_CARGO = 7
MAX_PASS_FIELDS = 5
MAX_ROUNDS = 5
MAX_ARMS = 12  # for each country
MAX_COST = 9
MAX_SURCHARGE = 5
MAX_GRANTS = 24
MAX_GRANTED_REWARDS = 4  # in one effect
# Cards, tiles, arms and upgraders are gained once; personalities and up to six bonus actions in every round.
MAX_ITEMS = (
    MAX_SCORING_CARDS + MAX_TILES + COUNTRIES * (MAX_ARMS + 1) + MAX_ROUNDS * (MAX_PERSONALITIES + 6) + MAX_GRANTS
)
# Only book tiles nest, and each leaves at most its second reward, a further placement and a marriage waiting.
MAX_TASKS = 3 * MAX_TILES + 26 + MAX_GRANTED_REWARDS
