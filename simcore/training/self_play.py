"""The training loop: play some games, take one step along their gradient, and again."""

from collections.abc import Mapping
from functools import reduce
from operator import iadd
from typing import Any

import numpy as np

from simcore.bots.network_file import Heading, Weights, pack_layers, parse_weights
from simcore.bots.profile import Profile
from simcore.parallel import Workers
from simcore.simulation.networks import blank_networks
from simcore.training.league import League, Seating, play_for_gradient
from simcore.training.learner import BatchGradient, Learner
from simcore.training.recipe import along

# Runs count their games from 0 and tunings from 2**40, so neither ever holds a game that a network learned from.
FIRST_GAME = 2**42
BATCH_GAMES, BATCHES = 24, 4  # a step has this many batches, or one for each job
EARLIER_SELVES = 12  # kept at even intervals


class SelfPlay:
    def __init__(self, league: League, learner: Learner, heading: Heading, seed: int, last_share: float) -> None:
        """It goes through the `last_share` of the recipe's spans."""
        self.league, self.learner, self.heading, self.seed, self.last_share = league, learner, heading, seed, last_share
        self.games, self.seconds = 0, 0.0
        self.is_whole = True  # it is not, in the middle of an update
        self.earlier_selves: list[Weights] = []
        self.networks = blank_networks(learner.encoding, 2)

    def bot(self) -> Profile:
        return self.league.learner.with_weights(self.learner.weights(self.heading))

    def arrays(self) -> dict[str, Any]:
        """All that changes, by name."""
        selves = {f"self_{at}": np.frombuffer(each.to_bytes(), np.uint8) for at, each in enumerate(self.earlier_selves)}
        return {"games": self.games, "seconds": self.seconds, **selves, **self.learner.arrays()}

    def restore(self, arrays: Mapping[str, Any]) -> None:
        self.learner.restore(arrays)
        self.games, self.seconds = int(arrays["games"]), float(arrays["seconds"])
        self.earlier_selves = [parse_weights(arrays[name].tobytes()) for name in arrays if name.startswith("self_")]

    def warm_up(self, workers: Workers) -> None:
        """Compile, before any clock starts."""
        tables = self.league.exploitation(np.random.default_rng(0), 0)
        list(workers.map(play_for_gradient, [(tables, self.networks, (0, 0), 0, 0, {})]))

    def _aims(self, progress: float, imitating: bool) -> dict[str, float]:
        recipe = self.league.recipe
        if imitating:
            return {"imitation": 1.0, "value": recipe.value, "decay": 0.98}
        spans = {name: along(getattr(recipe, name), progress) for name in ("lead", "decay", "entropy", "barrier")}
        return spans | {name: getattr(recipe, name) for name in ("win", "plan", "value", "opening_turns")}

    def _tables(self, rng: np.random.Generator, games: int, progress: float, imitating: bool) -> Seating:
        if imitating:
            return self.league.imitation(rng, games)
        return (
            self.league.exploitation(rng, games) if self.league.rival else self.league.self_play(rng, games, progress)
        )

    def _seat_networks(self, rng: np.random.Generator, done: float, imitating: bool) -> list[Weights]:
        """Returns the earlier selves, to be kept once the step is whole."""
        pack_layers(self.networks[0], self.learner.layers)
        selves = list(self.earlier_selves)
        if imitating:
            return selves
        if len(selves) <= done * EARLIER_SELVES:
            selves.append(self.learner.weights(self.heading))
        # Later selves visit more often: they are the harder ones.
        visitor = selves[int(len(selves) * rng.random() ** 0.5)]
        if self.league.rival:
            visitor = self.league.rival.network.weights if self.league.rival.network else visitor
        pack_layers(self.networks[1], visitor.layers_for(self.learner.encoding))
        return selves

    def step(self, workers: Workers, done: float, imitating: bool, most_games: int) -> BatchGradient:
        """`done` is the share of the training that lies behind."""
        recipe, encoding, rng = (
            self.league.recipe,
            self.learner.encoding,
            np.random.default_rng([self.seed, self.games]),
        )
        progress = 1 - self.last_share * (1 - done)
        aims, sizes = self._aims(progress, imitating), (len(encoding.inputs), len(encoding.heads))
        selves = self._seat_networks(rng, done, imitating)
        games = min(most_games, (BATCH_GAMES // 4 if imitating else BATCH_GAMES) * max(BATCHES, workers.jobs))
        parts = [
            part for part in np.array_split(self.games + np.arange(games), max(BATCHES, workers.jobs)) if len(part)
        ]
        tasks = [
            (
                self._tables(rng, len(part), progress, imitating),
                self.networks,
                sizes,
                self.seed,
                FIRST_GAME + part[0],
                aims,
            )
            for part in parts
        ]
        batch = reduce(
            lambda total, more: BatchGradient(*map(iadd, total, more)), workers.map(play_for_gradient, tasks)
        )
        self.is_whole = False
        if batch.times_on[0]:
            self.learner.learn(batch, along(recipe.rate, progress))
        self.games, self.earlier_selves, self.is_whole = self.games + games, selves, True
        return batch
