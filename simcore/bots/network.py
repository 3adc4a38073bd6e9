"""The learned bot: a network gives each legal move a logit, and one is drawn by those."""

from typing import Any

from simcore.bots import heuristic, random
from simcore.bots.layers import (
    LEAD,
    LEANING_STEPS,
    MAX_CHANGES,
    RATING,
    STEP_BITS,
    VALUE_HEADS,
    WIN,
    WIN_BY_LEAD,
    Accumulator,
    Network,
    output,
    second_layer,
)
from simcore.bots.protocol import Bots, PackedProfile, Seat
from simcore.bots.trace import CHANGES, GAME, LOGITS, STEPS, TERMS, Trace
from simcore.kernel import vectors
from simcore.kernel.bits import lowest
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.protocol import Engine, LiveGame
from simcore.kernel.records import clear_record
from simcore.kernel.streams import uniform
from simcore.kernel.vectors import SET_SIZE

FIRST_FACT = len(VALUE_HEADS)
LOGIT_MARGINS = 0.1  # one logit, in close margins, where a worth in points is asked for
RATING_MARGINS = 0.2  # the unit of a heuristic rating
PLAUSIBLE_MARGINS = 0.16  # a network that consults ratings hardly ever picks a move rated further below the best


@inlined
def exponential(power: float) -> float:
    """Of a power up to 0, by arithmetic alone: the library's differs between processors."""
    part = max(power, -30.0) / 64
    result = 1 + part * (1 + part * (0.5 + part * (1 / 6 + part / 24)))
    for _ in range(6):
        result *= result
    return result


@compiled
def _switch(network: Network, accumulator: Accumulator, count: int, trace: Trace, learning: int) -> None:
    vectors.switch_rows(accumulator.wide, network.first, accumulator.changes, count)
    if learning:
        first = trace.totals[CHANGES]
        trace.totals[CHANGES] += count
        for i in range(count if first + count <= len(trace.changes) else 0):
            trace.changes[first + i] = accumulator.changes[i]


@compiled
def _first_layer(network: Network, accumulator: Accumulator, profile: PackedProfile, trace: Trace, fresh: bool) -> None:
    """Only the inputs that changed since the seat's last decision are added or taken away.

    Which ones cannot be predicted, so they are first listed by arithmetic, with as few branches as may be.
    """
    count, listed = (1 + profile.leaning_steps) * fresh, 0
    for row in range(count):
        accumulator.changes[row] = 1 + row + (row > 0) * profile.leans_to * LEANING_STEPS
    for word in range(vectors.find_changed(accumulator.position, accumulator.seen, accumulator.sets)):
        changed = accumulator.sets[word] | network.on_at_zero[word] * fresh
        while changed:
            place = SET_SIZE * word + lowest(changed)
            changed &= changed - 1
            cell, number = network.cells[place], vectors.number_at(accumulator.position, place)
            level = min((max(0, number - cell.least) * cell.per_step) >> STEP_BITS, cell.inputs)
            inputs = ((1 << level) - 1) | (number & cell.members)
            accumulator.switched[listed], accumulator.places[listed] = inputs ^ accumulator.inputs[place], place
            listed += inputs != accumulator.inputs[place]
            accumulator.seen[place], accumulator.inputs[place] = number, inputs
    at = 0
    while at < listed:
        place, switched = accumulator.places[at], accumulator.switched[at]
        bit = lowest(switched)
        sign = 2 * ((accumulator.inputs[place] >> bit) & 1) - 1
        accumulator.changes[count] = sign * (1 + network.cells[place].first_input + bit)
        accumulator.switched[at] = switched & (switched - 1)
        at, count = at + (switched & (switched - 1) == 0), count + 1
        if count == MAX_CHANGES:
            _switch(network, accumulator, count, trace, profile.learning)
            count = 0
    _switch(network, accumulator, count, trace, profile.learning)


@inlined
def _note_term(trace: Trace, learning: int, move: int, head: int, amount: float) -> None:
    if learning:
        if trace.totals[TERMS] < len(trace.terms):
            term = trace.terms[trace.totals[TERMS]]
            term.move, term.head, term.amount = move, head, amount
        trace.totals[TERMS] += 1


@compiled
def _find_logits(
    bots: Bots,
    network: Network,
    accumulator: Accumulator,
    live: LiveGame,
    rules: Any,
    profile: PackedProfile,
    count: int,
) -> None:
    """A logit adds up the head of the choice itself, and the head of each fact about it times that fact."""
    state, trace, learning = live.state, bots.trace, profile.learning
    top, per_rating = 0.0, 0.0
    if profile.consults:
        top, per_rating = live.values[0], output(network, accumulator.narrow, RATING)
        for i in range(count):
            top = max(top, live.values[i])
    for i in range(count):
        head = network.first_choice[state.decision] + live.moves[i]
        logit = output(network, accumulator.narrow, head)
        _note_term(trace, learning, i, head, 1.0)
        if profile.consults:
            rating = (live.values[i] - top) / (RATING_MARGINS * bots.close_margin)
            logit += per_rating * rating
            _note_term(trace, learning, i, RATING, rating)
        clear_record(accumulator.facts)
        bots.features.describe_move(state, rules, accumulator.position, live.moves[i], accumulator.facts)
        for word in range(vectors.find_changed(accumulator.facts, network.no_facts, accumulator.sets)):
            facts = accumulator.sets[word]
            while facts:
                fact = SET_SIZE * word + lowest(facts)
                facts &= facts - 1
                amount = vectors.number_at(accumulator.facts, fact) * network.fact_units[fact]
                logit += output(network, accumulator.narrow, FIRST_FACT + fact) * amount
                _note_term(trace, learning, i, FIRST_FACT + fact, amount)
        live.values[i] = logit


