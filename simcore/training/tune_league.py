"""Candidates play each other and a field, with seats shuffled, and are ranked by how near they come to winning."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from pydantic import FiniteFloat, TypeAdapter

from simcore.bots.profile import Profile
from simcore.errors import InputError
from simcore.kernel.play import Batch
from simcore.kernel.records import Floats, Ints
from simcore.parallel import Workers
from simcore.progress import Report
from simcore.runs.engine import engine_stamp
from simcore.simulation.batch import play_batch, wins
from simcore.simulation.networks import pack_bots
from simcore.simulation.setup import Setup
from simcore.storage.locks import sole_writer
from simcore.training.tune_learner import POPULATION, Credits, Learner

# Runs count their games from 0, so no run ever holds a game that tuning saw.
FIRST_TUNING_GAME = 2**40
GENERATIONS = 300  # at most; more games then go into judging each candidate better
SEATS_PER_CANDIDATE = 12  # at least, where the games allow it
SNAPSHOTS = 8  # how often the learner joins the field
CHUNK = 500
LOG_FORMAT = 1
CREDITS = TypeAdapter(list[list[FiniteFloat]])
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


def _heading(league: League) -> str:
    described = [
        league.setup.describe(),
        [bot.model_dump() for bot in (league.learner.start, *league.field)],
        [league.learner_seats, league.games, league.seed, league.grows, league.first_game, league.softness],
        [engine_stamp(league.setup.game), version("cmaes")],
    ]
    return json.dumps({"format": LOG_FORMAT, "tuning": hashlib.sha256(json.dumps(described).encode()).hexdigest()})


def _read_log(log: Path, heading: str, blocks: int) -> list[Credits]:
    """The optimisers are seeded, so each generation's fitness is all that it takes to bring them back."""
    lines = log.read_text("utf-8", "replace").split("\n") if log.exists() else [""]
    if lines[:-1] and lines[0] != heading:
        raise InputError(f"{log} is the progress of another tuning. Delete it, or choose another --out.")
    whole = lines[1:-1]  # a last line without its end was cut short
    try:
        done = [CREDITS.validate_json(line) for line in whole]
        if any(len(credits) != blocks or {*map(len, credits)} - {0, POPULATION} for credits in done):
            raise ValueError
    except ValueError as error:
        raise InputError(f"{log} is damaged. Delete it to start the tuning again.") from error
    with log.open("a+b") as file:
        file.truncate(sum(len(line) + 1 for line in lines[:-1]))
        file.write(b"" if lines[:-1] else f"{heading}\n".encode())
    return done


def train(league: League, workers: Workers, report: Report, log: Path | None = None) -> Profile:
    """Run all generations. With a `log`, a stopped training goes on where it was."""
    with sole_writer(log, is_file=True) if log else nullcontext():
        return _train(league, workers, report, log)


def _train(league: League, workers: Workers, report: Report, log: Path | None) -> Profile:
    done = _read_log(log, _heading(league), len(league.learner.blocks)) if log else []
    learner, field = league.learner, pack_bots(league.setup, league.field)[0]
    for generation in range(league.generations):
        if league.grows and generation and generation % max(1, league.generations // SNAPSHOTS) == 0:
            field = np.concatenate([field, learner.current()], dtype=field.dtype)
        entrants = learner.ask()
        if generation < len(done):
            credits = done[generation]
        else:
            credits = _judge(league, generation, entrants, field, workers)
            if log:
                with log.open("ab") as file:
                    file.write(f"{json.dumps(credits)}\n".encode())
            report(league.games * (generation + 1) // league.generations, league.games)
        learner.tell(credits)
    return learner.profile()
