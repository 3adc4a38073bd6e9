"""The backward pass: from a trace of games and their results to the gradient of every weight.

The loss is the policy gradient's, with advantages from TD(λ) and a bonus for entropy, plus the errors of the values.
"""

from math import exp, log
from pathlib import Path
from typing import Annotated

from simcore.bots.layers import (
    HEAD_ONE,
    LEAD,
    MAX_HEADS,
    MAX_INPUTS,
    NARROW,
    ONE,
    PLAN,
    SECOND_ONE,
    WIDE,
    WIN,
    WIN_BY_LEAD,
    Network,
    output,
)
from simcore.bots.network import final_lead, win_chance
from simcore.bots.trace import FORECAST, Step, Trace
from simcore.kernel import vectors
from simcore.kernel.bits import lowest
from simcore.kernel.cache import EntryPoint
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.protocol import MAX_MOVES, MAX_SEATS
from simcore.kernel.records import Floats, Ints, Shorts, Singles

BLOCK = 48  # steps whose share of the second layer's gradient is added at once, while they are in the cache


class Objective:
    """What the learner is asked to do."""

    win: float  # the rewards: for winning, for each close margin of final lead, and of its plan's points
    lead: float
    plan: float
    decay: float  # λ
    entropy: float
    barrier: float  # in the opening, the weight of the log of every move's chance, which keeps any from dying out
    opening_turns: int  # their moves are judged by the result alone, since the values misjudge a rare opening
    imitation: float  # added to every advantage
    value: float  # the weight of the values' errors
    forecast: float  # and of the forecasts'


