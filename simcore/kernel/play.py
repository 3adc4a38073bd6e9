"""The play loop: games, whole or from a position, with interventions, written into arrays that the caller made.

Several arms of one game are played once for as long as they are the same game. That part is their trunk.
"""

from typing import Any, NamedTuple

from simcore.kernel.compiler import compiled
from simcore.kernel.interventions import give_grants, may_apply, restrict
from simcore.kernel.protocol import ANY, MAX_SEATS, OVER, ROUND_SCORED, Engine, LiveGame, branch
from simcore.kernel.records import Floats, Ints, clear_record, copy_record
from simcore.kernel.streams import CHANCE, FIRST_BOT, SEATING, shuffle, stream

ROUNDS_WRITTEN, ITEMS_WRITTEN, MOVES_WRITTEN, OFFERS_WRITTEN, DECISIONS = range(5)
START, TRUNK, LIMB = range(3)  # the live games that the loop needs
REDEAL = FIRST_BOT + MAX_SEATS  # a stream of its own, so that no redeal repeats the true deal of the same seed


class RoundKey:
    """The columns of `rounds` that every game has."""

    game: int
    round_number: int
    seat: int
    score: int
    plan: int


class MoveRow:
    game: int
    round_number: int
    turn: int
    seat: int
    decision: int
    choice: int
    offered: int  # how many entries of `Batch.offers` are this move's
    score: int  # the mover's, after the move


class Script(NamedTuple):
    """Where the games of a batch begin and stop. A position is stepped by it, so that nothing else need be compiled."""

    start: Any  # one state, or none to deal each game
    redeals: bool  # each game deals anew what the start's mover cannot see
    given: Ints  # legal moves to make before the bots take over
    stop_after: int  # so many decisions, or ANY
    horizon: int  # so many turns on, stop as soon as the bot of the start's mover has judged its chances; or ANY
    drawn: int  # how far into their random streams the bots begin


class Batch(NamedTuple):
    """The games to play, and room for their results. A table of no rows is not wanted."""

    seed: int
    deal_seats: bool
    log_moves: bool
    numbers: Ints
    lineups: Ints  # game, seat -> profile; dealt in place
    script: Script
    arms: Ints  # by game. Games in a row that have one number, and each another arm, share a trunk.
    interventions: Any  # arm, intervention
    outcomes: Any  # game, intervention
    ends: Any  # by game: the state in which it ended or stopped
    outlooks: Floats  # by game: the chance of winning that was judged at the horizon; left alone if none was
    scores: Ints
    tie_breaks: Ints
    plans: Ints  # game, seat -> its opening plan and its last; each is 1 + an index into the game's plans, or 0
    games: Any
    seats: Any
    round_keys: Any
    rounds: Any
    items: Any
    item_counts: Ints
    moves: Any
    offers: Ints
    begins: Ints  # by game, and once more after the last: the totals before it
    trunk_ends: Ints  # the totals where the last trunk stopped
    totals: Ints  # moves and offers are counted even when they do not fit, so the caller can make room


@compiled
def _log_offers(live: LiveGame, count: int, batch: Batch, number: int) -> None:
    state, totals = live.state, batch.totals
    if totals[MOVES_WRITTEN] < len(batch.moves) and totals[OFFERS_WRITTEN] + count <= len(batch.offers):
        row = batch.moves[totals[MOVES_WRITTEN]]
        row.game, row.round_number, row.turn = number, state.round_number, state.turn
        row.seat, row.decision, row.offered = state.to_move, state.decision, count
        for i in range(count):
            batch.offers[totals[OFFERS_WRITTEN] + i] = live.moves[i]
    totals[MOVES_WRITTEN] += 1
    totals[OFFERS_WRITTEN] += count


@compiled
def _write_round(game: Engine, live: LiveGame, rules: Any, batch: Batch, number: int) -> None:
    for seat in range(batch.scores.shape[1]):
        at = batch.totals[ROUNDS_WRITTEN]
        key = batch.round_keys[at]
        key.game, key.round_number, key.seat = number, live.state.round_number, seat
        key.score, key.plan = game.score(live.state, seat), live.seats[seat].plan
        game.write_round(live.state, rules, seat, batch.rounds[at])
        batch.totals[ROUNDS_WRITTEN] += 1


@compiled
def _write_result(game: Engine, live: LiveGame, rules: Any, batch: Batch, index: int) -> None:
    state, players = live.state, batch.scores.shape[1]
    for seat in range(players):
        batch.scores[index, seat] = game.score(state, seat)
        batch.tie_breaks[index, seat] = game.tie_break(state, seat)
        batch.plans[index, seat, 0], batch.plans[index, seat, 1] = live.seats[seat].opening_plan, live.seats[seat].plan
        if len(batch.seats):
            game.write_seat(state, rules, seat, batch.seats[index * players + seat])
    if len(batch.ends):
        copy_record(batch.ends[index], state)
    if len(batch.games):
        game.write_game(state, rules, batch.games[index])
    if len(batch.items):
        batch.item_counts[index] = game.write_items(state, rules, batch.items[batch.totals[ITEMS_WRITTEN] :])
        batch.totals[ITEMS_WRITTEN] += batch.item_counts[index]


@compiled
def _begin(game: Engine, choice: Any, bots: Any, lives: Any, rules: Any, batch: Batch, index: int) -> None:
    start, trunk, script, lineup = lives[START], lives[TRUNK], batch.script, batch.lineups[index]
    key, players = stream(batch.seed, batch.numbers[index]), batch.scores.shape[1]
    if len(script.start):
        if index == 0:
            copy_record(start.state, script.start[0])
            choice.take_over(bots, start, rules, lineup)
        branch(trunk, start, players)
    else:
        clear_record(trunk.state)
        game.set_up(trunk.state, rules, stream(key, CHANCE))
        trunk.decisions = 0
    choice.begin_game(bots, trunk, lineup, key, index, len(script.start) == 0)
    if script.redeals:
        game.redeal(trunk.state, rules, trunk.state.to_move, stream(key, REDEAL))
    for seat in range(players):
        trunk.seats[seat].draws = script.drawn


