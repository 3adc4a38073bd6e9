"""The names of decisions, choices and items, and each move in words."""

from collections.abc import Sequence

from simcore.config.schema import Row
from simcore.games.dynasties.rules.effect_text import parse_effect
from simcore.games.dynasties.rules.packing import pack_granted
from simcore.games.dynasties.rules.rulebook import GrantedEffect
from simcore.games.dynasties.rules.schema import DynastiesRules
from simcore.games.dynasties.rules.tables import Gift, Reward
from simcore.games.dynasties.view.labels import DECISIONS, KINDS, PLANS, choice_labels, goods_label, things
from simcore.games.game import Language, Vocabulary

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
    "take_good": "takes a good from the ship: {}",
    "place_again": {"place": "places again", "stop": "places no more"},
    "split_dice": "splits the dowry: {} against the other two dice",
    "choose_dice": {"one": "chooses the single die", "two": "chooses the two dice"},
    "use_die": "uses {}",
    "arms": "takes a coat of arms: {}",
    "child": "has a child in {}",
    "keep_card": "keeps a scoring card: {}",
    "personality": "uses a personality: {}",
    "tax": "takes a good from a rival: {}",
    "pass_field": {"field": "pays for passing field {}", "queue": "joins the queue"},
    "discard": "discards {}",
    "bonus_action": "takes a bonus action: {}",
    "found_country": "adds it to a country: {}",
    "upgrader": "takes an upgrader: {}",
    "neutral_marriage": "marries a neutral figure in {}",
    "discard_scoring": "gives up a scoring card: {}",
    "ship": {"large": "takes the large field of ship {}", "small": "takes the small field of ship {}"},
    "field": {"prince": "places a prince in {}", "princess": "places a princess in {}"},
    "found_city": {"prince": "founds {} with a prince", "princess": "founds {} with a princess"},
    "book": {"use": "uses a book tile: {}", "keep": "keeps a book tile: {}"},
    "single": {"keep": "pays to keep the single in {}", "release": "takes back the single from {}"},
    "scoring_card": {"play": "plays a scoring card: {}", "hold": "holds back a scoring card: {}"},
}


def vocabulary(rules: DynastiesRules) -> Vocabulary:
    choices = choice_labels(rules)
    items = {
        "scoring_card": choices["keep_card"],
        "personality": choices["personality"],
        "book": {row.id: row.label for row in rules.book_tiles},
        "bonus_action": choices["bonus_action"],
        "arms": choices["arms"],
        "upgrader": choices["upgrader"],
    }
    columns = {
        "country_tiles": {row.id: row.label for row in rules.country_tiles},
        "personalities": items["personality"],
    }
    labels = {"decision": DECISIONS, "kind": KINDS, "plan": PLANS, **things(rules), **columns, **choices}
    # A kind of item shares its group with the decision of the same name.
    labels |= {kind: named | choices[kind] for kind, named in items.items()}
    choice_ids, item_ids, column_ids = (
        {group: list(named) for group, named in groups.items()} for groups in (choices, items, columns)
    )
    language = Language(GrantedEffect, pack_granted, lambda text: _gifts_in_words(rules, parse_effect(text)))
    return Vocabulary(choice_ids, item_ids, column_ids, rules.renamed(labels), language)


def _in_words(rules: DynastiesRules, gift: Gift) -> str:
    template, colour = EFFECTS.get(gift.effect, "{n} {colour} good{s}"), things(rules)["good"].get(gift.effect)
    words = template.format(n=gift.amount, s="" if gift.amount == 1 else "s", colour=colour)
    return words if gift.country == "any" else f"{words} of {things(rules)['country'][gift.country]}"


def _gifts_in_words(rules: DynastiesRules, gifts: Sequence[Gift]) -> str:
    return " and ".join(_in_words(rules, gift) for gift in gifts)


def reward_in_words(rules: DynastiesRules, row: Reward) -> str:
    return _gifts_in_words(rules, row.gifts)


def row_of(rules: DynastiesRules, decision: str, key: str) -> Row | None:
    """The component that a decision's choice is about, if it is about one."""
    tables: dict[str, Sequence[Row]] = {
        **dict.fromkeys(("card", "discard"), rules.action_cards),
        **dict.fromkeys(("child", "neutral_marriage", "field", "found_city", "single"), rules.cities),
        **dict.fromkeys(("keep_card", "discard_scoring", "scoring_card"), (*rules.green_cards, *rules.yellow_cards)),
        **dict.fromkeys(("split_dice", "use_die"), rules.die_faces),
        "personality": rules.personalities,
        "bonus_action": rules.bonus_actions,
        "book": rules.book_tiles,
    }
    return next((row for row in tables.get(decision, ()) if row.id == key), None)


def _thing(rules: DynastiesRules, decision: str, key: str) -> str:
    """What a decision is about, by name. A reward comes with what it gives."""
    if row := row_of(rules, decision, key):
        return f"{row.label} ({reward_in_words(rules, row)})" if isinstance(row, Reward) else row.label
    countries, goods = things(rules).values()
    return goods_label(goods, key.split("+")) if decision == "split_goods" else (countries | goods).get(key, key)


def narrate(rules: DynastiesRules, decision: str, choice: str) -> str:
    if name := rules.names.get(f"{decision}.{choice}"):
        return f"chooses {name}"
    if decision == "action":
        return ACTIONS.get(choice) or narrate(rules, "book", choice)
    if decision == "payment" and choice == "jokers_0":
        return "pays without jokers"
    sentence, key = SENTENCES[decision], choice
    if isinstance(sentence, dict):
        way, _, key = choice.partition("_")
        sentence = sentence[way]
    return sentence.format(_thing(rules, decision, key))
