"""The names of decisions, choices and items, and each move in words."""

from collections.abc import Iterable, Sequence

from simcore.config.schema import Row
from simcore.games.dynasties.rules.schema import DieFace, DynastiesRules, Reward
from simcore.games.dynasties.rules.tasks import GROUP_COLOURS
from simcore.games.dynasties.rules.terms import (
    ACTION_NAMES,
    COLOUR_NAMES,
    COUNTRY_NAMES,
    MAX_COST,
    MAX_SURCHARGE,
    SIDE_NAMES,
)
from simcore.games.game import Vocabulary

ACTIONS = {
    "prince": "will place a prince",
    "princess": "will place a princess",
    "trade": "will trade",
    "personality": "will use a personality",
    "gold_place": "will place for gold",
    "gold_personality": "will use a gold personality",
    "double_trade": "will trade twice",
    "front_pass": "passes to the foremost free field",
    "skip": "will discard a card for a good",
    "pass": "passes",
}
EFFECTS = {
    "nothing": "nothing",
    "points": "{n} point{s}",
    "goods": "{n} good{s} from the bag",
    "action_cards": "{n} action card{s}",
    "scoring_cards": "draw {n} scoring card{s} and keep 1",
    "arms": "{n} coat{s} of arms",
    "child": "{n} birth{s}",
    "trade": "{n} trade{s}",
    "place": "{n} placement{s} at the normal cost",
    "place_free": "{n} free placement{s}",
    "place_dearer": "up to {n} placement{s} at a surcharge",
    "ship_goods": "{n} good{s} from each ship",
    "blue_field": "a second bonus action",
    "tax": "one good for every {n} that a rival has",
    "dowry": "roll the dice and use {n}",
    "found_city": "found a free city",
    "upgrader": "an upgrader",
    "neutral_marriage": "marry a neutral figure, roll the dice and use {n}",
}
# Decision -> its sentence. A choice of the form way_thing has a sentence for each way.
SENTENCES: dict[str, str | dict[str, str]] = {
    "card": "plays {}",
    "payment": {"jokers": "pays {} of the price in pink jokers"},
    "split_goods": "splits the ship: {} against the rest",
    "choose_goods": {"smaller": "chooses the goods set apart", "larger": "chooses the rest of the ship"},
    "take_good": "takes a {} good from the ship",
    "place_again": {"place": "places again", "stop": "places no more"},
    "split_dice": "splits the dowry: {} against the other two dice",
    "choose_dice": {"one": "chooses the single die", "two": "chooses the two dice"},
    "use_die": "uses {}",
    "arms": "takes a coat of arms of {}",
    "child": "has a child in {}",
    "keep_card": "keeps the scoring card {}",
    "personality": "uses the personality {}",
    "tax": "takes a {} good from a rival",
    "pass_field": {"field": "pays for passing field {}", "queue": "joins the queue"},
    "discard": "discards {}",
    "bonus_action": "takes the bonus action {}",
    "found_country": "founds it in {}",
    "upgrader": "takes the upgrader of {}",
    "neutral_marriage": "marries a neutral figure in {}",
    "discard_scoring": "gives up the scoring card {}",
    "ship": {"large": "takes the large field of ship {}", "small": "takes the small field of ship {}"},
    "field": {"prince": "places a prince in {}", "princess": "places a princess in {}"},
    "found_city": {"prince": "founds {} with a prince", "princess": "founds {} with a princess"},
    "book": {"use": "uses the book tile {}", "keep": "keeps the book tile {}"},
    "single": {"keep": "pays to keep the single in {}", "release": "takes back the single from {}"},
    "scoring_card": {"play": "plays the scoring card {}", "hold": "holds back the scoring card {}"},
}


def _ids(rows: Iterable[Row]) -> list[str]:
    return [row.id for row in rows]


def _paired(ways: Sequence[str], things: Iterable[object]) -> list[str]:
    return [f"{way}_{thing}" for thing in things for way in ways]


def vocabulary(rules: DynastiesRules) -> Vocabulary:
    cities, tiles, faces = _ids(rules.cities), _ids(rules.book_tiles), _ids(rules.die_faces)
    scoring_cards = _ids([*rules.green_cards, *rules.yellow_cards])
    choices = {  # in the order of tasks.py
        "action": [*ACTION_NAMES, *_paired(["use"], tiles)],
        "card": _ids(rules.action_cards),
        "payment": _paired(["jokers"], range(MAX_COST + MAX_SURCHARGE + 1)),
        "split_goods": ["+".join(COLOUR_NAMES[colour] for colour in group) for group in GROUP_COLOURS],
        "choose_goods": ["smaller_group", "larger_group"],
        "take_good": COLOUR_NAMES,
        "place_again": ["place", "stop"],
        "split_dice": faces,
        "choose_dice": ["one_die", "two_dice"],
        "use_die": faces,
        "arms": COUNTRY_NAMES,
        "child": cities,
        "keep_card": scoring_cards,
        "personality": _ids(rules.personalities),
        "tax": COLOUR_NAMES,
        "pass_field": [*_paired(["field"], range(1, len(rules.pass_costs) + 1)), "queue"],
        "discard": _ids(rules.action_cards),
        "bonus_action": _ids(rules.bonus_actions),
        "found_country": COUNTRY_NAMES,
        "upgrader": COUNTRY_NAMES,
        "neutral_marriage": cities,
        "discard_scoring": scoring_cards,
        "ship": _paired(["large", "small"], range(1, rules.ships + 1)),
        "field": _paired(SIDE_NAMES, cities),
        "found_city": _paired(SIDE_NAMES, cities),
        "book": _paired(["use", "keep"], tiles),
        "single": _paired(["keep", "release"], cities),
        "scoring_card": _paired(["play", "hold"], scoring_cards),
    }
    items = {
        "scoring_card": scoring_cards,
        "personality": _ids(rules.personalities),
        "book": tiles,
        "bonus_action": _ids(rules.bonus_actions),
        "arms": COUNTRY_NAMES,
        "upgrader": COUNTRY_NAMES,
    }
    columns = {"country_tiles": _ids(rules.country_tiles), "personalities": items["personality"]}
    return Vocabulary(choices, items, columns)


def _explained(rows: Sequence[Reward | DieFace], name: str) -> str:
    row = next(row for row in rows if row.id == name)
    return f"{name} ({EFFECTS[row.effect].format(n=row.amount, s='' if row.amount == 1 else 's')})"


def narrate(rules: DynastiesRules, decision: str, choice: str) -> str:
    if decision == "action":
        return ACTIONS.get(choice) or narrate(rules, "book", choice)
    if decision == "payment" and choice == "jokers_0":
        return "pays without jokers"
    sentence, thing = SENTENCES[decision], choice
    if isinstance(sentence, dict):
        way, _, thing = choice.partition("_")
        sentence = sentence[way]
    rewards: dict[str, Sequence[Reward | DieFace]] = {
        "split_dice": rules.die_faces,
        "use_die": rules.die_faces,
        "personality": rules.personalities,
        "bonus_action": rules.bonus_actions,
        "book": rules.book_tiles,
    }
    if decision in rewards:
        thing = _explained(rewards[decision], thing)
    elif decision in ("arms", "found_country", "upgrader"):
        thing = "the Empire" if thing == "empire" else thing.title()
    return sentence.format(thing)
