"""What a scoring card asks for, in words."""

from simcore.games.dynasties.rules.schema import DynastiesRules
from simcore.games.dynasties.rules.tables import GreenCard, YellowCard
from simcore.games.dynasties.view.labels import things
from simcore.games.dynasties.view.prompts import city_name
from simcore.games.views import listed
from simcore.text import counted

COUNTED = {  # one, and several
    "goods": ("good", "goods"),
    "figures": ("figure", "figures"),
    "married": ("married figure", "married figures"),
    "singles": ("single", "singles"),
    "princes": ("prince", "princes"),
    "princesses": ("princess", "princesses"),
    "large_fields": ("figure on a large field", "figures on large fields"),
    "small_fields": ("figure on a small field", "figures on small fields"),
    "countries": ("country with a figure", "countries with a figure"),
    "symbols": ("kind of city symbol held", "kinds of city symbols held"),
    "sets": ("set", "sets"),
    "children": ("child", "children"),
    "arms": ("coat of arms", "coats of arms"),
    "presence": ("presence", "presence"),
    "upgraders": ("upgrader", "upgraders"),
    "action_cards": ("action card in hand", "action cards in hand"),
    "book_tiles": ("unused book tile", "unused book tiles"),
}


def _counted(rules: DynastiesRules, card: YellowCard, several: bool) -> str:
    countries, goods = things(rules).values()
    words = " ".join(filter(None, [goods.get(card.good), COUNTED[card.of][several]]))
    if card.of == "sets":
        cities = listed(f"{'an' if symbol == 'anchor' else 'a'} {symbol} city" for symbol in card.symbols)
        words += f" of figures in {cities}"
    elif card.symbols:
        words += f" in {listed(dict.fromkeys(card.symbols), 'or')} cities"
    return words + (f" in {countries[card.country]}" if card.country in countries else "")


def goal(rules: DynastiesRules, row: GreenCard | YellowCard) -> str:
    """It follows "points for"."""
    if isinstance(row, GreenCard):
        return f"figures in {city_name(rules, row.city_1)} and {city_name(rules, row.city_2)}"
    card = row.spelled_out()
    things_counted = _counted(rules, card, card.number > 1 or card.goal == "most")
    if card.goal == "most":
        return f"the most {things_counted}" + f", and at least {card.number}" * (card.number > 1)
    if card.goal == "for_each":
        return f"each {things_counted}" if card.number == 1 else f"every {card.number} {things_counted}"
    if (card.of, card.number) == ("sets", 1):
        return things_counted.removeprefix("set of ")
    if card.of == "countries" and card.number > 1:
        return things_counted.replace(COUNTED["countries"][1], f"figures in {card.number} countries", 1)
    return f"at least {card.number} {things_counted}"


def terms_of(rules: DynastiesRules, row: GreenCard | YellowCard, round_number: int | None = None) -> str:
    """What it pays for what: in one round, or in each."""
    if isinstance(row, GreenCard):
        return f"{counted(row.both, 'point')} for {goal(rules, row)}, or {row.one} for one of them"
    points = [(row.round_1, row.round_2, row.round_3)[min(now, 2)] for now in range(rules.rounds)]
    if round_number or len(set(points)) == 1:
        return f"{counted(points[(round_number or 1) - 1], 'point')} for {goal(rules, row)}"
    return f"{' / '.join(map(str, points))} points, by round, for {goal(rules, row)}"
