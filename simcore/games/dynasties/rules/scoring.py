"""Scoring cards, country majorities and crowns."""

from typing import Any

from simcore.games.dynasties.rules.counting import countries_of, needed, tally
from simcore.games.dynasties.rules.rulebook import CardRule, Rules
from simcore.games.dynasties.rules.state import State, award, gain_of
from simcore.games.dynasties.rules.terms import (
    CITIES,
    COUNTRIES,
    CROWN,
    FOR_EACH,
    FROM_CROWNS,
    FROM_HANDICAP,
    FROM_MAJORITY,
    FROM_UPGRADERS,
    UPGRADER_ITEM,
)
from simcore.kernel.bits import has, how_many
from simcore.kernel.compiler import compiled, inlined


@compiled
def card_points(state: State, rules: Rules, seat: int, card: CardRule) -> int:
    """What a scoring card would pay now. It is fulfilled if that is more than nothing."""
    cities, points = state.players[seat].cities, card.points[state.round_number]
    if card.goal == CITIES:
        held = how_many(cities & card.cities)
        return (held >> 1) * points + (held & 1) * card.half_points  # for both, or for one
    have = tally(state, rules, card, seat, cities)
    if card.goal == FOR_EACH:
        return points * (have // card.number)
    return points if have >= needed(state, rules, card, seat) else 0


def place_prize(first: Any, second: Any, ahead: Any, presence: Any) -> Any:
    """`ahead` counts the seats with more presence, so a tie for first leaves no second.

    It is plain arithmetic, so that whole columns of stored boards can be scored by it too.
    """
    return (first * (ahead == 0) + second * (ahead == 1)) * (presence > 0)


compiled_prize = inlined(place_prize)


@compiled
def majority_points(state: State, rules: Rules, seat: int, country: int) -> tuple[int, int]:
    """What a country pays as things stand, for the place and for the upgrader."""
    player, tile, ahead = state.players[seat], rules.country_tiles[state.country_tile[country]], 0
    presence, more = player.presence[country], rules.upgrader_points
    for other in range(rules.players):
        ahead += state.players[other].presence[country] > presence
    extra = compiled_prize(more + tile.first_raise, more + tile.second_raise, ahead, presence)
    return compiled_prize(tile.first, tile.second, ahead, presence), extra if has(player.upgraders, country) else 0


@compiled
def crown_points(state: State, rules: Rules, cities: int) -> int:
    crowned, points = countries_of(state, cities & rules.with_symbol[CROWN]), 0
    for country in range(COUNTRIES):
        points += (crowned >> country & 1) * rules.country_tiles[state.country_tile[country]].crown
    return 0 if rules.crowns_need_all and how_many(crowned) < COUNTRIES else points


@compiled
def score_game(state: State, rules: Rules) -> None:
    for seat in range(rules.players):
        player = state.players[seat]
        for country in range(COUNTRIES):
            player.majority[country], extra = majority_points(state, rules, seat, country)
            award(player, FROM_MAJORITY, player.majority[country])
            if extra:
                award(player, FROM_UPGRADERS, extra)
                state.gains[gain_of(state, UPGRADER_ITEM, country)].points = extra
        award(player, FROM_CROWNS, crown_points(state, rules, player.cities))
        award(player, FROM_HANDICAP, rules.seat_handicap[seat])
