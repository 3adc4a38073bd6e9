"""The learned bot: a network gives each legal move a logit, and one is drawn by those."""

from typing import Any

from simcore.bots.features import Features
from simcore.bots.layers import (
    FACT_BITS,
    FACT_ROOM,
    LEAD,
    LEANING_STEPS,
    RATING,
    WIN,
    WIN_BY_LEAD,
    Accumulator,
    Network,
    Scratch,
    output,
    second_layer,
)
from simcore.bots.protocol import MAX_PLANS, Bots, PackedProfile, Seat
from simcore.bots.trace import FORECAST, Trace
from simcore.kernel import vectors
from simcore.kernel.bits import list_members, list_range, lowest
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.protocol import LiveGame
from simcore.kernel.records import Ints, clear_record
from simcore.kernel.streams import uniform
from simcore.kernel.vectors import LEVEL_SET, SET_SIZE

LOGIT_MARGINS = 0.1  # one logit, in close margins, where a worth in points is asked for
RATING_MARGINS = 0.2  # the unit of a heuristic rating


@inlined
def exponential(power: float) -> float:
    """Of a power up to 0, by arithmetic alone: the library's differs between processors."""
    part = max(power, -30.0) / 64
    result = 1 + part * (1 + part * (0.5 + part * (1 / 6 + part / 24)))
    for _ in range(6):
        result *= result
    return result


@compiled
def _note_changes(trace: Trace, inputs: Ints, count: int, sign: int) -> None:
    first = trace.change_count
    trace.change_count += count
    for i in range(count if trace.change_count <= len(trace.changes) else 0):
        trace.changes[first + i] = sign * (1 + inputs[i])


@inlined
def _switch_counts(network: Network, accumulator: Accumulator, scratch: Scratch, on: int) -> tuple[int, int]:
    """List the inputs after the `on` that are there, and return how many came on and went off."""
    changed = off = 0
    for word in range(
        vectors.find_levels(scratch.levels, accumulator.position, network.scales, accumulator.levels, scratch.sets)
    ):
        changed = list_members(scratch.sets[word], LEVEL_SET * word, scratch.places, changed)
    for i in range(changed):
        place = scratch.places[i]
        level, before = int(scratch.levels[place]), int(accumulator.levels[place])
        accumulator.levels[place], fell = level, level < before
        first, at = network.first_input[place] + min(level, before), off if fell else on
        list_range(first, abs(level - before), scratch.switched[int(fell)], at)
        on, off = on + max(0, level - before), off + max(0, before - level)
    return on, off


@compiled
def _first_layer(
    network: Network, accumulator: Accumulator, profile: PackedProfile, scratch: Scratch, trace: Trace, fresh: bool
) -> None:
    """Only the inputs that changed since the seat's last decision are added or taken away."""
    came_on, went_off, changed = scratch.switched[0], scratch.switched[1], 0
    for row in range(1 + profile.leaning_steps):
        came_on[row] = row + (row > 0) * profile.leans_to * LEANING_STEPS
    on, off = _switch_counts(network, accumulator, scratch, (1 + profile.leaning_steps) * fresh)
    for i in range(network.set_count):
        changed |= (vectors.number_at(accumulator.position, network.sets[i].place) != accumulator.sets[i]) << i
    while changed:
        cell, before = network.sets[lowest(changed)], accumulator.sets[lowest(changed)]
        members, first = vectors.number_at(accumulator.position, cell.place), network.first_input[cell.place]
        on = list_members(members & ~before & cell.members, first, came_on, on)
        off = list_members(before & ~members & cell.members, first, went_off, off)
        accumulator.sets[lowest(changed)] = members
        changed &= changed - 1
    vectors.switch_rows(accumulator.wide, network.first, came_on, on, went_off, off)
    if profile.learning:
        _note_changes(trace, came_on, on, 1)
        _note_changes(trace, went_off, off, -1)


@inlined
def _note_term(trace: Trace, learning: int, move: int, head: int, amount: float) -> None:
    if learning:
        if trace.term_count < len(trace.terms):
            term = trace.terms[trace.term_count]
            term.move, term.head, term.amount = move, head, amount
        trace.term_count += 1


@compiled
def _find_logits(
    network: Network, live: LiveGame, profile: PackedProfile, scratch: Scratch, trace: Trace, count: int, margin: float
) -> None:
    """A logit adds up the head of the choice itself, and the head of each fact about it times that fact."""
    narrow, learning, values = live.seats[live.state.to_move].accumulator.narrow, profile.learning, live.values
    top, per_rating, terms = 0.0, 0.0, 0
    if profile.consults:
        top, per_rating = values[0], output(network, narrow, RATING)
        for i in range(count):
            top = max(top, values[i])
    for i in range(count):
        head = network.first_choice[live.state.decision] + live.moves[i]
        logit = output(network, narrow, head)
        _note_term(trace, learning, i, head, 1.0)
        if profile.consults:
            rating = (values[i] - top) / (RATING_MARGINS * margin)
            logit += per_rating * rating
            _note_term(trace, learning, i, RATING, rating)
        values[i] = logit
        for word in range(vectors.find_changed(scratch.move_views[i], scratch.no_facts, scratch.sets)):
            terms = list_members(scratch.sets[word], i * FACT_ROOM + word * SET_SIZE, scratch.terms, terms)
    for term in range(terms):
        i, place = scratch.terms[term] >> FACT_BITS, scratch.terms[term] & (FACT_ROOM - 1)
        fact, number = network.facts[place], vectors.number_at(scratch.move_views[i], place)
        head, amount = fact.head + (number - 1) * (fact.unit == 0), number * fact.unit + (fact.unit == 0)
        values[i] += output(network, narrow, head) * amount
        _note_term(trace, learning, i, head, amount)


