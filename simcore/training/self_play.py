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
from simcore.bots.files import load_profile
from simcore.bots.network_file import Heading, Weights, pack_layers, parse_weights
from simcore.bots.profile import Profile, Skill
from simcore.bots.trace import fits, new_trace
from simcore.errors import InputError, Stopped
from simcore.kernel.records import Ints, new_record
from simcore.parallel import Workers
from simcore.progress import progress_bar
from simcore.simulation.batch import play_batch, wins
from simcore.simulation.networks import blank_networks, encoding_for
from simcore.storage.migrations import WEIGHTS_FORMAT
from simcore.text import printable
from simcore.training.checkpoint import load_checkpoint, save_checkpoint
from simcore.training.gradient import Objective, gradient_of
from simcore.training.league import League, Seating
from simcore.training.learner import BatchGradient, Learner
from simcore.training.recipe import TrainingRun, along, recipe_of
from simcore.training.strength import FIRST_CONFIRMING_GAME, alone_against

# Runs count their games from 0 and tunings from 2**40, so neither ever holds a game that a network learned from.
FIRST_GAME = 2**42
BATCH_GAMES, BATCHES = 24, 4  # a step has this many batches, or one for each job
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
        self.run, self.recipe, encoding = run, recipe_of(setup.game), encoding_for(setup)
        if not start.network and not self.recipe.consults:
            start = Profile(name="")
        elif not start.network and not start.plans:
            start = load_profile(setup.game, self.recipe.consults)
        self.heading = Heading(
            format=WEIGHTS_FORMAT,
            game=setup.game.name,
            inputs=list(encoding.inputs),
            heads=list(encoding.heads),
            rules=setup.rules_digest,
            players=sorted(table.players for table in run.setups),
        )
        self.learner = Learner(encoding, start.network.weights if start.network else None, run.seed)
        self._profile = start.model_copy(update={"skill": Skill()})  # a network learns without its search
        self.league = League(run, self.recipe, self.bot())
        going_on = along(self.recipe.going_on, min(1, (run.games or 0) / self.recipe.games))
        self.last_share = going_on if start.network else 1.0  # of the recipe's spans, which it goes through
        self.networks = blank_networks(encoding, 2)  # the learner, and a visitor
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

        pack_layers(self.networks[0], self.learner.layers)
        seat_games: Callable[[np.random.Generator, int], Seating]
        if imitating:
            selves, batch_games, seat_games = self.earlier_selves, BATCH_GAMES // 4, self.league.imitation
            objective = {"imitation": 1.0, "value": recipe.value, "decay": 0.98}
        else:
            selves, batch_games = self._invite_visitor(rng), BATCH_GAMES
            seat_games = self.league.exploitation if run.rival else partial(self.league.self_play, progress=progress)
            objective = {name: getattr(recipe, name) for name in ("win", "plan", "value", "opening_turns")}
            objective |= {name: along(getattr(recipe, name), progress) for name in SCHEDULED}

        batches = max(BATCHES, workers.jobs)
        games = min((run.games or MAX_GAMES) - self.games, batch_games * batches)
        parts = [part for part in np.array_split(FIRST_GAME + self.games + np.arange(games), batches) if len(part)]
        sizes = len(self.heading.inputs), len(self.heading.heads)
        tasks = [(seat_games(rng, len(part)), self.networks, sizes, run.seed, part, objective) for part in parts]
        total = reduce(lambda some, more: BatchGradient(*map(iadd, some, more)), workers.map(play_for_gradient, tasks))

        self.is_whole = False
        if total.times_on[0]:
            self.learner.learn(total, along(recipe.rate, progress))
        self.games, self.earlier_selves, self.is_whole = self.games + games, selves, True
        self.seconds += monotonic() - began

    def _invite_visitor(self, rng: np.random.Generator) -> list[Weights]:
        """Returns the earlier selves, to be kept once the step is whole."""
        selves = list(self.earlier_selves)
        if len(selves) <= self.done * EARLIER_SELVES:
            selves.append(self.learner.weights(self.heading))
        # Later selves visit more often: they are the harder ones.
        visitor = selves[int(len(selves) * rng.random() ** 0.5)]
        if self.run.rival and self.run.rival.network:
            visitor = self.run.rival.network.weights
        pack_layers(self.networks[1], visitor.layers_for(self.learner.encoding))
        return selves

    def warm_up(self, workers: Workers) -> None:
        """Compile, before any clock starts."""
        no_games = self.league.exploitation(np.random.default_rng(0), 0)
        list(workers.map(play_for_gradient, [(no_games, self.networks, (0, 0), 0, np.arange(0), {})]))

    def bot(self) -> Profile:
        return self._profile.with_weights(self.learner.weights(self.heading))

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


def play_for_gradient(
    seating: Seating, networks: Any, sizes: tuple[int, int], seed: int, numbers: Ints, objective: dict[str, float]
) -> BatchGradient:
    """`sizes` are the numbers of inputs and heads, and `objective` the fields of an `Objective`."""
    setup, games = seating.setup, len(seating.lineups)
    trace = new_trace(seating.random_turns)
    batch = play_batch(
        setup, seed, numbers, profiles=seating.profiles, networks=networks, lineups=seating.lineups, trace=trace
    )
    if not fits(trace):
        if games == 1:
            raise InputError("A game under these rules has too many decisions to learn from.")
        first, second = (
            play_for_gradient(
                seating._replace(lineups=seating.lineups[half], random_turns=seating.random_turns[half]),
                *(networks, sizes, seed, numbers[half], objective),
            )
            for half in np.array_split(np.arange(games), 2)
        )
        return BatchGradient(*map(iadd, first, second))
    rivals = np.stack([np.delete(batch.scores, seat, axis=1) for seat in range(setup.players)], axis=1)
    leads = (batch.scores - (rivals.max(axis=2) + rivals.mean(axis=2)) / 2) / setup.game.close_margin
    record = new_record(Objective)
    for name, value in objective.items():
        setattr(record, name, value)
    found, (inputs, heads) = gradient_of(networks, trace, wins(batch), leads, record), sizes
    return BatchGradient(
        found.first[:inputs], found.second, found.heads[:heads], found.times_on[:inputs], found.units_on
    )
