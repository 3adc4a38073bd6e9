"""Scoring cards, country majorities and crowns."""

from simcore.games.dynasties.rules.rulebook import CardRule, Rules
from simcore.games.dynasties.rules.state import State, award, gain_of
from simcore.games.dynasties.rules.terms import (
    ALL_COUNTRIES,
    CITIES,
    COUNTRIES,
    CROWN,
    FROM_CROWNS,
    FROM_HANDICAP,
    FROM_MAJORITY,
    FROM_UPGRADERS,
    MOST_CROWNS,
    MOST_GOODS,
    SYMBOLS,
    UPGRADER_ITEM,
)
from simcore.kernel.bits import has, how_many
from simcore.kernel.compiler import compiled, inlined


@inlined
def countries_of(state: State, cities: int) -> int:
    """The set of countries in which these cities lie."""
    countries = 0
    for country in range(COUNTRIES):
        if cities & state.in_country[country]:
            countries |= 1 << country
    return countries


@compiled
def best_rival(state: State, rules: Rules, seat: int, card: CardRule) -> int:
    """For a card that asks for the most of something, the most that another player has."""
    best = 0
    for other in range(rules.players):
        rival = state.players[other]
        if other != seat and card.goal == MOST_GOODS:
            best = max(best, rival.goods[card.subject])
        elif other != seat:
            best = max(best, how_many(rival.cities & rules.with_symbol[CROWN]))
    return best


@compiled
def card_points(state: State, rules: Rules, seat: int, card: CardRule) -> int:
    """What a scoring card would pay now. It is fulfilled if that is more than nothing."""
    player, points = state.players[seat], card.points[state.round_number]
    if card.goal == CITIES:
        held = how_many(player.cities & (card.first | card.second))
        return points if held == 2 else held * card.half_points
    if card.goal == MOST_GOODS:
        met = player.goods[card.subject] >= max(1, best_rival(state, rules, seat, card))
    elif card.goal == MOST_CROWNS:
        met = how_many(player.cities & rules.with_symbol[CROWN]) >= max(1, best_rival(state, rules, seat, card))
    elif card.goal == ALL_COUNTRIES:
        met = how_many(countries_of(state, player.cities)) == COUNTRIES
    elif card.goal == SYMBOLS:
        there = player.cities & state.in_country[card.subject] & (card.first | card.second)
        met = there & card.first != 0 and there & card.second != 0 and how_many(there) >= 2
    else:
        return points * how_many(player.cities & state.married)
    return points if met else 0


@compiled
def _score_majority(state: State, rules: Rules, country: int) -> None:
    most, leaders, next_most = 0, 0, 0
    for seat in range(rules.players):
        presence = state.players[seat].presence[country]
        if presence > most:
            most, leaders, next_most = presence, 1, most
        elif presence == most:
            leaders += 1
        else:
            next_most = max(next_most, presence)
    tile = rules.country_tiles[state.country_tile[country]]
    for seat in range(rules.players):
        player = state.players[seat]
        presence = player.presence[country]
        if presence > 0 and (presence == most or (presence == next_most and leaders == 1)):
            player.majority[country] = tile.first if presence == most else tile.second
            award(player, FROM_MAJORITY, player.majority[country])
            if has(player.upgraders, country):
                award(player, FROM_UPGRADERS, rules.upgrader_points)
                state.gains[gain_of(state, UPGRADER_ITEM, country)].points = rules.upgrader_points


@compiled
def score_game(state: State, rules: Rules) -> None:
    for country in range(COUNTRIES):
        _score_majority(state, rules, country)
    for seat in range(rules.players):
        player = state.players[seat]
        crowned = countries_of(state, player.cities & rules.with_symbol[CROWN])
        for country in range(COUNTRIES):
            if has(crowned, country) and (how_many(crowned) == COUNTRIES or not rules.crowns_need_all):
                award(player, FROM_CROWNS, rules.country_tiles[state.country_tile[country]].crown)
        award(player, FROM_HANDICAP, rules.seat_handicap[seat])
