"""Mistakes that show only when values are read together. Whatever passes is safe to play."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from simcore.config.schema import Problem
from simcore.errors import suggest
from simcore.games.dynasties.rules import terms
from simcore.games.dynasties.rules.terms import PLAYER_COUNTS

if TYPE_CHECKING:
    from simcore.games.dynasties.rules.schema import DynastiesRules

# The largest amount that an effect takes. The others ignore theirs, which must be 1.
MOST = {
    "points": 200,
    "goods": 20,
    "action_cards": 10,
    "scoring_cards": 10,
    "arms": 5,
    "child": 5,
    "trade": 5,
    "place": 5,
    "place_free": 5,
    "place_dearer": 5,
    "ship_goods": terms.MAX_CARGO,
    "tax": 50,
    "dowry": terms.DICE,
    "neutral_marriage": terms.DICE,
}


def problems(rules: "DynastiesRules") -> Iterator[Problem]:
    if sorted(row.id for row in rules.setups) != [str(count) for count in PLAYER_COUNTS]:
        yield Problem("setups", "The rows must have the ids 3, 4 and 5.")
    for colour, held, dealt in zip(terms.COLOUR_NAMES, rules.bag, rules.start_goods, strict=True):
        if held < dealt * max(PLAYER_COUNTS):
            yield Problem("bag", f"{held} {colour} goods are too few to give five players {dealt} each.")
    for die in range(1, terms.DICE + 1):
        if not any(face.die == die for face in rules.die_faces):
            yield Problem("die_faces", f"Die {die} needs at least one face.")
    yield from _amount_problems(rules)
    yield from _city_problems(rules)
    yield from _yellow_problems(rules)


def _amount_problems(rules: "DynastiesRules") -> Iterator[Problem]:
    for table in ("book_tiles", "die_faces", "personalities", "bonus_actions"):
        for row in getattr(rules, table):
            least, most = int(row.effect not in ("points", "nothing")), MOST.get(row.effect, 1)
            if not least <= row.amount <= most:
                allowed = "1" if least == most else f"from {least} to {most}"
                yield Problem(f"{table}.{row.id}.amount", f"For {row.effect} it must be {allowed}.")


def _city_problems(rules: "DynastiesRules") -> Iterator[Problem]:
    named = {f"action_cards.{row.id}.city": row.city for row in rules.action_cards if row.special == "gold_place"}
    for card in rules.green_cards:
        named |= {f"green_cards.{card.id}.city_1": card.city_1, f"green_cards.{card.id}.city_2": card.city_2}
        if card.city_1 == card.city_2:
            yield Problem(f"green_cards.{card.id}.city_2", "The two cities must differ.")
    cities = [city.id for city in rules.cities]
    for key, city in named.items():
        if city not in cities:
            yield Problem(key, f"There is no city {city!r}. {suggest(city, cities)}".strip())
    for row in rules.action_cards:
        if row.city and row.special != "gold_place":
            yield Problem(f"action_cards.{row.id}.city", "Only the special gold_place names a city.")


def _yellow_problems(rules: "DynastiesRules") -> Iterator[Problem]:
    needs = {"good": "most_goods", "country": "symbols", "symbol_1": "symbols", "symbol_2": "symbols"}
    for card in rules.yellow_cards:
        if any(card.id == green.id for green in rules.green_cards):
            yield Problem(f"yellow_cards.{card.id}.id", "A green card has this id too.")
        for column, goal in needs.items():
            if (getattr(card, column) == "none") == (card.goal == goal):
                advice = f"The goal {goal} needs it." if card.goal == goal else f"For {card.goal} it must be none."
                yield Problem(f"yellow_cards.{card.id}.{column}", advice)
