"""The boards of a real game, typed in at the start of a round: see `games.boards.Tabletop`."""

from collections.abc import Mapping
from typing import Any

from simcore.config.shape import Spec
from simcore.games.boards import UNKNOWN, Refuse, ids
from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.board_checks import Boards, is_met
from simcore.games.russian_railroads.rules.board_past import MOST_POINTS, false_pasts
from simcore.games.russian_railroads.rules.deal import as_set
from simcore.games.russian_railroads.rules.rulebook import Rules
from simcore.games.russian_railroads.rules.schema import RailroadsRules
from simcore.games.russian_railroads.rules.stand_ins import forget, guessed_seats, make_room, secret_choices
from simcore.games.russian_railroads.rules.state import State
from simcore.games.russian_railroads.rules.terms import LINES, NOBODY, NOTHING
from simcore.kernel.protocol import NULL, ROUND_SCORED

__all__ = [
    "CARD_DECISION",
    "SECRET_DECISION",
    "board_specs",
    "decline",
    "forget",
    "guessed_seats",
    "lay_out",
    "make_room",
    "secret_choices",
]

SECRET_DECISION, CARD_DECISION = terms.DECISIONS[terms.END_BONUS], terms.DECISIONS[terms.CARD]


def decline(state: State, book: Rules) -> int:
    """A ? token may lapse in part. The engine has no move for that, but staying on a turn-order space does nothing."""
    state.now.cards -= 1
    state.decision = terms.MOVE_ON
    return int(book.action_count)


def _number(least: int, most: int, **more: Any) -> Spec:
    return {"type": "integer", "minimum": least, "maximum": int(most), **more}


def _list(items: Spec | list[str], **more: Any) -> Spec:
    each = {"type": "string", "enum": items} if isinstance(items, list) else items
    return {"type": "array", "items": each, "maxItems": 64, **more}


def board_specs(rules: RailroadsRules, book: Rules) -> tuple[dict[str, Spec], dict[str, Spec]]:
    """The limits are wide, so that a value is refused with the rule that it breaks."""
    small, tile = _number(0, 99), _number(1, terms.MAX_TILE)
    table = {
        "round": _number(1, book.rounds),
        "turn_order": _list(_number(1, book.players)),
        "engineer_row": _list(ids(rules.engineers)),
        "spare_factories": _list(tile, default=[]),
        "removed_cards": _list(ids(rules.end_bonuses), default=[]),
    }
    seat = {
        "score": _number(-MOST_POINTS, MOST_POINTS),
        "roubles": _number(0, 999),
        **{line: _list(small, default=[1]) for line in LINES},
        **{f"{line}_locomotives": _list(tile, default=[]) for line in LINES},
        "transsib_locomotives": _list(tile, default=[int(book.starting_locomotive)]),
        "doublers": _number(0, 99, default=0),
        "industry": _list(small, default=[0]),
        "factories": _list(tile, default=[]),
        "engineers": _list(ids(rules.engineers), default=[]),
        "tokens": _list(ids(rules.tokens), default=[]),
        "cards": _list(ids(rules.cards), default=[]),
        "end_bonuses": _list([*ids(rules.end_bonuses), UNKNOWN], default=[]),
    }
    return table, seat


def _enter(state: State, seat: int, kind: int, thing: int) -> int:
    """Its round, and what it has paid so far, are not known."""
    row, state.item_count = state.item_count, state.item_count + 1
    item = state.ledger[row]
    item.seat, item.round_number, item.kind, item.thing = seat, NULL, kind, thing
    item.points = 0
    return row


def _lay_out_board(state: State, table: Boards, seat: int) -> None:
    player, board, book = state.players[seat], table.seats[seat], table.book
    player.score = player.points[terms.FROM_HANDICAP] = board["score"]
    player.pieces[terms.ROUBLE], player.doublers = board["roubles"], board["doublers"]
    for line, name in enumerate(LINES):
        player.track[line, : len(board[name])] = board[name]
        player.locomotives[line, : len(board[f"{name}_locomotives"])] = board[f"{name}_locomotives"]
    player.markers = len(board["industry"])
    player.industry[: player.markers] = sorted(board["industry"], reverse=True)
    player.rewarded = as_set(at for at in range(len(table.rules.special_spaces)) if is_met(board, book.specials[at]))
    player.extra_workers, player.black_workers = table.gained(board, "worker"), table.gained(board, "black_worker")
    player.medal, player.revalued = table.gained(board, "medal") > 0, table.gained(board, "revaluation") > 0
    player.factory_count = len(board["factories"])
    for gap, number in enumerate(board["factories"]):
        player.factories[gap] = number
        player.factory_items[gap] = _enter(state, seat, terms.FACTORY_ITEM, book.tile_row[number])
    player.engineer_count = len(board["engineers"])
    for thing in table.numbers(board, "engineers"):
        engineer = book.space_count + thing
        player.engineers |= 1 << engineer
        player.top_engineer = max(player.top_engineer, book.actions[engineer].number)
        state.engineer_items[engineer] = _enter(state, seat, terms.ENGINEER_ITEM, thing)
    state.hired |= player.engineers
    player.tokens = as_set(table.numbers(board, "tokens"))
    state.cards &= ~as_set(table.numbers(board, "cards"))
    for kind, key in ((terms.TOKEN_ITEM, "tokens"), (terms.CARD_ITEM, "cards")):
        for thing in table.numbers(board, key):
            _enter(state, seat, kind, thing)


def _lay_out_end_bonuses(state: State, table: Boards) -> int:
    names, book = ids(table.rules.end_bonuses), table.book
    removed = table.values["removed_cards"]
    named = [*removed, *(card for board in table.seats for card in board["end_bonuses"] if card != UNKNOWN)]
    others = [card for card, name in enumerate(names) if name not in named]
    for at in range(book.removed_end_bonuses):
        state.removed_cards[at] = names.index(removed[at]) if at < len(removed) else others.pop()
    for seat, board in enumerate(table.seats):
        for name in board["end_bonuses"]:
            card = others.pop() if name == UNKNOWN else names.index(name)
            state.players[seat].end_bonuses |= 1 << card
            state.picks[state.pick_count] = _enter(state, seat, terms.END_BONUS_ITEM, card)
            state.pick_count += 1
    state.end_bonus_pile = as_set(others)
    return as_set(map(names.index, named))


def lay_out(state: State, rules: RailroadsRules, book: Rules, boards: Mapping[str, Any], refuse: Refuse) -> int:
    table = Boards(rules, book, boards)
    if faults := list(table.faults()) or list(false_pasts(table)):
        for key, rule in faults:
            refuse(key, rule)
        return 0
    state.phase, state.round_number, state.turn = ROUND_SCORED, boards["round"] - 1, 0
    state.claims[:], state.start_bonuses, state.now.choices = NOBODY, 0, 0
    state.order[: book.players] = [seat - 1 for seat in boards["turn_order"]]
    state.engineer_row[:] = NOTHING
    for at, name in enumerate(boards["engineer_row"], state.round_number):
        state.engineer_row[at] = book.space_count + ids(rules.engineers).index(name)
    state.dealt_row[:] = state.engineer_row
    for number in boards["spare_factories"]:
        state.spares[number] += 1
    for number, count in table.tiles_taken().items():
        state.piles[number] -= count
    state.spare_count, state.piled = state.spares.sum(), state.piles.sum()
    state.top_tile = next((number for number, left in enumerate(state.piles) if left), 0)
    for seat in range(book.players):
        state.players[seat].locomotives[:] = 0
        _lay_out_board(state, table, seat)
    return _lay_out_end_bonuses(state, table)
