"""Interventions as the play loop applies them."""

from typing import Any

from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.protocol import AN_EFFECT, ANY, BAN, FORCE, GRANT, Engine
from simcore.kernel.records import Ints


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


@compiled
def _note(outcome: Outcome, state: Any, seat: int) -> None:
    if outcome.times == 0:
        outcome.seat, outcome.round_number, outcome.turn = seat, state.round_number, state.turn
    outcome.times += 1


@compiled
def give_grants(game: Engine, state: Any, rules: Any, interventions: Any, outcomes: Any) -> None:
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


@inlined
def _concerns(intervention: PackedIntervention, state: Any) -> bool:
    """Whether a force or a ban counts the decision at hand."""
    return (
        intervention.action != GRANT
        and intervention.subject == state.decision
        and intervention.seat in (ANY, state.to_move)
        and intervention.round_number in (ANY, state.round_number)
    )


@compiled
def _place(intervention: PackedIntervention, met: int, moves: Ints, count: int) -> int:
    """Of its choice among the moves. It is `count` if that is not on offer, or this is not its nth decision."""
    place = 0 if intervention.nth in (ANY, met) else count
    while place < count and moves[place] != intervention.choice:
        place += 1
    return place


@compiled
def restrict(state: Any, moves: Ints, count: int, interventions: Any, outcomes: Any) -> int:
    """Cut the moves down. A force applies once; a ban always, unless nothing else is left."""
    for i in range(len(interventions)):
        intervention, outcome = interventions[i], outcomes[i]
        if not _concerns(intervention, state):
            continue
        outcome.met += 1
        place = _place(intervention, outcome.met, moves, count)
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
def may_apply(state: Any, moves: Ints, count: int, interventions: Any, outcomes: Any) -> bool:
    """Whether a game that they have not yet touched could go another way from here."""
    for i in range(len(interventions)):
        intervention = interventions[i]
        if intervention.action == GRANT and intervention.round_number == state.round_number:
            return True
        if _concerns(intervention, state) and _place(intervention, outcomes[i].met + 1, moves, count) < count:
            return True
    return False