@inlined
def _keep_plausible(live: LiveGame, count: int, least: float) -> int:
    """Bring the moves rated at least so high to the front, and return how many they are."""
    moves, values, kept = live.moves, live.values, 0
    for i in range(count):
        move, value, plausible = moves[i], values[i], values[i] >= least
        moves[i], values[i] = moves[kept], values[kept]
        moves[kept], values[kept] = move, value - heuristic.OVERLOOKED * (not plausible)
        kept += plausible
    return kept


@inlined
def _draw_move(seat: Seat, accumulator: Accumulator, live: LiveGame, temperature: float, count: int) -> int:
    best = 0
    for i in range(count):
        best = i if live.values[i] > live.values[best] else best
    if temperature == 0:
        return best
    total = 0.0
    for i in range(count):
        total += exponential((live.values[i] - live.values[best]) / temperature)
        accumulator.chances[i] = total
    seat.draws += 1
    drawn, place = total * uniform(seat.key, seat.draws), 0
    while place < count - 1 and accumulator.chances[place] <= drawn:
        place += 1
    return place


@compiled
def credit_plan(bots: Bots, live: LiveGame, rules: Any, profile: PackedProfile, number: int) -> None:
    """A leaning learner's last step earns what its plan has gained since."""
    seat = live.seats[number]
    points = bots.features.plan_points(live.state, rules, number, profile.leans_to)
    if 0 < seat.last_step <= len(bots.trace.steps):
        share = profile.plan_reward / bots.close_margin
        bots.trace.steps[seat.last_step - 1].plan_gain += share * (points - seat.plan_points)
    seat.plan_points = points


@compiled
def _note_step(trace: Trace, accumulator: Accumulator, live: LiveGame, chosen: int, count: int) -> None:
    totals, seat = trace.totals, live.seats[live.state.to_move]
    totals[STEPS] += 1
    totals[LOGITS] += count
    seat.last_step = totals[STEPS]
    if totals[STEPS] <= len(trace.steps) and totals[LOGITS] <= len(trace.logits):
        step = trace.steps[totals[STEPS] - 1]
        vectors.copy(step.wide, accumulator.wide)
        vectors.copy(step.narrow, accumulator.narrow)
        step.game, step.turn, step.seat, step.chosen = totals[GAME], live.state.turn, live.state.to_move, chosen
        step.changes_end, step.terms_end, step.logits_end = totals[CHANGES], totals[TERMS], totals[LOGITS]
        step.lead, step.plan_gain = accumulator.lead, 0.0
        for i in range(count):
            trace.logits[totals[LOGITS] - count + i] = live.values[i]


@compiled
def rate_moves(game: Engine, bots: Bots, live: LiveGame, rules: Any, profile: PackedProfile, count: int) -> int:
    state, trace = live.state, bots.trace
    seat, network = live.seats[state.to_move], bots.networks[profile.network - 1]
    accumulator, chosen = bots.accumulators[seat.accumulator], 0
    seat.judged = not bots.features.is_routine(state, live.moves, count)
    if len(trace.random_turns) and state.turn <= trace.random_turns[trace.totals[GAME]] and seat.judged:
        return random.rate_moves(game, bots, live, rules, profile, count)
    if profile.consults or profile.imitates or not seat.judged:
        chosen = heuristic.rate_moves(game, bots, live, rules, profile, count)
    if profile.consults and seat.judged and not profile.imitates:
        window = PLAUSIBLE_MARGINS * bots.close_margin * (1 + profile.leaning_steps)
        count, chosen = _keep_plausible(live, count, live.values[chosen] - window), 0
        seat.judged = count > 1
    if not seat.judged:
        return chosen
    if not seat.thinking:
        clear_record(accumulator)
    accumulator.lead = bots.features.observe(state, rules, accumulator.position) / bots.close_margin
    _first_layer(network, accumulator, profile, trace, not seat.thinking)
    seat.thinking = 1
    second_layer(network, accumulator)
    _find_logits(bots, network, accumulator, live, rules, profile, count)
    if not profile.imitates:
        chosen = _draw_move(seat, accumulator, live, profile.temperature, count)
    if profile.learning:
        if profile.leaning_steps:
            credit_plan(bots, live, rules, profile, state.to_move)
        _note_step(trace, accumulator, live, chosen, count)
    for i in range(count):
        live.values[i] *= LOGIT_MARGINS * bots.close_margin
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
    narrow, lead = bots.accumulators[seat.accumulator].narrow, bots.accumulators[seat.accumulator].lead
    return win_chance(network, narrow, lead), final_lead(network, narrow, lead)
