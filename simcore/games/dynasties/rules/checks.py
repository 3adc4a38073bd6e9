"""Mistakes that show only when values are read together. Whatever passes is safe to play."""

from collections.abc import Iterator

from simcore.config.schema import Problem
from simcore.errors import suggest
from simcore.games.dynasties.rules import terms
from simcore.games.dynasties.rules.tables import ActionCard, GreenCard, Tables, YellowCard
from simcore.games.dynasties.rules.terms import PLAYER_COUNTS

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
SYMBOL_COLUMNS = ("symbol_1", "symbol_2", "symbol_3")
SHORT_NEEDS: dict[str, tuple[str, ...]] = {"most_goods": ("good",), "symbols": ("country", "symbol_1")}
# The columns that may narrow each count.
NARROWED_BY: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(terms.COUNTED_NAMES[terms.FIGURES : terms.CHILDREN], ("country", *SYMBOL_COLUMNS)),
    **dict.fromkeys(terms.COUNTED_NAMES[terms.CHILDREN : terms.HELD_CARDS], ("country",)),
    "goods": ("good",),
    "countries": SYMBOL_COLUMNS,
    "action_cards": (),
    "book_tiles": (),
}


def find_problems(rules: Tables) -> Iterator[Problem]:
    if sorted(row.id for row in rules.setups) != [str(count) for count in PLAYER_COUNTS]:
        yield Problem("setups", "The rows must have the ids 3, 4 and 5.")
    for colour, held, dealt in zip(terms.COLOUR_NAMES, rules.bag, rules.start_goods, strict=True):
        if held < dealt * max(PLAYER_COUNTS):
            yield Problem("bag", f"{held} {colour} goods are too few to give five players {dealt} each.")
    for die in range(1, terms.DICE + 1):
        if not any(face.die == die for face in rules.die_faces):
            yield Problem("die_faces", f"Die {die} needs at least one face.")
    yield from _reward_problems(rules)
    for action_card in rules.action_cards:
        yield from _action_card_problems(rules, action_card)
    for green_card in rules.green_cards:
        yield from _green_problems(rules, green_card)
    for yellow_card in rules.yellow_cards:
        yield from _yellow_problems(rules, yellow_card)


def _reward_problems(rules: Tables) -> Iterator[Problem]:
    for table in ("book_tiles", "die_faces", "personalities", "bonus_actions"):
        for row in getattr(rules, table):
            key, cells = f"{table}.{row.id}", row.model_dump()
            for suffix in ("", "_2") if "effect_2" in cells else ("",):
                effect = cells[f"effect{suffix}"]
                least, most = int(effect not in ("points", "nothing")), MOST.get(effect, 1)
                if suffix and effect == "nothing" and cells["amount_2"] > 1:
                    yield Problem(f"{key}.amount_2", "There is no effect_2 for this amount.")
                elif not least <= cells[f"amount{suffix}"] <= most:
                    allowed = "1" if least == most else f"from {least} to {most}"
                    yield Problem(f"{key}.amount{suffix}", f"For {effect} it must be {allowed}.")
                if effect != "arms" and cells.get(f"country{suffix}", "any") != "any":
                    yield Problem(f"{key}.country{suffix}", f"Only arms name a country; for {effect} it must be any.")


def _unknown_city(rules: Tables, key: str, city: str) -> Iterator[Problem]:
    cities = [row.id for row in rules.cities]
    if city not in cities:
        yield Problem(key, f"There is no city {city!r}. {suggest(city, cities)}".strip())


def _action_card_problems(rules: Tables, card: ActionCard) -> Iterator[Problem]:
    key = f"action_cards.{card.id}"
    for column, special, city in (("city", card.special, card.city), ("city_2", card.special_2, card.city_2)):
        if special == "gold_place":
            yield from _unknown_city(rules, f"{key}.{column}", city)
        elif city:
            yield Problem(f"{key}.{column}", "Only the special gold_place names a city.")
    count = len(card.basics) + len(card.specials)
    if count == 0:
        yield Problem(f"{key}.action_1", "A card needs at least one action.")
    elif count > terms.MAX_CARD_ACTIONS:
        column = "special" if card.special_2 == "none" else "special_2"
        yield Problem(f"{key}.{column}", f"A card has at most {terms.MAX_CARD_ACTIONS} actions; this one has {count}.")
    if card.special_2 == "none":
        if card.gold_2:
            yield Problem(f"{key}.gold_2", "There is no special_2 to pay for.")
    elif (card.special, card.city) == (card.special_2, card.city_2):
        yield Problem(f"{key}.special_2", "The two specials must differ.")
    elif card.special == card.special_2 and card.gold != card.gold_2:
        yield Problem(f"{key}.gold_2", "Two placements on one card must cost the same.")


def _green_problems(rules: Tables, card: GreenCard) -> Iterator[Problem]:
    yield from _unknown_city(rules, f"green_cards.{card.id}.city_1", card.city_1)
    yield from _unknown_city(rules, f"green_cards.{card.id}.city_2", card.city_2)
    if card.city_1 == card.city_2:
        yield Problem(f"green_cards.{card.id}.city_2", "The two cities must differ.")


def _yellow_problems(rules: Tables, card: YellowCard) -> Iterator[Problem]:
    key, short = f"yellow_cards.{card.id}", card.goal in terms.SHORT_GOALS
    if any(card.id == green.id for green in rules.green_cards):
        yield Problem(f"{key}.id", "A green card has this id too.")
    if short:
        subject, needs = f"the goal {card.goal}", SHORT_NEEDS.get(card.goal, ())
        takes = (*needs, *SYMBOL_COLUMNS) if card.goal == "symbols" else needs
        if card.number != 1:
            yield Problem(f"{key}.number", f"For {subject} it must be 1. Use most, for_each or at_least.")
    elif card.of == "none":
        yield Problem(f"{key}.of", f"The goal {card.goal} needs something to count.")
        return
    else:
        subject, needs = f"a count of {card.of}", ("symbol_1",) if card.of == "sets" else ()
        takes = ("of", *NARROWED_BY[card.of])
        if card.number > (most := _most_of(card)):
            yield Problem(f"{key}.number", f"No player can have more than {most} of these.")
    for column in ("of", "good", "country", *SYMBOL_COLUMNS):
        given = getattr(card, column) != "none"
        if column in needs and not given:
            yield Problem(f"{key}.{column}", f"{subject.capitalize()} needs it.")
        elif given and column not in takes:
            yield Problem(f"{key}.{column}", f"For {subject} it must be none.")
    if not short and card.of != "sets" and len(set(card.symbols)) < len(card.symbols):
        column = "symbol_2" if card.symbol_1 == card.symbol_2 else "symbol_3"
        yield Problem(f"{key}.{column}", "Only sets can show a symbol twice.")


def _most_of(card: YellowCard) -> int:
    """A limit that the game itself sets. Those of the supply are left out, so that an experiment may empty it."""
    if card.of == "symbols":
        return len(card.symbols) or terms.SYMBOLS
    if card.of in ("countries", "upgraders"):
        return terms.COUNTRIES if card.country == "none" else 1
    return card.number
