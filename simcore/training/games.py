"""One task of a training step: play some games, and go back through them for the gradient."""

import threading
from operator import iadd
from typing import Any

import numpy as np

from simcore.bots.layers import Network
from simcore.bots.network_file import Weights
from simcore.bots.trace import begin_trace, fits, new_trace
from simcore.errors import InputError
from simcore.kernel.records import Ints, aligned_records, new_record
from simcore.simulation.batch import play_batch, wins
from simcore.simulation.networks import networks_for
from simcore.training.gradient import Gradient, Objective, backward
from simcore.training.league import Seating
from simcore.training.learner import BatchGradient


class _Room(threading.local):
    """Kept from task to task: fresh memory of this size is slow to come by."""

    def __init__(self) -> None:
        self.networks, self.trace, self.gradient = (
            aligned_records(Network, 2),
            new_trace(),
            aligned_records(Gradient, 1)[0],
        )


room = _Room()


def play_for_gradient(
    seating: Seating,
    layers: list[Any],
    visitor: list[Any] | Weights | None,
    seed: int,
    numbers: Ints,
    objective: dict[str, float],
) -> BatchGradient:
    """`layers` are the learner's, by name, and so are those of an earlier self. `objective` fills an `Objective`."""
    board, networks, trace, gradient = seating.board, room.networks, room.trace, room.gradient
    board.pack(networks[0], layers)
    if isinstance(visitor, Weights):
        networks[1] = networks_for(board.setup.bare, (visitor,))[0]
    elif visitor and (seating.profiles["network"][seating.lineups] == 2).any():
        board.pack(networks[1], visitor)
    begin_trace(trace, seating.detours)
    bots = {"profiles": seating.profiles, "networks": networks, "lineups": seating.lineups}
    batch = play_batch(board.setup, seed, numbers, trace=trace, arms=seating.arms, **bots)
    if not fits(trace):
        if len(numbers) == 1:
            raise InputError("A game under these rules has too many decisions to learn from.")
        halves = slice(len(numbers) // 2), slice(len(numbers) // 2, None)
        parts = [
            play_for_gradient(seating.part(half), layers, visitor, seed, numbers[half], objective) for half in halves
        ]
        return BatchGradient(*map(iadd, *parts))

    rivals = np.stack([np.delete(batch.scores, seat, axis=1) for seat in range(board.setup.players)], axis=1)
    leads = (batch.scores - (rivals.max(axis=2) + rivals.mean(axis=2)) / 2) / board.setup.game.close_margin
    aims = new_record(Objective)
    for name, value in objective.items():
        setattr(aims, name, value)
    inputs, heads = board.inputs.shape[0], board.heads.shape[0]
    sums = (
        gradient.first[:inputs],
        gradient.second,
        gradient.heads[:heads],
        gradient.times_on[:inputs],
        gradient.units_on,
    )
    for each in sums:
        each[:] = 0
    backward(networks[0], trace, np.ascontiguousarray(wins(batch)), np.ascontiguousarray(leads), aims, gradient)
    to_inputs = board.inputs.T
    return BatchGradient(
        to_inputs @ sums[0], sums[1].copy(), board.heads.T @ sums[2], to_inputs @ sums[3], sums[4].copy()
    )
