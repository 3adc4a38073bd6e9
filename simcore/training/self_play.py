"""The training loop, from top to bottom: play some games, take one step along their gradient, and again."""

import sys
from collections.abc import Callable, Mapping
from functools import partial, reduce
from operator import iadd
from pathlib import Path
from time import monotonic
from typing import Any

import numpy as np

from simcore.arguments import MAX_GAMES
from simcore.bots import trace
from simcore.bots.files import load_profile
from simcore.bots.network_file import Weights, parse_weights
from simcore.bots.profile import Profile, Skill
from simcore.errors import Stopped
from simcore.parallel import Workers
from simcore.progress import progress_bar
from simcore.text import printable
from simcore.training.boards import heading_for
from simcore.training.checkpoint import load_checkpoint, save_checkpoint
from simcore.training.games import play_for_gradient
from simcore.training.league import League, Seating
from simcore.training.learner import BatchGradient, Learner
from simcore.training.recipe import TrainingRun, along
from simcore.training.strength import FIRST_CONFIRMING_GAME, alone_against

# Runs count their games from 0 and tunings from 2**40, so neither ever holds a game that a network learned from.
FIRST_GAME = 2**42
BATCH_GAMES, BATCHES = 24, 4  # a step has this many batches, or one for each job
GROWTH = 15_000  # after so many games, a batch has one more: the gradient grows noisier, and steps cost time
EARLIER_SELVES = 12  # kept at even intervals
IMITATION_SHARE = 0.25  # of a new network's training, at most
SCHEDULED = ("lead", "decay", "entropy", "barrier")  # the parts of the objective that the recipe gives as spans
SAVE_SECONDS = 20.0
CHECKS = 10  # of the strength, along the way
CHECK_SHARE, FEWEST_CHECKED, MOST_CHECKED = 0.05, 20, 1_000  # of the games since the last


def learn(run: TrainingRun, workers: Workers, progress: bool, checkpoint: Path | None) -> "SelfPlay":
    """Take steps until the run is done, saving the progress and checking the strength now and then."""
    training, request = SelfPlay(run), run.request()
    if arrays := load_checkpoint(checkpoint, request):
        training.restore(arrays)
    if training.games and progress:
        print(f"Resuming after {training.games:,} games", file=sys.stderr, flush=True)
    saved_at, checked_at = monotonic(), training.games
    training.warm_up(workers)
    try:
        with progress_bar(progress, "Training") as report:
            while (before := training.done) < 1:
                training.step(workers)
                report(training.games, run.games or round(training.games / training.done))
                if checkpoint and (training.done == 1 or monotonic() - saved_at > SAVE_SECONDS):
                    save_checkpoint(checkpoint, request, training.arrays())
                    saved_at = monotonic()
                checked = min(MOST_CHECKED, int(CHECK_SHARE * (training.games - checked_at)))
                if progress and int(before * CHECKS) < int(training.done * CHECKS) and checked >= FEWEST_CHECKED:
                    training.show_strength(checked, workers)
                    checked_at = training.games
    except KeyboardInterrupt:
        if not checkpoint:
            raise
        if training.is_whole:
            save_checkpoint(checkpoint, request, training.arrays())
        if not checkpoint.exists():
            raise Stopped("Stopped before any progress was saved. The same command begins anew.") from None
        raise Stopped(
            f"Stopped. The progress is saved in {checkpoint}. Run the same command again to resume."
        ) from None
    return training


