"""Play a batch of a setup's games, and rank the seats."""

from collections.abc import Collection
from typing import Any

from simcore.kernel.play import Batch
from simcore.kernel.records import Floats, Ints
from simcore.runs.loop import new_script, play_script
from simcore.runs.setup import Setup
from simcore.runs.stepping import start_of


def play_batch(setup: Setup, seed: int, numbers: Ints, tables: Collection[str] = (), **bots: Any) -> Batch:
    """Play the numbered games. `profiles`, `networks` and `lineups` that index them stand in for the setup's bots."""
    script = new_script(start_of(setup).states, redeals=True) if setup.start else new_script()
    return play_script(setup, seed, numbers, tables, script, **bots)


def ranks(batch: Batch) -> Ints:
    """By game and seat. Level seats share the better rank."""
    mine, theirs = batch.scores[:, :, None], batch.scores[:, None, :]
    ahead = (theirs > mine) | ((theirs == mine) & (batch.tie_breaks[:, None, :] > batch.tie_breaks[:, :, None]))
    return 1 + ahead.sum(axis=2)


def wins(batch: Batch) -> Floats:
    """By game and seat. A shared win is split."""
    first = ranks(batch) == 1
    return first / first.sum(axis=1, keepdims=True)
