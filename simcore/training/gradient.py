"""The backward pass: from a trace of games and their results to the gradient of every weight.

The loss is the policy gradient's, with advantages from TD(λ) and a bonus for entropy, plus the errors of the values.
"""

from math import exp, log
from pathlib import Path
from typing import Annotated, Any

import numpy as np

from simcore.bots.layers import LEAD, MAX_HEADS, MAX_INPUTS, NARROW, ONE, PLAN, WIDE, WIN, WIN_BY_LEAD, Network
from simcore.bots.network import final_lead, win_chance
from simcore.bots.trace import STEPS, Step, Trace
from simcore.kernel import vectors
from simcore.kernel.bits import lowest
from simcore.kernel.cache import EntryPoint
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.protocol import MAX_MOVES, MAX_SEATS
from simcore.kernel.records import Floats, Ints, Singles, aligned_records


class Objective:
    """What the learner is asked to do."""

    win: float  # the rewards: for winning, for each close margin of final lead, and of its plan's points
    lead: float
    plan: float
    decay: float  # λ
    entropy: float
    imitation: float  # added to every advantage
    value: float  # the weight of the values' errors


class Gradient:
    """Of the loss, summed over the steps. The fields after `heads` are scratch space and statistics."""

    first: Annotated[Singles, (MAX_INPUTS, WIDE)]
    second: Annotated[Singles, (WIDE, NARROW)]
    heads: Annotated[Singles, (MAX_HEADS, NARROW)]
    wide_sums: Annotated[Singles, (MAX_SEATS, WIDE)]  # by seat, over the later steps of its game
    no_wide: Annotated[Singles, WIDE]
    narrow: Annotated[Singles, NARROW]
    no_narrow: Annotated[Singles, NARROW]
    times_on: Annotated[Floats, MAX_INPUTS]
    units_on: Annotated[Floats, WIDE]
    head_slopes: Annotated[Floats, MAX_HEADS]
    move_slopes: Annotated[Floats, MAX_MOVES]
    sets: Annotated[Ints, WIDE // 64]
    later_steps: Annotated[Ints, MAX_SEATS]
    returns: Annotated[Floats, (MAX_SEATS, 3)]  # of the win, the lead and the plan
    entropy: float
    lead_error: float


@inlined
def _through_head(network: Network, step: Step, gradient: Gradient, head: int, slope: float) -> None:
    vectors.add_scaled(gradient.heads[head], step.narrow, slope)
    vectors.add_scaled(gradient.narrow, network.heads[head], slope)


@compiled
def _learn_values(network: Network, step: Step, objective: Objective, gradient: Gradient) -> float:
    """Returns the step's advantage, and leaves the seat's returns as the step before needs them."""
    returns, weight = gradient.returns[step.seat], objective.value
    returns[2] += step.plan_gain
    win = returns[0] - win_chance(network, step.narrow, step.lead)
    lead = returns[1] - final_lead(network, step.narrow, step.lead)
    plan = returns[2] - vectors.dot(step.narrow, network.heads[PLAN])
    _through_head(network, step, gradient, WIN, -weight * win)
    _through_head(network, step, gradient, WIN_BY_LEAD, -weight * win * step.lead)
    _through_head(network, step, gradient, LEAD, -weight * 0.5 * lead)
    _through_head(network, step, gradient, PLAN, -weight * 0.1 * plan)
    returns[0] -= (1 - objective.decay) * win
    returns[1] -= (1 - objective.decay) * lead
    returns[2] -= (1 - objective.decay) * plan
    gradient.lead_error += lead * lead
    return objective.imitation + objective.win * win + objective.lead * lead + objective.plan * plan


@compiled
def _learn_policy(network: Network, trace: Trace, at: int, advantage: float, bonus: float, gradient: Gradient) -> None:
    step, slopes = trace.steps[at], gradient.move_slopes
    first, first_term = (trace.steps[at - 1].logits_end, trace.steps[at - 1].terms_end) if at else (0, 0)
    count, top, total, entropy = step.logits_end - first, trace.logits[first], 0.0, 0.0
    for i in range(count):
        top = max(top, trace.logits[first + i])
    for i in range(count):
        slopes[i] = exp(max(trace.logits[first + i] - top, -25.0))  # smaller numbers would end as slow denormals
        total += slopes[i]
    top += log(total)
    for i in range(count):
        entropy -= slopes[i] / total * (trace.logits[first + i] - top)
    for i in range(count):
        chance = slopes[i] / total
        slopes[i] = advantage * (chance - (i == step.chosen)) + bonus * chance * (
            trace.logits[first + i] - top + entropy
        )
    gradient.entropy += entropy
    for place in range(first_term, step.terms_end):
        term = trace.terms[place]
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
    vectors.add_scaled(gradient.second[0], gradient.narrow, 1.0)
    vectors.find_positive(step.wide, gradient.sets)
    for word in range(WIDE // 64):
        units = gradient.sets[word]
        while units:
            unit = 64 * word + lowest(units)
            units &= units - 1
            vectors.add_scaled(gradient.second[unit], gradient.narrow, step.wide[unit] * (1.0 / ONE))
            sums[unit] += vectors.dot(network.second[unit], gradient.narrow)
            gradient.units_on[unit] += 1
    gradient.later_steps[step.seat] += 1
    for place in range(trace.steps[at - 1].changes_end if at else 0, step.changes_end):
        row, sign = abs(trace.changes[place]) - 1, 1.0 if trace.changes[place] > 0 else -1.0
        vectors.add_scaled(gradient.first[row], sums, sign)
        gradient.times_on[row] += sign * gradient.later_steps[step.seat]


def _backward(networks: Any, trace: Trace, wins: Floats, leads: Floats, objective: Objective, gradients: Any) -> None:
    network, gradient, game = networks[0], gradients[0], -1
    for at in range(trace.totals[STEPS] - 1, -1, -1):
        step = trace.steps[at]
        if step.game != game:
            game = step.game
            for seat in range(wins.shape[1]):
                vectors.copy(gradient.wide_sums[seat], gradient.no_wide)
                gradient.later_steps[seat], gradient.returns[seat, 2] = 0, 0.0
                gradient.returns[seat, 0], gradient.returns[seat, 1] = wins[game, seat], leads[game, seat]
        vectors.copy(gradient.narrow, gradient.no_narrow)
        advantage = _learn_values(network, step, objective, gradient)
        _learn_policy(network, trace, at, advantage, objective.entropy, gradient)
        _learn_layers(network, trace, at, gradient)


BACKWARD = EntryPoint(_backward, Path(__file__), "the training")


def gradient_of(networks: Any, trace: Trace, wins: Floats, leads: Floats, objective: Objective) -> Any:
    """For the first of the networks. `wins` and `leads` are by game and seat."""
    gradients = aligned_records(Gradient, 1)
    BACKWARD(networks, trace, np.ascontiguousarray(wins), np.ascontiguousarray(leads), objective, gradients)
    return gradients[0]
