"""How many a player has of what a yellow card counts."""

from simcore.games.dynasties.rules import terms
from simcore.games.dynasties.rules.rulebook import CardRule, Rules
from simcore.games.dynasties.rules.state import State, total
from simcore.games.dynasties.rules.terms import ANY, COUNTRIES, MAX_CITIES, PRINCE, PRINCESS, SYMBOLS
from simcore.kernel.bits import has, how_many, lowest
from simcore.kernel.compiler import compiled, inlined


@inlined
def countries_of(state: State, cities: int) -> int:
    """The set of countries in which these cities lie."""
    countries = 0
    for country in range(COUNTRIES):
        countries |= (cities & state.in_country[country] != 0) << country
    return countries


@inlined
def counting_cities(state: State, card: CardRule) -> int:
    """The cities in the card's country that show one of its symbols."""
    return card.cities if card.country == ANY else card.cities & state.in_country[card.country]


@compiled
def side_counts(rules: Rules, card: CardRule, city: int, side: int) -> bool:
    """Whether a figure on this side of a city is of the kind that the card counts."""
    if card.counted in (terms.PRINCES, terms.PRINCESSES):
        return side == (PRINCE if card.counted == terms.PRINCES else PRINCESS)
    if card.counted in (terms.LARGE_FIELDS, terms.SMALL_FIELDS):
        return (side == rules.cities[city].large_side) == (card.counted == terms.LARGE_FIELDS)
    return True


@compiled
def sets_in(card: CardRule, cities: int) -> int:
    """Complete sets of the card's symbols. One city cannot stand for two of them."""
    sets = MAX_CITIES
    for part in range(card.part_count):
        sets = min(sets, how_many(cities & card.parts[part]) // card.repeats[part])
    return sets


@compiled
def _pieces(state: State, rules: Rules, card: CardRule, seat: int, there: int) -> int:
    """What is kept by country, and not by city."""
    player, count = state.players[seat], how_many(there) if card.counted == terms.PRESENCE else 0
    for country in range(COUNTRIES):
        if card.country not in (ANY, country):
            continue
        if card.counted == terms.CHILDREN:
            count += player.children[country]
        elif card.counted == terms.COATS_OF_ARMS:
            count += player.arms[country]
        elif card.counted == terms.PRESENCE:
            count += player.children[country] + player.arms[country] * rules.arms_presence
        elif has(player.upgraders, country):
            count += 1
    return count


@compiled
def tally(state: State, rules: Rules, card: CardRule, seat: int, cities: int) -> int:
    """What the card counts for a seat that has its figures in `cities`."""
    player, counted, count = state.players[seat], card.counted, 0
    there = cities & counting_cities(state, card)
    if counted == terms.HELD_GOODS:
        count = total(player.goods) if card.colour == ANY else player.goods[card.colour]
    elif counted == terms.FIGURES:
        count = how_many(there)
    elif counted == terms.MARRIED:
        count = how_many(there & state.married)
    elif counted == terms.SINGLES:
        count = how_many(there & ~state.married)
    elif counted <= terms.SMALL_FIELDS:
        while there:
            city = lowest(there)
            there &= there - 1
            if side_counts(rules, card, city, PRINCE if state.occupant[city, PRINCE] == seat else PRINCESS):
                count += 1
    elif counted == terms.HELD_COUNTRIES:
        count = how_many(countries_of(state, there))
    elif counted == terms.HELD_SYMBOLS:
        for symbol in range(SYMBOLS):
            count += min(1, there & rules.with_symbol[symbol])
    elif counted == terms.SETS:
        count = sets_in(card, there)
    elif counted <= terms.UPGRADERS:
        count = _pieces(state, rules, card, seat, there)
    else:
        count = how_many(player.hand if counted == terms.HELD_CARDS else player.books)
    return count


@compiled
def needed(state: State, rules: Rules, card: CardRule, seat: int) -> int:
    """The card's number; for "most", the best rival's tally if that is higher. A tie is enough."""
    least = card.number
    if card.goal == terms.MOST:
        for other in range(rules.players):
            if other != seat:
                least = max(least, tally(state, rules, card, other, state.players[other].cities))
    return least
