"""What players call each decision, choice, item and plan."""

from collections import Counter
from collections.abc import Iterable, Mapping

from simcore.config.schema import Row
from simcore.games.dynasties.rules.schema import DynastiesRules
from simcore.games.dynasties.rules.tasks import GROUP_COLOURS
from simcore.games.dynasties.rules.terms import COLOUR_NAMES, MAX_COST, MAX_SURCHARGE

Named = dict[str, str]

DECISIONS = {
    "action": "Action",
    "card": "Action card to play",
    "payment": "Payment",
    "split_goods": "Splitting a ship's goods",
    "choose_goods": "Choosing a share of goods",
    "take_good": "Good from a ship",
    "place_again": "Placing again",
    "split_dice": "Splitting the dowry",
    "choose_dice": "Choosing a share of the dowry",
    "use_die": "Die to use",
    "arms": "Coat of arms",
    "child": "City for a child",
    "keep_card": "Scoring card to keep",
    "personality": "Personality",
    "tax": "Good from a rival",
    "pass_field": "Field on the passing track",
    "discard": "Action card to discard",
    "bonus_action": "Bonus action",
    "found_country": "Country for a free city",
    "upgrader": "Upgrader",
    "neutral_marriage": "City for a neutral marriage",
    "discard_scoring": "Scoring card to give up",
    "ship": "Field on a ship",
    "field": "Field in a city",
    "found_city": "Free city to found",
    "book": "New book tile",
    "single": "Keeping a single",
    "scoring_card": "Playing a scoring card",
}
KINDS = {
    "scoring_card": "Scoring card",
    "personality": "Personality",
    "book": "Book tile",
    "bonus_action": "Bonus action",
    "arms": "Coat of arms",
    "upgrader": "Upgrader",
}
PLANS = {"crowns": "Crown cities", "weddings": "Weddings", "cards": "Scoring cards", "balanced": "Balanced"}
COUNTRIES = {"britain": "Britain", "france": "France", "spain": "Spain", "empire": "Empire"}
ACTIONS = {
    "prince": "Place a prince",
    "princess": "Place a princess",
    "trade": "Trade",
    "personality": "Use a personality",
    "gold_place": "Place for gold",
    "gold_personality": "Use a gold personality",
    "double_trade": "Trade twice",
    "front_pass": "Pass to the front",
    "skip": "Discard for a good",
    "pass": "Pass",
}
SIDES = {"prince": "Prince in {}", "princess": "Princess in {}"}


def _rows(rows: Iterable[Row]) -> Named:
    return {row.id: row.label for row in rows}


def _paired(ways: Mapping[str, str], things: Mapping[str, str]) -> Named:
    return {f"{way}_{key}": words.format(label) for key, label in things.items() for way, words in ways.items()}


def _numbers(first: int, last: int) -> Named:
    return {str(number): str(number) for number in range(first, last + 1)}


def things(rules: DynastiesRules) -> dict[str, Named]:
    """The names from which those of the choices are made."""
    return rules.renamed({"country": COUNTRIES, "good": {colour: colour.capitalize() for colour in COLOUR_NAMES}})


def goods_label(goods: Named, colours: Iterable[str]) -> str:
    return " + ".join(f"{count} {goods[colour]}" for colour, count in Counter(colours).items())


def choice_labels(rules: DynastiesRules) -> dict[str, Named]:
    """Each decision's choices by id. Both are in the order of their numbers."""
    countries, goods = things(rules).values()
    cities, tiles, faces = _rows(rules.cities), _rows(rules.book_tiles), _rows(rules.die_faces)
    action_cards, scoring_cards = _rows(rules.action_cards), _rows([*rules.green_cards, *rules.yellow_cards])
    groups = [[COLOUR_NAMES[colour] for colour in group] for group in GROUP_COLOURS]
    fields = _paired({"field": "Passing field {}"}, _numbers(1, len(rules.pass_costs)))
    ship_fields = {"large": "Large field of ship {}", "small": "Small field of ship {}"}
    jokers = _paired({"jokers": "{} jokers"}, _numbers(0, MAX_COST + MAX_SURCHARGE))
    return {
        "action": ACTIONS | _paired({"use": "Use: {}"}, tiles),
        "card": action_cards,
        "payment": jokers | {"jokers_0": "No jokers", "jokers_1": "1 joker"},
        "split_goods": {"+".join(group): goods_label(goods, group) for group in groups},
        "choose_goods": {"smaller_group": "The goods set apart", "larger_group": "The rest of the ship"},
        "take_good": goods,
        "place_again": {"place": "Place again", "stop": "Place no more"},
        "split_dice": faces,
        "choose_dice": {"one_die": "The single die", "two_dice": "The two dice"},
        "use_die": faces,
        "arms": countries,
        "child": cities,
        "keep_card": scoring_cards,
        "personality": _rows(rules.personalities),
        "tax": goods,
        "pass_field": fields | {"queue": "Queue"},
        "discard": action_cards,
        "bonus_action": _rows(rules.bonus_actions),
        "found_country": countries,
        "upgrader": countries,
        "neutral_marriage": cities,
        "discard_scoring": scoring_cards,
        "ship": _paired(ship_fields, _numbers(1, rules.ships)),
        "field": _paired(SIDES, cities),
        "found_city": _paired(SIDES, cities),
        "book": _paired({"use": "Use: {}", "keep": "Keep: {}"}, tiles),
        "single": _paired({"keep": "Stay in {}", "release": "Leave {}"}, cities),
        "scoring_card": _paired({"play": "Play: {}", "hold": "Hold: {}"}, scoring_cards),
    }