@inlined
def _draw_move(seat: Seat, scratch: Scratch, live: LiveGame, temperature: float, count: int) -> int:
    best, most = 0, live.values[0]
    for i in range(count):
        best, most = best + (i - best) * (live.values[i] > most), max(most, live.values[i])
    if temperature == 0:
        return best
    total = 0.0
    for i in range(count):
        total += exponential((live.values[i] - most) / temperature)
        scratch.chances[i] = total
    seat.draws += 1
    drawn, place = total * uniform(seat.key, seat.draws), 0
    for i in range(count - 1):
        place += scratch.chances[i] <= drawn
    return place


@compiled
def credit_plan(
    features: Features, live: LiveGame, rules: Any, profile: PackedProfile, trace: Trace, number: int, margin: float
) -> None:
    """A leaning learner's last step earns what its plan has gained since."""
    seat = live.seats[number]
    points = features.plan_points(live.state, rules, number, profile.leans_to)
    if 0 < seat.last_step <= len(trace.steps):
        trace.steps[seat.last_step - 1].plan_gain += profile.plan_reward / margin * (points - seat.plan_points)
    seat.plan_points = points


@compiled
def _note_step(trace: Trace, live: LiveGame, chosen: int, count: int) -> None:
    seat = live.seats[live.state.to_move]
    trace.step_count += 1
    trace.logit_count += count
    seat.last_step = trace.step_count
    if trace.step_count <= len(trace.steps) and trace.logit_count <= len(trace.logits):
        step = trace.steps[trace.step_count - 1]
        vectors.copy(step.wide, seat.accumulator.wide)
        vectors.copy(step.narrow, seat.accumulator.narrow)
        step.game, step.turn, step.seat, step.chosen = seat.game, live.state.turn, live.state.to_move, chosen
        step.changes_end, step.terms_end, step.logits_end = trace.change_count, trace.term_count, trace.logit_count
        step.lead, step.plan_gain = seat.accumulator.lead, 0.0
        for i in range(count):
            trace.logits[trace.logit_count - count + i] = live.values[i]


@compiled
def judge_moves(
    features: Features,
    margin: float,
    live: LiveGame,
    rules: Any,
    profile: PackedProfile,
    network: Network,
    scratch: Scratch,
    trace: Trace,
    count: int,
    chosen: int,
) -> int:
    """One pass through the network, and the place of its choice. With no moves, it only takes in the position."""
    state, seat = live.state, live.seats[live.state.to_move]
    accumulator = seat.accumulator
    owner = (profile.network * MAX_PLANS + profile.leans_to) * (LEANING_STEPS + 1) + profile.leaning_steps
    fresh = accumulator.owner != owner
    if fresh:
        clear_record(accumulator)
        accumulator.owner = owner
    accumulator.lead = features.observe(state, rules, accumulator.position) / margin
    _first_layer(network, accumulator, profile, scratch, trace, fresh)
    if count == 0:
        return chosen
    second_layer(network, accumulator)
    for forecast in range(network.forecast_count if features.forecasts_now(state) else 0):
        head, now = network.first_forecast + forecast, features.measure(state, rules, state.to_move, forecast)
        scratch.forecasts[forecast] = now + output(network, accumulator.narrow, head)
        _note_term(trace, profile.learning, FORECAST, head, scratch.forecasts[forecast])
    prepared = features.prepare(state, rules, accumulator.position, scratch.notes, scratch.forecasts)
    for i in range(count):
        clear_record(scratch.move_views[i])
        features.describe_move(state, rules, prepared, live.moves[i], scratch.move_views[i])
    _find_logits(network, live, profile, scratch, trace, count, margin)
    if not profile.imitates:
        chosen = _draw_move(seat, scratch, live, profile.temperature, count)
    if profile.learning:
        if profile.leaning_steps:
            credit_plan(features, live, rules, profile, trace, state.to_move, margin)
        _note_step(trace, live, chosen, count)
    for i in range(count):
        live.values[i] *= LOGIT_MARGINS * margin
    return chosen


@inlined
def win_chance(network: Network, narrow: Any, lead: float) -> float:
    odds = output(network, narrow, WIN) + lead * output(network, narrow, WIN_BY_LEAD)
    small = exponential(-abs(odds))
    return (1.0 if odds > 0 else small) / (1 + small)


@inlined
def final_lead(network: Network, narrow: Any, lead: float) -> float:
    return lead + output(network, narrow, LEAD)


@compiled
def outlook(bots: Bots, live: LiveGame, profile: PackedProfile) -> tuple[float, float]:
    """The mover's chance of winning and final lead in close margins, as `rate_moves` has just seen the position."""
    seat, network = live.seats[live.state.to_move], bots.networks[profile.network - 1]
    narrow, lead = seat.accumulator.narrow, seat.accumulator.lead
    return win_chance(network, narrow, lead), final_lead(network, narrow, lead)
