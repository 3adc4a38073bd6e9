"""The game's own columns in the result tables."""

from typing import Annotated

from simcore.games.dynasties.rules.legal import singles_of
from simcore.games.dynasties.rules.rulebook import Rules
from simcore.games.dynasties.rules.state import State, total
from simcore.games.dynasties.rules.terms import CARD_ITEM, COUNTRIES, COUNTRY_NAMES, CROWN, SOURCE_NAMES, SOURCES
from simcore.kernel.bits import how_many
from simcore.kernel.compiler import compiled
from simcore.kernel.protocol import NULL, Flag, ItemRow, Named
from simcore.kernel.records import Ints, Labels

LISTED_FIELDS = 8


def _by_country(what: str) -> Labels:
    return Labels(tuple(f"{country}_{what}" for country in COUNTRY_NAMES))


def _by_role(what: str) -> Labels:
    return Labels((f"{what}_as_chooser", f"{what}_as_splitter"))


class GameRow:
    tiles: Annotated[Ints, COUNTRIES, _by_country("tile"), Named("country_tiles")]
    personalities: Annotated[
        Ints,
        LISTED_FIELDS,
        Labels(tuple(f"personality_{field + 1}" for field in range(LISTED_FIELDS))),
        Named("personalities"),
    ]


class SeatRow:
    points: Annotated[Ints, SOURCES, Labels(tuple(f"points_{source}" for source in SOURCE_NAMES))]
    opening_plan: int  # the play loop fills in the plans; here they only get their place among the columns
    plan: int
    goods: int
    singles: int
    married: int
    children: int
    arms: int
    upgraders: int
    presence: Annotated[Ints, COUNTRIES, _by_country("presence")]
    majority: Annotated[Ints, COUNTRIES, _by_country("majority")]
    figures_in: Annotated[Ints, COUNTRIES, _by_country("figures")]
    crowns_in: Annotated[Ints, COUNTRIES, _by_country("crowns")]
    children_in: Annotated[Ints, COUNTRIES, _by_country("children")]
    arms_in: Annotated[Ints, COUNTRIES, _by_country("arms")]
    trades: Annotated[Ints, 2, _by_role("trades")]
    traded_goods: Annotated[Ints, 2, _by_role("goods")]
    dowries: Annotated[Ints, 2, _by_role("dowries")]
    dowry_dice: Annotated[Ints, 2, _by_role("dice")]


class RoundRow:
    turn_order: int
    pass_order: int
    plan: int
    goods: int
    singles: int
    married: int
    presence: Annotated[Ints, COUNTRIES, _by_country("presence")]


class GainRow(ItemRow):
    played_round: int
    fulfilled_round: int
    green: Annotated[int, Flag()]


@compiled
def write_game(state: State, rules: Rules, row: GameRow) -> None:
    for country in range(COUNTRIES):
        row.tiles[country] = state.country_tile[country]
    for field in range(LISTED_FIELDS):
        row.personalities[field] = state.first_personalities[field] if field < rules.personality_fields else NULL


@compiled
def write_seat(state: State, rules: Rules, seat: int, row: SeatRow) -> None:
    player = state.players[seat]
    for source in range(SOURCES):
        row.points[source] = player.points[source]
    row.goods, row.upgraders = total(player.goods), how_many(player.upgraders)
    row.singles, row.married = how_many(singles_of(state, player)), how_many(player.cities & state.married)
    row.children, row.arms = 0, 0
    for country in range(COUNTRIES):
        there = player.cities & state.in_country[country]
        row.presence[country], row.majority[country] = player.presence[country], player.majority[country]
        row.figures_in[country], row.crowns_in[country] = how_many(there), how_many(there & rules.with_symbol[CROWN])
        row.children_in[country], row.arms_in[country] = player.children[country], player.arms[country]
        row.children += player.children[country]
        row.arms += player.arms[country]
    for role in range(2):
        row.trades[role], row.traded_goods[role] = player.trades[role], player.traded_goods[role]
        row.dowries[role], row.dowry_dice[role] = player.dowries[role], player.dowry_dice[role]


@compiled
def write_round(state: State, rules: Rules, seat: int, row: RoundRow) -> None:
    player = state.players[seat]
    row.turn_order = 1 + (seat - state.starter) % rules.players
    row.pass_order = 1 + how_many(state.pass_slots & ((1 << player.pass_slot) - 1))
    row.goods = total(player.goods)
    row.singles, row.married = how_many(singles_of(state, player)), how_many(player.cities & state.married)
    for country in range(COUNTRIES):
        row.presence[country] = player.presence[country]


@compiled
def write_items(state: State, rules: Rules, rows: list[GainRow]) -> int:
    for at in range(state.gain_count):
        row, gain = rows[at], state.gains[at]
        row.seat, row.round_number, row.kind, row.thing = gain.seat, gain.round_number, gain.kind, gain.thing
        row.points, row.played_round, row.fulfilled_round = gain.points, gain.played_round, gain.fulfilled_round
        row.green = 1 if gain.kind == CARD_ITEM and gain.thing < rules.green_count else 0
    return state.gain_count