@compiled
def _arms_part(live: LiveGame, count: int, batch: Batch, first: int, end: int) -> bool:
    """If none does, each counts the decision."""
    for index in range(first, end):
        if may_apply(live.state, live.moves, count, batch.interventions[batch.arms[index]], batch.outcomes[index]):
            return True
    for index in range(first, end):
        restrict(live.state, live.moves, count, batch.interventions[batch.arms[index]], batch.outcomes[index])
    return False


@compiled
def _play_on(
    game: Engine, choice: Any, bots: Any, live: LiveGame, rules: Any, batch: Batch, index: int, end: int
) -> None:
    """Game `index`. With an `end` above 0, only the trunk of the games from there to before `end`."""
    state, script, number, lineup = live.state, batch.script, batch.numbers[index], batch.lineups[index]
    interventions, outcomes = batch.interventions[batch.arms[index]], batch.outcomes[index]
    intervenes, judge, last_turn = len(interventions) > 0 and end == 0, ANY, 0
    if script.horizon != ANY:
        judge, last_turn = script.start[0].to_move, script.start[0].turn + script.horizon
    while state.phase != OVER:
        if state.phase == ROUND_SCORED:
            choice.note_plans(bots, live, rules, lineup)
            if len(batch.rounds):
                _write_round(game, live, rules, batch, number)
            game.next_round(state, rules)
            continue
        if intervenes:
            give_grants(game, state, rules, interventions, outcomes)
        seat, count = state.to_move, game.list_moves(state, rules, live.moves)
        if end and _arms_part(live, count, batch, index, end):
            return
        if batch.log_moves:
            _log_offers(live, count, batch, number)
        if live.decisions == script.stop_after:
            return
        forced = ANY
        if intervenes:
            count = restrict(state, live.moves, count, interventions, outcomes)
            if count == 1:
                # The bot still thinks, so that forcing the move that it would have made changes nothing.
                forced, count = live.moves[0], game.list_moves(state, rules, live.moves)
        if live.decisions < len(script.given):
            move = script.given[live.decisions]
        else:
            move = choice.choose(game, bots, live, rules, lineup[seat], count)
            if seat == judge and state.turn >= last_turn and count > 1 and live.seats[seat].judged:
                batch.outlooks[index] = choice.win_chance(bots, live, lineup[seat])
                return
        move = move if forced == ANY else forced
        game.apply_move(state, rules, move)
        live.decisions += 1
        if batch.log_moves and batch.totals[MOVES_WRITTEN] <= len(batch.moves):
            row = batch.moves[batch.totals[MOVES_WRITTEN] - 1]
            row.choice, row.score = move, game.score(state, seat)


@compiled
def _write_trunk_again(batch: Batch, index: int) -> None:
    """From the rows of the game before."""
    totals, first, end = batch.totals, batch.begins[index - 1], batch.trunk_ends
    for at in range(first[ROUNDS_WRITTEN], end[ROUNDS_WRITTEN]):
        copy_record(batch.round_keys[totals[ROUNDS_WRITTEN]], batch.round_keys[at])
        copy_record(batch.rounds[totals[ROUNDS_WRITTEN]], batch.rounds[at])
        totals[ROUNDS_WRITTEN] += 1
    for at in range(first[MOVES_WRITTEN], end[MOVES_WRITTEN]):
        if totals[MOVES_WRITTEN] < len(batch.moves):
            copy_record(batch.moves[totals[MOVES_WRITTEN]], batch.moves[at])
        totals[MOVES_WRITTEN] += 1
    for at in range(first[OFFERS_WRITTEN], end[OFFERS_WRITTEN]):
        if totals[OFFERS_WRITTEN] < len(batch.offers):
            batch.offers[totals[OFFERS_WRITTEN]] = batch.offers[at]
        totals[OFFERS_WRITTEN] += 1


@compiled
def _mark(totals: Ints, marks: Ints) -> None:
    for total in range(len(totals)):
        marks[total] = totals[total]


@compiled
def play_games(game: Engine, choice: Any, bots: Any, lives: Any, rules: Any, batch: Batch) -> None:
    """`game` and `choice` are modules. `bots` is for `choice` alone, and a lineup says which of them sits where."""
    numbers, arms, players, end = batch.numbers, batch.arms, batch.scores.shape[1], 0
    for index in range(len(numbers)):
        if batch.deal_seats:
            shuffle(batch.lineups[index], players, stream(stream(batch.seed, numbers[index]), SEATING))
        if index < end:
            _write_trunk_again(batch, index)
        else:
            _begin(game, choice, bots, lives, rules, batch, index)
            end = index + 1
            while end < len(numbers) and numbers[end] == numbers[index] and arms[end] != arms[end - 1]:
                end += 1
        live = lives[TRUNK]
        if index + 1 < end:
            _play_on(game, choice, bots, live, rules, batch, index, end)
            _mark(batch.totals, batch.trunk_ends)
            live = lives[LIMB]
            branch(live, lives[TRUNK], players)
        _play_on(game, choice, bots, live, rules, batch, index, 0)
        choice.note_plans(bots, live, rules, batch.lineups[index])
        _write_result(game, live, rules, batch, index)
        batch.totals[DECISIONS] += live.decisions
        _mark(batch.totals, batch.begins[index + 1])
