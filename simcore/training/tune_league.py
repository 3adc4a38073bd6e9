"""Candidates play each other and a field, with seats shuffled, and are ranked by how near they come to winning."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from simcore.bots.profile import Profile
from simcore.parallel import Workers
from simcore.progress import Report
from simcore.simulation.networks import pack_bots
from simcore.simulation.setup import Setup
from simcore.training.checkpoint import load_checkpoint, request_of, save_checkpoint
from simcore.training.strength import play_lineups
from simcore.training.tune_learner import POPULATION, Credits, Population

# Runs count their games from 0, so no run ever holds a game that tuning saw.
FIRST_TUNING_GAME = 2**40
GENERATIONS = 300  # at most; more games then go into judging each candidate better
SEATS_PER_CANDIDATE = 12  # at least, where the games allow it
SNAPSHOTS = 8  # how often the profile joins the field
SOFT, SHARP = 1.0, 0.25


@dataclass(frozen=True)
class Tuning:
    setup: Setup
    population: Population
    field: Sequence[Profile]
    candidate_seats: int  # at each table; the field fills the rest
    games: int
    seed: int
    grows: bool = True  # the profile's earlier selves join the field
    first_game: int = FIRST_TUNING_GAME
    # Below 1, a game counts more nearly as won or lost. That is noisier, but a soft count prefers a safe second place.
    softness: float = SHARP

    @property
    def generations(self) -> int:
        candidates = POPULATION * len(self.population.blocks)
        return int(np.clip(self.games * self.candidate_seats // (candidates * SEATS_PER_CANDIDATE), 1, GENERATIONS))


def _judge(tuning: Tuning, generation: int, entrants: Any, field: Any, workers: Workers) -> Credits:
    games, players = tuning.games // tuning.generations, tuning.setup.players
    rng = np.random.default_rng([tuning.seed, tuning.first_game, generation])
    drawn = rng.permutation(np.resize(rng.permutation(len(entrants)), games * tuning.candidate_seats))
    rivals = len(entrants) + rng.integers(len(field), size=(games, players - tuning.candidate_seats))
    profiles = np.concatenate([entrants, field], dtype=field.dtype)
    lineups, first_game = np.hstack([drawn.reshape(games, -1), rivals]), tuning.first_game + generation * games
    shuffled = replace(tuning.setup, fixed_seats=False)
    seats = play_lineups(shuffled, tuning.seed, first_game, tuning.field, profiles, lineups, workers)
    second, best = np.hsplit(np.sort(seats.score, axis=1)[:, -2:], 2)
    lead = (seats.score - np.where(seats.score == best, second, best)) / tuning.setup.game.close_margin
    fitness = lead / np.sqrt(tuning.softness**2 + lead**2)  # a win, with credit for coming close
    fitness -= fitness.mean(axis=0)  # a good seat is no merit
    own = seats.profile < len(entrants)
    return tuning.population.credit(seats.profile[own], seats.plan[own], fitness[own])


def evolve(tuning: Tuning, workers: Workers, report: Report, checkpoint: Path | None = None) -> Profile:
    """Run all generations. The optimisers are seeded, so each generation's fitness is all that a checkpoint needs."""
    population, field = tuning.population, pack_bots(tuning.setup, tuning.field)[0]
    bots = [bot.model_dump() for bot in (population.start, *tuning.field)]
    settings = [tuning.candidate_seats, tuning.games, tuning.seed, tuning.grows, tuning.first_game, tuning.softness]
    request = request_of(tuning.setup.game, tuning.setup.describe(), bots, settings, version("cmaes"))
    arrays = load_checkpoint(checkpoint, request)
    done: list[Credits] = json.loads(arrays["credits"].tobytes()) if arrays else []
    for generation in range(tuning.generations):
        if tuning.grows and generation and generation % max(1, tuning.generations // SNAPSHOTS) == 0:
            field = np.concatenate([field, population.current()], dtype=field.dtype)
        entrants = population.ask()
        if generation == len(done):
            done.append(_judge(tuning, generation, entrants, field, workers))
            if checkpoint:
                save_checkpoint(checkpoint, request, {"credits": np.frombuffer(json.dumps(done).encode(), np.uint8)})
            report(tuning.games * (generation + 1) // tuning.generations, tuning.games)
        population.tell(done[generation])
    return population.profile()
