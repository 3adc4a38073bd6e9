"""Playing on from a position, in worlds that its mover cannot tell apart."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from simcore.arguments import checked_seed
from simcore.bots.profile import Profile
from simcore.errors import InputError
from simcore.games.boards import UNKNOWN
from simcore.games.game import Game
from simcore.kernel.play import Batch
from simcore.kernel.protocol import ANY, MAX_MOVES
from simcore.kernel.records import Floats, Ints, cells
from simcore.parallel import Workers, open_workers
from simcore.positions.lineup import Lineup
from simcore.positions.stepping import Node
from simcore.progress import progress_bar
from simcore.simulation.batch import new_script, play_script, wins
from simcore.simulation.setup import Setup
from simcore.simulation.tables import points_by_source

Progress = bool | Callable[[int, int], object] | None  # shown on stderr, or told (games played, games in all)
TASK_GAMES = 250
MAX_GAMES = 10**6


def real_choices(node: Node) -> list[str]:
    return [choice for choice in node.choices if choice != UNKNOWN or not node.is_secret]


def bot_choice(node: Node, setup: Setup, seed: int) -> str:
    """A bot keeps its tastes through the game, and meets fresh luck at each move."""
    if node.over:
        raise InputError("The game is over, so there is nothing to choose.")
    script = new_script(node.states, stop_after=1, drawn=2 * MAX_MOVES * len(node.history))
    batch = play_script(setup, seed, np.arange(1), ["moves"], script)
    return node.names[batch.moves[0].choice]


class Trial(NamedTuple):
    node: Node
    choices: Sequence[str | None]  # None leaves it to the bot
    games: int  # for each


class Results(NamedTuple):
    """For the mover, by choice and world."""

    wins: Floats
    scores: Floats
    chances: Floats  # for picking, never for reporting: a chance of winning with less noise than the win has
    table_wins: Floats  # and by seat
    points: Floats  # and by source, as `point_sources` names them


@cache
def point_sources(game: Game) -> dict[str, int]:
    """The cells of its row of `seats` that say where the points came from."""
    return points_by_source({name: at for at, (name, _) in enumerate(cells(game.seat_row)) if name})


@dataclass
class Playouts:
    """Each call meets worlds that no call has met before, so what one picks the next can measure without bias."""

    lineup: Lineup
    seed: int
    workers: Workers
    report: Callable[[int, int], object]
    planned: int = 0
    played: int = 0
    worlds: int = 0

    @property
    def setup(self) -> Setup:
        return self.lineup.setup

    def batch(
        self, setup: Setup, node: Node, choice: str | None, worlds: Ints, tables: Sequence[str], **script: int
    ) -> Batch:
        states, *move = (node.states,) if choice is None else node.before(choice)[:2]
        return play_script(setup, self.seed, worlds, tables, new_script(states, True, move, **script))

    def _task(self, setup: Setup, node: Node, choice: str | None, worlds: Ints, horizon: int) -> Results:
        batch, seat = self.batch(setup, node, choice, worlds, ["seats"], horizon=horizon), node.state.to_move
        won, scores = wins(batch), batch.scores[:, seat].astype(float)
        lead = (scores - np.delete(batch.scores, seat, axis=1).max(axis=1)) / setup.game.close_margin
        chance = won[:, seat] / 2 + (1 + lead / np.sqrt(1 + lead**2)) / 4
        rows = batch.seats.view(np.int64).reshape(len(worlds), setup.players, -1)
        points = rows[:, seat, list(point_sources(setup.game).values())]
        return Results(won[:, seat], scores, np.where(np.isnan(batch.outlooks), chance, batch.outlooks), won, points)

    def play(self, trials: Sequence[Trial], horizon: int = ANY, lineup: Lineup | None = None) -> list[Results]:
        """With a `horizon`, a network judges each game after so many turns, and only the chances mean anything."""
        tasks, counts, parts = [], [], []
        for node, choices, games in trials:
            setup, worlds = (lineup or self.lineup).table(node.seat), np.arange(self.worlds, self.worlds + games)
            self.worlds += games
            pieces = [worlds[first : first + TASK_GAMES] for first in range(0, games, TASK_GAMES)]
            tasks += [(setup, node, choice, piece, horizon) for choice in choices for piece in pieces]
            counts.append(len(choices) * len(pieces))
        self.planned = max(self.planned, self.played + sum(len(trial.choices) * trial.games for trial in trials))
        # All results are kept anyway, and most tasks are so short that waiting for the reader would cost a tenth.
        for part in replace(self.workers, backlog=len(tasks) + 1).map(self._task, tasks):
            parts.append(part)
            self.played += len(part.wins)
            self.report(self.played, self.planned)
        found, waiting = [], iter(parts)
        for trial, count in zip(trials, counts, strict=True):
            fields = (np.concatenate(field) for field in zip(*islice(waiting, count), strict=True))
            found.append(Results(*(each.reshape(len(trial.choices), trial.games, *each.shape[1:]) for each in fields)))
        return found


def _never_varies(bot: Profile) -> bool:
    if bot.skill.search_budget or bot.skill.noise or bot.skill.oversight:
        return False
    return bot.network.temperature == 0 if bot.network else bool(bot.plans)


@contextmanager
def playing_on(lineup: Lineup, seed: int, jobs: int | None, progress: Progress, label: str) -> Iterator[Playouts]:
    seed = checked_seed(seed)
    for name in {bot.name for bot in lineup.setup.bots if _never_varies(bot)}:
        warnings.warn(
            f"The bot {name!r} never varies its play, so its games from here may repeat a few lines, and their "
            "intervals may be far too narrow. Give it some temperature or noise.",
            stacklevel=2,
        )
    with (
        open_workers(lineup.setup.game, jobs) as workers,
        progress_bar(bool(progress) and not callable(progress), label) as report,
    ):
        yield Playouts(lineup, seed, workers, progress if callable(progress) else report)
