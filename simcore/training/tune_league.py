"""Candidates play each other and a field, with seats shuffled, and are ranked by how near they come to winning."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from simcore.bots.profile import Profile
from simcore.kernel.play import Batch
from simcore.kernel.records import Floats, Ints
from simcore.parallel import Workers
from simcore.progress import Report
from simcore.simulation.batch import play_batch, wins
from simcore.simulation.networks import pack_bots
from simcore.simulation.setup import Setup
from simcore.training.checkpoint import load_checkpoint, request_of, save_checkpoint
from simcore.training.tune_learner import POPULATION, Credits, Learner

# Runs count their games from 0, so no run ever holds a game that tuning saw.
FIRST_TUNING_GAME = 2**40
GENERATIONS = 300  # at most; more games then go into judging each candidate better
SEATS_PER_CANDIDATE = 12  # at least, where the games allow it
SNAPSHOTS = 8  # how often the learner joins the field
CHUNK = 500
SOFT, SHARP = 1.0, 0.25


@dataclass(frozen=True)
class League:
    setup: Setup
    learner: Learner
    field: Sequence[Profile]
    learner_seats: int  # at each table; the field fills the rest
    games: int
    seed: int
    grows: bool = True  # the learner's earlier selves join the field
    first_game: int = FIRST_TUNING_GAME
    # Below 1, a game counts more nearly as won or lost. That is noisier, but a soft count prefers a safe second place.
    softness: float = SHARP

    @property
    def generations(self) -> int:
        candidates = POPULATION * len(self.learner.blocks)
        return int(np.clip(self.games * self.learner_seats // (candidates * SEATS_PER_CANDIDATE), 1, GENERATIONS))


class Seats(NamedTuple):
    """Arrays by game and seat."""

    profile: Ints
    plan: Ints
    win: Floats
    lead: Floats  # over the best rival, in the game's close margins


def _play(setup: Setup, seed: int, numbers: Ints, field: Sequence[Profile], profiles: Any, lineups: Ints) -> Batch:
    return play_batch(setup, seed, numbers, profiles=profiles, networks=pack_bots(setup, field)[1], lineups=lineups)


def _play_seats(league: League, first_game: int, profiles: Any, lineups: Ints, workers: Workers) -> Seats:
    setup, learned = league.setup, [bot for bot in league.field if bot.network]
    shuffled = replace(setup, fixed_seats=False)
    parts = workers.parts(len(lineups), CHUNK)
    batches = list(
        workers.map(
            _play, [(shuffled, league.seed, first_game + part, learned, profiles, lineups[part]) for part in parts]
        )
    )
    scores = np.concatenate([batch.scores for batch in batches])
    top = np.sort(scores, axis=1)[:, -2:]
    lead = (scores - np.where(scores == top[:, 1:], top[:, :1], top[:, 1:])) / setup.game.close_margin
    return Seats(
        np.concatenate([batch.lineups for batch in batches]),
        np.concatenate([batch.plans[:, :, 1] - 1 for batch in batches]),
        np.concatenate([wins(batch) for batch in batches]),
        lead,
    )


def _judge(league: League, generation: int, entrants: Any, field: Any, workers: Workers) -> Credits:
    games, players = league.games // league.generations, league.setup.players
    rng = np.random.default_rng([league.seed, league.first_game, generation])
    drawn = rng.permutation(np.resize(rng.permutation(len(entrants)), games * league.learner_seats))
    rivals = len(entrants) + rng.integers(len(field), size=(games, players - league.learner_seats))
    profiles = np.concatenate([entrants, field], dtype=field.dtype)
    lineups, first_game = np.hstack([drawn.reshape(games, -1), rivals]), league.first_game + generation * games
    seats = _play_seats(league, first_game, profiles, lineups, workers)
    fitness = seats.lead / np.sqrt(league.softness**2 + seats.lead**2)  # a win, with credit for coming close
    fitness -= fitness.mean(axis=0)  # a good seat is no merit
    own = seats.profile < len(entrants)
    return league.learner.credit(seats.profile[own], seats.plan[own], fitness[own])


def evolve(league: League, workers: Workers, report: Report, checkpoint: Path | None = None) -> Profile:
    """Run all generations. The optimisers are seeded, so each generation's fitness is all that a checkpoint needs."""
    learner, field = league.learner, pack_bots(league.setup, league.field)[0]
    bots = [bot.model_dump() for bot in (learner.start, *league.field)]
    settings = [league.learner_seats, league.games, league.seed, league.grows, league.first_game, league.softness]
    request = request_of(league.setup.game, league.setup.describe(), bots, settings, version("cmaes"))
    arrays = load_checkpoint(checkpoint, request)
    done: list[Credits] = json.loads(arrays["credits"].tobytes()) if arrays else []
    for generation in range(league.generations):
        if league.grows and generation and generation % max(1, league.generations // SNAPSHOTS) == 0:
            field = np.concatenate([field, learner.current()], dtype=field.dtype)
        entrants = learner.ask()
        if generation == len(done):
            done.append(_judge(league, generation, entrants, field, workers))
            if checkpoint:
                save_checkpoint(checkpoint, request, {"credits": np.frombuffer(json.dumps(done).encode(), np.uint8)})
            report(league.games * (generation + 1) // league.generations, league.games)
        learner.tell(done[generation])
    return learner.profile()
