"""Playing on from a position, in worlds that its mover cannot tell apart."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from simcore.arguments import checked_seed
from simcore.bots.profile import Profile
from simcore.errors import InputError
from simcore.games.boards import UNKNOWN
from simcore.kernel.play import Batch
from simcore.kernel.protocol import ANY, MAX_MOVES
from simcore.kernel.records import Floats, Ints
from simcore.parallel import Workers, open_workers
from simcore.positions.stepping import Node
from simcore.progress import progress_bar
from simcore.simulation.batch import new_script, play_script, wins
from simcore.simulation.setup import Bot, Setup, make_setup

Progress = bool | Callable[[int, int], object] | None  # shown on stderr, or told (games played, games in all)
TASK_GAMES = 250


def seated(setup: Setup, bot: Bot | Sequence[Bot] | None) -> Setup:
    """A position's setup, with bots in its seats."""
    return make_setup(setup.game.name, players=setup.players, bots=bot, fixed_seats=True, rules=setup.rules)


def real_choices(node: Node) -> list[str]:
    return [choice for choice in node.choices if choice != UNKNOWN or not node.is_secret]


def bot_choice(node: Node, setup: Setup, seed: int) -> str:
    """A bot keeps its tastes through the game, and meets fresh luck at each move."""
    if node.over:
        raise InputError("The game is over, so there is nothing to choose.")
    script = new_script(node.states, stop_after=1, drawn=2 * MAX_MOVES * len(node.history))
    batch = play_script(setup, seed, np.arange(1), ["moves"], script)
    return node.names[batch.moves[0].choice]


class Results(NamedTuple):
    """For the mover, by choice and world."""

    wins: Floats
    scores: Floats
    merits: Floats  # for picking, never for reporting: a chance of winning with less noise than the win has


class Trial(NamedTuple):
    node: Node
    choices: Sequence[str]
    games: int  # for each


@dataclass
class Playouts:
    """Each call meets worlds that no call has met before, so what one picks the next can measure without bias."""

    setup: Setup
    seed: int
    workers: Workers
    report: Callable[[int, int], object]
    planned: int = 0
    played: int = 0
    worlds: int = 0

    def batch(self, node: Node, choice: str, worlds: Ints, tables: Sequence[str] = (), **script: int) -> Batch:
        states, move, _ = node.before(choice)
        return play_script(self.setup, self.seed, worlds, tables, new_script(states, True, [move], **script))

    def _task(self, node: Node, choice: str, worlds: Ints, horizon: int) -> Floats:
        batch, seat = self.batch(node, choice, worlds, horizon=horizon), node.state.to_move
        won, scores = wins(batch)[:, seat], batch.scores[:, seat]
        lead = (scores - np.delete(batch.scores, seat, axis=1).max(axis=1)) / self.setup.game.close_margin
        merit = won / 2 + (1 + lead / np.sqrt(1 + lead**2)) / 4
        return np.array([won, scores, np.where(np.isnan(batch.outlooks), merit, batch.outlooks)])

    def play(self, trials: Sequence[Trial], horizon: int = ANY) -> list[Results]:
        """With a `horizon`, a network judges each game after so many turns, and only the merits mean anything."""
        tasks, sizes, parts = [], [], []
        for node, choices, games in trials:
            worlds = np.arange(self.worlds, self.worlds + games)
            self.worlds += games
            pieces = [worlds[first : first + TASK_GAMES] for first in range(0, games, TASK_GAMES)]
            tasks += [(node, choice, piece, horizon) for choice in choices for piece in pieces]
            sizes.append(len(choices) * games)
        self.planned = max(self.planned, self.played + sum(sizes))
        # All results are kept anyway, and most tasks are so short that waiting for the reader would cost a tenth.
        for part in replace(self.workers, backlog=len(tasks) + 1).map(self._task, tasks):
            parts.append(part)
            self.played += part.shape[1]
            self.report(self.played, self.planned)
        blocks = np.split(np.hstack(parts), np.cumsum(sizes)[:-1], axis=1) if parts else []
        return [Results(*block.reshape(3, -1, trial.games)) for block, trial in zip(blocks, trials, strict=True)]

    def narrow(self, node: Node, choices: Sequence[str], budget: int, wanted: int) -> list[str]:
        """Successive halving: the best few, best first, for about `budget` play-outs."""
        counts = [len(choices)]
        while counts[-1] > wanted:
            counts.append(max(wanted, (counts[-1] + 1) // 2))
        totals = dict.fromkeys(choices, 0.0)
        for kept in counts[1:]:
            games = max(1, budget // ((len(counts) - 1) * len(totals)))
            (results,) = self.play([Trial(node, list(totals), games)])
            for choice, merits in zip(totals, results.merits, strict=True):
                totals[choice] += merits.sum()
            totals = dict(sorted(totals.items(), key=lambda entry: -entry[1])[:kept])
        return list(totals)


def _never_varies(bot: Profile) -> bool:
    if bot.skill.search_budget or bot.skill.noise or bot.skill.oversight:
        return False
    return bot.network.temperature == 0 if bot.network else bool(bot.plans)


@contextmanager
def playing_on(setup: Setup, seed: int, jobs: int | None, progress: Progress, label: str) -> Iterator[Playouts]:
    seed = checked_seed(seed)
    for name in {bot.name for bot in setup.bots if _never_varies(bot)}:
        warnings.warn(
            f"The bot {name!r} never varies its play, so its games from here may repeat a few lines, and their "
            "intervals may be far too narrow. Give it some temperature or noise.",
            stacklevel=2,
        )
    with (
        open_workers(setup.game, jobs) as workers,
        progress_bar(bool(progress) and not callable(progress), label) as report,
    ):
        yield Playouts(setup, seed, workers, progress if callable(progress) else report)