class SelfPlay:
    """A training under way."""

    def __init__(self, run: TrainingRun) -> None:
        setup, start = run.setups[0], run.start
        self.run, self.recipe = run, run.recipe
        if not start.network and not self.recipe.consults:
            start = Profile(name="")
        elif not start.network and not start.plans:
            start = load_profile(setup.game, self.recipe.consults)
        weights = start.network.weights if start.network else None
        self.learner = Learner(heading_for(list(run.setups), weights, run.seed), weights, run.seed, self.recipe.priors)
        self._profile = start.model_copy(update={"skill": Skill()})  # a network learns without its search
        self.league = League(run, self.recipe, self.bot())
        going_on = along(self.recipe.going_on, min(1, (run.games or 0) / self.recipe.games))
        self.last_share = going_on if run.is_fine_tuning else 1.0  # of the recipe's spans, which it goes through
        self.earlier_selves: list[Weights] = []
        self.games, self.seconds = 0, 0.0
        self.is_whole = True  # it is not, in the middle of an update

    @property
    def done(self) -> float:
        """The share of the training that lies behind."""
        return min(1.0, self.games / self.run.games if self.run.games else self.seconds / 60 / (self.run.minutes or 1))

    def step(self, workers: Workers) -> None:
        run, recipe, began = self.run, self.recipe, monotonic()
        rng, progress = np.random.default_rng([run.seed, self.games]), 1 - self.last_share * (1 - self.done)
        imitating = self.learner.is_new and self.games < recipe.imitation_games and self.done < IMITATION_SHARE

        seat_games: Callable[[np.random.Generator, int, int], Seating]
        if imitating:
            selves, visitor = self.earlier_selves, None
            batch_games, seat_games = BATCH_GAMES // 4, self.league.imitation
            objective = {"imitation": 1.0, "value": recipe.value, "forecast": recipe.forecast, "decay": 0.98}
        else:
            selves, visitor = self._invite_visitor(rng)
            batch_games = trace.MAX_GAMES if run.stage else min(trace.MAX_GAMES, BATCH_GAMES + self.games // GROWTH)
            seat_games = self.league.exploitation if run.rival else partial(self.league.self_play, progress=progress)
            objective = {name: getattr(recipe, name) for name in ("win", "plan", "value", "forecast", "opening_turns")}
            objective |= {name: along(getattr(recipe, name), progress) for name in SCHEDULED}

        batches = max(BATCHES, workers.jobs)
        games = min((run.games or MAX_GAMES) - self.games, batch_games * batches)
        parts = [part for part in np.array_split(FIRST_GAME + self.games + np.arange(games), batches) if len(part)]
        layers = self.learner.layers
        tasks = [(seat_games(rng, len(part), self.games), layers, visitor, run.seed, part, objective) for part in parts]
        total = reduce(lambda some, more: BatchGradient(*map(iadd, some, more)), workers.map(play_for_gradient, tasks))

        self.is_whole = False
        if total.times_on[0]:
            self.learner.learn(total, along(recipe.rate, progress))
        self.games, self.earlier_selves, self.is_whole = self.games + games, selves, True
        self.seconds += monotonic() - began

    def _invite_visitor(self, rng: np.random.Generator) -> tuple[list[Weights], Any]:
        """The earlier selves, to keep once the step is whole; and the layers of one, or a rival's weights."""
        selves = list(self.earlier_selves)
        if len(selves) <= self.done * EARLIER_SELVES:
            selves.append(self.learner.weights())
        if self.run.rival:
            return selves, self.run.rival.network and self.run.rival.network.weights
        # Later selves visit more often: they are the harder ones.
        return selves, selves[int(len(selves) * rng.random() ** 0.5)].layers

    def warm_up(self, workers: Workers) -> None:
        """Compile, before any clock starts."""
        no_games = self.league.exploitation(np.random.default_rng(0), 0, 0)
        list(workers.map(play_for_gradient, [(no_games, self.learner.layers, None, 0, np.arange(0), {})]))

    def bot(self) -> Profile:
        return self._profile.with_weights(self.learner.weights())

    def result(self) -> Profile:
        """The bot, with any search that the start had."""
        return self.bot().model_copy(update={"skill": self.run.start.skill} if self.run.start.network else {})

    def show_strength(self, games: int, workers: Workers) -> None:
        run, setup = self.run, self.run.setups[0]
        rival = run.rival or load_profile(setup.game, setup.game.heuristic_bot)
        first_game = FIRST_CONFIRMING_GAME + 2**40  # apart from the games that confirm the result
        seats = alone_against(setup, self.bot(), [rival], games, run.seed, workers, run.seat, first_game)
        rate, score = seats.select("win", "score").mean().row(0)
        found = f"wins {rate:.0%} of {games:,} games against {rival.name}, with {score:.0f} points"
        print(printable(f"After {self.games:,} games it {found}"), file=sys.stderr, flush=True)

    def arrays(self) -> dict[str, Any]:
        """All that changes, by name."""
        selves = {f"self_{at}": np.frombuffer(each.to_bytes(), np.uint8) for at, each in enumerate(self.earlier_selves)}
        return {"games": self.games, "seconds": self.seconds, **selves, **self.learner.arrays()}

    def restore(self, arrays: Mapping[str, Any]) -> None:
        self.learner.restore(arrays)
        self.games, self.seconds = int(arrays["games"]), float(arrays["seconds"])
        self.earlier_selves = [parse_weights(arrays[name].tobytes()) for name in arrays if name.startswith("self_")]
