"""Scoring cards, country majorities and crowns."""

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
from simcore.kernel.compiler import compiled


@compiled
def card_points(state: State, rules: Rules, seat: int, card: CardRule) -> int:
    """What a scoring card would pay now. It is fulfilled if that is more than nothing."""
    cities, points = state.players[seat].cities, card.points[state.round_number]
    if card.goal == CITIES:
        held = how_many(cities & card.cities)
        return points if held == 2 else held * card.half_points
    have = tally(state, rules, card, seat, cities)
    if card.goal == FOR_EACH:
        return points * (have // card.number)
    return points if have >= needed(state, rules, card, seat) else 0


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
                extra = rules.upgrader_points + (tile.first_raise if presence == most else tile.second_raise)
                award(player, FROM_UPGRADERS, extra)
                state.gains[gain_of(state, UPGRADER_ITEM, country)].points = extra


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
