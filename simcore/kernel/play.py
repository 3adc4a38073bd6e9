"""The play loop: games, whole or from a position, with interventions, written into arrays that the caller made."""

from typing import Any, NamedTuple

from simcore.kernel.compiler import compiled
from simcore.kernel.protocol import AN_EFFECT, ANY, BAN, FORCE, GRANT, MAX_SEATS, OVER, ROUND_SCORED, Engine, LiveGame
from simcore.kernel.records import Floats, Ints, clear_record, copy_record
from simcore.kernel.streams import CHANCE, FIRST_BOT, SEATING, shuffle, stream

ROUNDS_WRITTEN, ITEMS_WRITTEN, MOVES_WRITTEN, OFFERS_WRITTEN, DECISIONS = range(5)
REDEAL = FIRST_BOT + MAX_SEATS  # a stream of its own, so that no redeal repeats the true deal of the same seed


class PackedIntervention:
    """An intervention. For a grant, `subject` is an item kind or AN_EFFECT; otherwise it is a decision."""

    action: int
    seat: int
    round_number: int
    nth: int  # only the seat's nth such decision, counted within the round if one is given
    subject: int
    choice: int
    effect: Any


class Outcome:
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
    interventions: Any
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
    totals: Ints  # moves and offers are counted even when they do not fit, so the caller can make room


@compiled
def _note(outcome: Outcome, state: Any, seat: int) -> None:
    if outcome.times == 0:
        outcome.seat, outcome.round_number, outcome.turn = seat, state.round_number, state.turn
    outcome.times += 1


@compiled
def _give_grants(game: Engine, state: Any, rules: Any, interventions: Any, outcomes: Any) -> None:
    for i in range(len(interventions)):
        intervention = interventions[i]
        if intervention.action != GRANT or outcomes[i].times or intervention.round_number != state.round_number:
            continue
        if (
            game.grant_effect(state, rules, intervention.seat, intervention.effect)
            if intervention.subject == AN_EFFECT
            else game.grant(state, rules, intervention.seat, intervention.subject, intervention.choice)
        ):
            _note(outcomes[i], state, intervention.seat)


@compiled
def _restrict(state: Any, moves: Ints, count: int, interventions: Any, outcomes: Any) -> int:
    """Cut the moves down. A force applies once; a ban always, unless nothing else is left."""
    for i in range(len(interventions)):
        intervention, outcome = interventions[i], outcomes[i]
        if intervention.action == GRANT or intervention.subject != state.decision:
            continue
        if intervention.seat != ANY and intervention.seat != state.to_move:
            continue
        if intervention.round_number != ANY and intervention.round_number != state.round_number:
            continue
        outcome.met += 1
        if intervention.nth != ANY and intervention.nth != outcome.met:
            continue
        place = 0
        while place < count and moves[place] != intervention.choice:
            place += 1
        if place == count:
            continue
        if intervention.action == FORCE and outcome.times == 0:
            moves[0], count = intervention.choice, 1
            _note(outcome, state, state.to_move)
        elif intervention.action == BAN and count > 1:
            count -= 1
            for later in range(place, count):
                moves[later] = moves[later + 1]
            _note(outcome, state, state.to_move)
    return count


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
def _begin(game: Engine, live: LiveGame, rules: Any, batch: Batch, key: int) -> None:
    state, script = live.state, batch.script
    if len(script.start):
        copy_record(state, script.start[0])
    else:
        clear_record(state)
        game.set_up(state, rules, stream(key, CHANCE))
    if script.redeals:
        game.redeal(state, rules, state.to_move, stream(key, REDEAL))
    for seat in range(batch.scores.shape[1]):
        live.seats[seat].draws = script.drawn


@compiled
def play_games(game: Engine, choice: Any, bots: Any, live: LiveGame, rules: Any, batch: Batch) -> None:
    """`game` and `choice` are modules. `bots` is for `choice` alone, and a lineup says which of them sits where."""
    state, script, players = live.state, batch.script, batch.scores.shape[1]
    for index in range(len(batch.numbers)):
        number, lineup, outcomes = batch.numbers[index], batch.lineups[index], batch.outcomes[index]
        key = stream(batch.seed, number)
        if batch.deal_seats:
            shuffle(lineup, players, stream(key, SEATING))
        choice.begin_game(bots, live, key, index)
        _begin(game, live, rules, batch, key)
        decisions, judge, last_turn = 0, state.to_move if script.horizon != ANY else ANY, state.turn + script.horizon
        while state.phase != OVER:
            if state.phase == ROUND_SCORED:
                choice.note_plans(bots, live, rules, lineup)
                if len(batch.rounds):
                    _write_round(game, live, rules, batch, number)
                game.next_round(state, rules)
                continue
            if len(batch.interventions):
                _give_grants(game, state, rules, batch.interventions, outcomes)
            seat, count = state.to_move, game.list_moves(state, rules, live.moves)
            if batch.log_moves:
                _log_offers(live, count, batch, number)
            if decisions == script.stop_after:
                break
            forced = ANY
            if len(batch.interventions):
                count = _restrict(state, live.moves, count, batch.interventions, outcomes)
                if count == 1:
                    # The bot still thinks, so that forcing the move that it would have made changes nothing.
                    forced, count = live.moves[0], game.list_moves(state, rules, live.moves)
            if decisions < len(script.given):
                move = script.given[decisions]
            else:
                move = choice.choose(game, bots, live, rules, lineup[seat], count)
                if seat == judge and state.turn >= last_turn and count > 1 and live.seats[seat].judged:
                    batch.outlooks[index] = choice.win_chance(bots, live, lineup[seat])
                    break
            move = move if forced == ANY else forced
            game.apply_move(state, rules, move)
            decisions += 1
            if batch.log_moves and batch.totals[MOVES_WRITTEN] <= len(batch.moves):
                row = batch.moves[batch.totals[MOVES_WRITTEN] - 1]
                row.choice, row.score = move, game.score(state, seat)
        batch.totals[DECISIONS] += decisions
        choice.note_plans(bots, live, rules, lineup)
        _write_result(game, live, rules, batch, index)
