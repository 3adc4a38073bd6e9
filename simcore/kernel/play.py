"""The play loop: whole games, with interventions, written into arrays that the caller made."""

from typing import Any, NamedTuple

from simcore.kernel.compiler import compiled
from simcore.kernel.protocol import ANY, BAN, FORCE, GRANT, OVER, ROUND_SCORED, Board, Engine
from simcore.kernel.records import Ints, clear_record
from simcore.kernel.streams import CHANCE, FIRST_BOT, SEATING, shuffle, stream

ROUNDS_WRITTEN, ITEMS_WRITTEN, MOVES_WRITTEN, OFFERS_WRITTEN, DECISIONS = range(5)


class Order:
    """An intervention. For a grant, `subject` is an item kind; otherwise it is a decision."""

    action: int
    seat: int
    round_number: int
    nth: int  # only the seat's nth such decision, counted within the round if one is given
    subject: int
    choice: int


class Effect:
    """What became of one intervention in one game: how often it applied, and where it first did."""

    met: int
    times: int
    seat: int
    round_number: int
    turn: int


class RoundKey:
    """The columns of `rounds` that every game has."""

    game: int
    round_number: int
    seat: int
    score: int


class MoveRow:
    game: int
    round_number: int
    turn: int
    seat: int
    decision: int
    choice: int
    offered: int  # how many entries of `Batch.offers` are this move's
    score: int  # the mover's, after the move


class Batch(NamedTuple):
    """The games to play, and room for their results. A table of no rows is not wanted."""

    seed: int
    deal_seats: bool
    log_moves: bool
    numbers: Ints
    lineups: Ints  # game, seat -> profile; dealt in place
    orders: Any
    effects: Any  # game, order
    scores: Ints
    tie_breaks: Ints
    games: Any
    seats: Any
    round_keys: Any
    rounds: Any
    items: Any
    item_counts: Ints
    moves: Any
    offers: Ints
    totals: Ints  # moves and offers are counted even when they do not fit, so the caller can make room


@compiled
def _note(effect: Effect, state: Any, seat: int) -> None:
    if effect.times == 0:
        effect.seat, effect.round_number, effect.turn = seat, state.round_number, state.turn
    effect.times += 1


@compiled
def _give_grants(game: Engine, state: Any, rules: Any, orders: Any, effects: Any) -> None:
    for i in range(len(orders)):
        order = orders[i]
        due = order.action == GRANT and effects[i].times == 0 and order.round_number == state.round_number
        if due and game.grant(state, rules, order.seat, order.subject, order.choice):
            _note(effects[i], state, order.seat)


@compiled
def _restrict(state: Any, moves: Ints, count: int, orders: Any, effects: Any) -> int:
    """Cut the moves down, order by order. A force applies once; a ban always, unless nothing else is left."""
    for i in range(len(orders)):
        order, effect = orders[i], effects[i]
        if order.action == GRANT or order.subject != state.decision:
            continue
        if order.seat != ANY and order.seat != state.to_move:
            continue
        if order.round_number != ANY and order.round_number != state.round_number:
            continue
        effect.met += 1
        if order.nth != ANY and order.nth != effect.met:
            continue
        place = 0
        while place < count and moves[place] != order.choice:
            place += 1
        if place == count:
            continue
        if order.action == FORCE and effect.times == 0:
            moves[0], count = order.choice, 1
            _note(effect, state, state.to_move)
        elif order.action == BAN and count > 1:
            count -= 1
            for later in range(place, count):
                moves[later] = moves[later + 1]
            _note(effect, state, state.to_move)
    return count


@compiled
def _log_offers(board: Board, count: int, batch: Batch, number: int) -> None:
    state, totals = board.state, batch.totals
    if totals[MOVES_WRITTEN] < len(batch.moves) and totals[OFFERS_WRITTEN] + count <= len(batch.offers):
        row = batch.moves[totals[MOVES_WRITTEN]]
        row.game, row.round_number, row.turn = number, state.round_number, state.turn
        row.seat, row.decision, row.offered = state.to_move, state.decision, count
        for i in range(count):
            batch.offers[totals[OFFERS_WRITTEN] + i] = board.moves[i]
    totals[MOVES_WRITTEN] += 1
    totals[OFFERS_WRITTEN] += count


@compiled
def _write_round(game: Engine, board: Board, rules: Any, batch: Batch, number: int) -> None:
    for seat in range(batch.scores.shape[1]):
        at = batch.totals[ROUNDS_WRITTEN]
        key = batch.round_keys[at]
        key.game, key.round_number, key.seat = number, board.state.round_number, seat
        key.score = game.score(board.state, seat)
        game.write_round(board.state, rules, seat, board.minds[seat], batch.rounds[at])
        batch.totals[ROUNDS_WRITTEN] += 1


@compiled
def _write_result(game: Engine, board: Board, rules: Any, batch: Batch, index: int) -> None:
    state, players = board.state, batch.scores.shape[1]
    for seat in range(players):
        batch.scores[index, seat] = game.score(state, seat)
        batch.tie_breaks[index, seat] = game.tie_break(state, seat)
        if len(batch.seats):
            game.write_seat(state, rules, seat, board.minds[seat], batch.seats[index * players + seat])
    if len(batch.games):
        game.write_game(state, rules, batch.games[index])
    if len(batch.items):
        batch.item_counts[index] = game.write_items(state, rules, batch.items[batch.totals[ITEMS_WRITTEN] :])
        batch.totals[ITEMS_WRITTEN] += batch.item_counts[index]


@compiled
def play_games(game: Engine, bots: Any, boards: Any, rules: Any, profiles: Any, batch: Batch) -> None:
    """Play on `boards[0]`; `boards[1]` is the bots' to think on. `game` and `bots` are modules."""
    board, spare = boards[0], boards[1]
    state, players = board.state, batch.scores.shape[1]
    for index in range(len(batch.numbers)):
        number, lineup, effects = batch.numbers[index], batch.lineups[index], batch.effects[index]
        key = stream(batch.seed, number)
        if batch.deal_seats:
            shuffle(lineup, players, stream(key, SEATING))
        for seat in range(players):
            clear_record(board.minds[seat])
            board.dice[seat].key, board.dice[seat].rolls = stream(key, FIRST_BOT + seat), 0
        clear_record(state)
        game.set_up(state, rules, stream(key, CHANCE))
        decisions = 0
        while state.phase != OVER:
            if state.phase == ROUND_SCORED:
                if len(batch.rounds):
                    _write_round(game, board, rules, batch, number)
                game.next_round(state, rules)
                continue
            if len(batch.orders):
                _give_grants(game, state, rules, batch.orders, effects)
            seat, count = state.to_move, game.list_moves(state, rules, board.moves)
            if batch.log_moves:
                _log_offers(board, count, batch, number)
            forced = ANY
            if len(batch.orders):
                count = _restrict(state, board.moves, count, batch.orders, effects)
                if count == 1:
                    # The bot still thinks, so that forcing the move that it would have made changes nothing.
                    forced, count = board.moves[0], game.list_moves(state, rules, board.moves)
            move = bots.choose(game, board, spare, rules, profiles[lineup[seat]], count, players)
            move = move if forced == ANY else forced
            game.apply_move(state, rules, move)
            decisions += 1
            if batch.log_moves and batch.totals[MOVES_WRITTEN] <= len(batch.moves):
                row = batch.moves[batch.totals[MOVES_WRITTEN] - 1]
                row.choice, row.score = move, game.score(state, seat)
        batch.totals[DECISIONS] += decisions
        _write_result(game, board, rules, batch, index)
