"""The game's own columns in the result tables."""

from typing import Annotated, Any

from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.rulebook import Rules
from simcore.games.russian_railroads.rules.scoring import extra_engineers
from simcore.games.russian_railroads.rules.state import State
from simcore.games.russian_railroads.rules.terms import COLOURS, LINES, MAX_REMOVED, MAX_ROUNDS, NOTHING, SOURCES
from simcore.games.russian_railroads.rules.track import reach
from simcore.kernel.bits import how_many, lowest
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.protocol import NULL, Flag, Named
from simcore.kernel.records import Ints, Labels, copy_record

ROW_PLACES = Labels(tuple(f"engineer_row_{place + 1}" for place in range(MAX_ROUNDS)))
REMOVED = Labels(tuple(f"removed_card_{card + 1}" for card in range(MAX_REMOVED)))
MARKERS = Labels(tuple(f"{line}_{colour}" for line in LINES for colour in COLOURS))


class GameRow:
    engineer_row: Annotated[Ints, MAX_ROUNDS, ROW_PLACES, Named("engineer")]
    removed_cards: Annotated[Ints, MAX_REMOVED, REMOVED, Named("end_bonus")]


class SeatRow:
    start_bonus: Annotated[int, Named("start_bonus")]
    opening_plan: int  # the play loop fills in the plans; here they only get their place among the columns
    plan: int
    engineers: int
    extra_engineers: int
    top_engineer: int
    tokens: int
    points: Annotated[Ints, len(SOURCES), Labels(tuple(f"points_{source}" for source in SOURCES))]


class RoundRow:
    income: int
    turn_order: int
    plan: int
    workers: int
    roubles: int
    engineers: int
    doublers: int
    factories: int
    industry_1: int
    industry_2: int
    revalued: Annotated[int, Flag()]
    kiev_medal: Annotated[int, Flag()]
    kiev_medal_paid: Annotated[int, Flag()]
    petersburg_doubled: Annotated[int, Flag()]
    track: Annotated[Ints, (len(LINES), len(COLOURS)), MARKERS]
    reach: Annotated[Ints, len(LINES), Labels(tuple(f"{line}_reach" for line in LINES))]


@inlined
def _or_null(index: int) -> int:
    return NULL if index == NOTHING else index


@compiled
def write_game(state: State, rules: Rules, row: GameRow) -> None:
    for i in range(MAX_ROUNDS):
        row.engineer_row[i] = NULL if state.dealt_row[i] == NOTHING else state.dealt_row[i] - rules.space_count
    for i in range(MAX_REMOVED):
        row.removed_cards[i] = state.removed_cards[i] if i < rules.removed_end_bonuses else NULL


@compiled
def write_seat(state: State, rules: Rules, seat: int, row: SeatRow) -> None:
    player = state.players[seat]
    row.start_bonus = _or_null(player.start_bonus)
    row.engineers, row.extra_engineers = player.engineer_count, extra_engineers(player, rules)
    row.top_engineer, row.tokens = player.top_engineer, how_many(player.tokens)
    for source in range(len(row.points)):
        row.points[source] = player.points[source]


@compiled
def write_round(state: State, rules: Rules, seat: int, row: RoundRow) -> None:
    player = state.players[seat]
    row.income, row.turn_order = player.income, player.place + 1
    row.workers = rules.workers + player.extra_workers + player.black_workers
    row.roubles, row.engineers, row.doublers = player.pieces[terms.ROUBLE], player.engineer_count, player.doublers
    row.factories, row.industry_1 = player.factory_count, player.industry[0]
    row.industry_2 = player.industry[1] if player.markers == 2 else NULL
    row.revalued, row.kiev_medal = player.revalued, player.medal
    met = player.rewarded & rules.round_specials
    while met:
        special = rules.specials[lowest(met)]
        row.kiev_medal_paid |= special.needs_medal & player.medal
        row.petersburg_doubled |= special.doubles_line if special.line == terms.PETERSBURG else 0
        met &= met - 1
    for line in range(terms.LINE_COUNT):
        row.reach[line] = reach(player, line)
        for colour in range(terms.COLOUR_COUNT):
            row.track[line, colour] = player.track[line, colour]


@compiled
def write_items(state: State, rules: Rules, rows: Any) -> int:
    for i in range(state.item_count):
        copy_record(rows[i], state.ledger[i])
    return state.item_count