class Gradient:
    """Of the loss, summed over the steps. The fields after `heads` are scratch space and statistics."""

    first: Annotated[Singles, (MAX_INPUTS, WIDE)]
    second: Annotated[Singles, (WIDE, NARROW)]
    heads: Annotated[Singles, (MAX_HEADS, NARROW)]
    wide_sums: Annotated[Singles, (MAX_SEATS, WIDE)]  # by seat, over the later steps of its game
    narrow: Annotated[Singles, NARROW]
    narrow_shorts: Annotated[Shorts, NARROW]
    block: Annotated[Singles, (BLOCK, NARROW)]  # each step's `narrow`
    block_rows: Annotated[Shorts, (WIDE, BLOCK)]  # by unit, the steps at which it was on, how far, and how many
    block_amounts: Annotated[Singles, (WIDE, BLOCK)]
    block_counts: Annotated[Ints, WIDE]
    times_on: Annotated[Floats, MAX_INPUTS]
    units_on: Annotated[Floats, WIDE]
    head_slopes: Annotated[Floats, MAX_HEADS]
    move_slopes: Annotated[Floats, MAX_MOVES]
    sets: Annotated[Ints, WIDE // 64]
    later_steps: Annotated[Ints, MAX_SEATS]
    returns: Annotated[Floats, (MAX_SEATS, 3)]  # of the win, the lead and the plan


@inlined
def _through_head(network: Network, step: Step, gradient: Gradient, head: int, slope: float) -> None:
    vectors.add_scaled(gradient.heads[head], step.narrow, slope * (1.0 / ONE))
    vectors.add_scaled(gradient.narrow, network.heads[head], slope * (1.0 / HEAD_ONE))


@compiled
def _learn_values(network: Network, step: Step, objective: Objective, gradient: Gradient) -> float:
    """Returns the step's advantage, and leaves the seat's returns as the step before needs them."""
    returns, weight = gradient.returns[step.seat], objective.value
    returns[2] += step.plan_gain
    win = returns[0] - win_chance(network, step.narrow, step.lead)
    lead = returns[1] - final_lead(network, step.narrow, step.lead)
    plan = returns[2] - output(network, step.narrow, PLAN)
    _through_head(network, step, gradient, WIN, -weight * win)
    _through_head(network, step, gradient, WIN_BY_LEAD, -weight * win * step.lead)
    _through_head(network, step, gradient, LEAD, -weight * 0.5 * lead)
    _through_head(network, step, gradient, PLAN, -weight * 0.1 * plan)
    returns[0] -= (1 - objective.decay) * win
    returns[1] -= (1 - objective.decay) * lead
    returns[2] -= (1 - objective.decay) * plan
    return objective.imitation + objective.win * win + objective.lead * lead + objective.plan * plan


@compiled
def _learn_policy(
    network: Network, trace: Trace, at: int, advantage: float, objective: Objective, gradient: Gradient
) -> None:
    step, slopes = trace.steps[at], gradient.move_slopes
    first, first_term = (trace.steps[at - 1].logits_end, trace.steps[at - 1].terms_end) if at else (0, 0)
    count, top, total, entropy = step.logits_end - first, trace.logits[first], 0.0, 0.0
    for i in range(count):
        top = max(top, trace.logits[first + i])
    for i in range(count):
        slopes[i] = exp(max(trace.logits[first + i] - top, -25.0))  # smaller numbers would end as slow denormals
        total += slopes[i]
    top, barrier = top + log(total), objective.barrier * (step.turn <= objective.opening_turns)
    for i in range(count):
        entropy -= slopes[i] / total * (trace.logits[first + i] - top)
    for i in range(count):
        chance = slopes[i] / total
        slopes[i] = advantage * (chance - (i == step.chosen)) + barrier * (count * chance - 1)
        slopes[i] += objective.entropy * chance * (trace.logits[first + i] - top + entropy)
    for place in range(first_term, step.terms_end):
        term = trace.terms[place]
        if term.move == FORECAST:
            error = term.amount - trace.finals[step.game, step.seat, term.head - network.first_forecast]
            gradient.head_slopes[term.head] = objective.forecast * max(-1.0, min(error, 1.0))
        else:
            gradient.head_slopes[term.head] += slopes[term.move] * term.amount
    for place in range(first_term, step.terms_end):
        head = trace.terms[place].head
        if abs(gradient.head_slopes[head]) > 1e-5:
            _through_head(network, step, gradient, head, gradient.head_slopes[head])
        gradient.head_slopes[head] = 0.0


@compiled
def _learn_layers(network: Network, trace: Trace, at: int, gradient: Gradient) -> None:
    """An input that came on stays so for all later steps, until a change takes its share away again."""
    step = trace.steps[at]
    sums = gradient.wide_sums[step.seat]
    vectors.keep_where_positive(gradient.narrow, step.narrow)
    gradient.narrow[0] = 0.0
    vectors.copy(gradient.block[at % BLOCK], gradient.narrow)
    per_unit = 1 / (SECOND_ONE * vectors.in_shorts(gradient.narrow_shorts, gradient.narrow))
    vectors.find_positive(step.wide, gradient.sets)
    for word in range(WIDE // 64):
        units = gradient.sets[word]
        while units:
            unit = 64 * word + lowest(units)
            units &= units - 1
            place = gradient.block_counts[unit]
            gradient.block_rows[unit, place], gradient.block_amounts[unit, place] = at % BLOCK, step.wide[unit] / ONE
            gradient.block_counts[unit] = place + 1
            sums[unit] += vectors.dot(network.second[unit], gradient.narrow_shorts) * per_unit
    sums[0] = 0.0
    gradient.later_steps[step.seat] += 1
    for place in range(trace.steps[at - 1].changes_end if at else 0, step.changes_end):
        row, sign = abs(trace.changes[place]) - 1, 1.0 if trace.changes[place] > 0 else -1.0
        vectors.add_scaled(gradient.first[row], sums, sign)
        gradient.times_on[row] += sign * gradient.later_steps[step.seat]


@compiled
def _end_block(gradient: Gradient) -> None:
    for unit in range(WIDE):
        rows, amounts, count = gradient.block_rows[unit], gradient.block_amounts[unit], gradient.block_counts[unit]
        vectors.add_scaled_rows(gradient.second[unit], gradient.block, rows, amounts, count)
        gradient.units_on[unit] += count
        gradient.block_counts[unit] = 0


def _backward(
    network: Network, trace: Trace, wins: Floats, leads: Floats, objective: Objective, gradient: Gradient
) -> None:
    """Adds to the gradient. `wins` and `leads` are by game and seat."""
    game = -1
    for at in range(trace.step_count - 1, -1, -1):
        step = trace.steps[at]
        if step.game != game:
            game = step.game
            for seat in range(wins.shape[1]):
                vectors.clear(gradient.wide_sums[seat])
                gradient.later_steps[seat], gradient.returns[seat, 2] = 0, 0.0
                gradient.returns[seat, 0], gradient.returns[seat, 1] = wins[game, seat], leads[game, seat]
        if step.turn <= objective.opening_turns:
            returns = gradient.returns[step.seat]
            returns[0], returns[1] = wins[game, step.seat], leads[game, step.seat]
        vectors.clear(gradient.narrow)
        advantage = _learn_values(network, step, objective, gradient)
        _learn_policy(network, trace, at, advantage, objective, gradient)
        _learn_layers(network, trace, at, gradient)
        if at % BLOCK == 0:
            _end_block(gradient)


backward = EntryPoint(_backward, Path(__file__), "the training")
