"""Fit a heuristic profile for winning, and confirm the result on games that the fitting never saw."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from simcore.arguments import MAX_GAMES, checked_flag, checked_seed, whole_number
from simcore.bots.files import load_profile
from simcore.bots.profile import Profile
from simcore.defaults import DEFAULT_SEED, TUNING_GAMES
from simcore.errors import InputError
from simcore.games import get_game
from simcore.parallel import open_workers
from simcore.progress import progress_bar
from simcore.simulation.setup import Bot, Setup, make_setup, one_or_more
from simcore.training.strength import confirm
from simcore.training.trained import FEWEST_GAMES, Trained, refuse_searchers, saved
from simcore.training.tune_league import Tuning, evolve
from simcore.training.tune_learner import Population

SPREAD = 0.25  # narrow, as the start is usually a tuned profile


def tune_and_confirm(
    setup: Setup,
    *,
    games: int,
    seed: int,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = True,
    field: Sequence[Profile] | None = None,
    exploit: bool = False,
    checkpoint: Path | None = None,
) -> Trained:
    """Tune the setup's first bot against `field`, by default the setup's bots.

    Half the seats are candidates, and their earlier selves join the field. To `exploit` it, one faces it alone.
    """
    games, seed = whole_number("games", games, FEWEST_GAMES, MAX_GAMES), checked_seed(seed)
    start, field = setup.bots[0], field or setup.bots
    if start.network:
        raise InputError(f"The bot {start.name!r} is a network, which is not tuned but trained: use simcore train.")
    if not start.plans:
        raise InputError(f"The bot {start.name!r} has no weights to tune. Start from one that has.")
    refuse_searchers([start, *field])
    population = Population(setup.game, start, seed, SPREAD)
    tuning = Tuning(setup, population, field, 1 if exploit else setup.players // 2, games, seed, not exploit)
    with open_workers(setup.game, jobs, scheduler) as workers, progress_bar(progress, f"Tuning {start.name}") as report:
        return confirm(setup, start, evolve(tuning, workers, report, checkpoint), field, games, seed, workers)


def tune(
    game: str,
    *,
    out: str | Path,
    start: Bot | None = None,
    bots: Bot | Sequence[Bot] | None = None,
    exploit: bool = False,
    games: int = TUNING_GAMES,
    players: int | None = None,
    rules: str | Path | None = None,
    overrides: Mapping[str, Any] | None = None,
    seed: int = DEFAULT_SEED,
    replace: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = True,
) -> Trained:
    """Tune the heuristic bot `start` against the field `bots`, and write its profile. The same call resumes."""
    found = get_game(game)
    setup = make_setup(game, players=players, bots=start or found.heuristic_bot, rules=rules, overrides=overrides)
    field = [load_profile(found, bot) for bot in one_or_more(bots or [found.heuristic_bot, *found.plans])]
    how: dict[str, Any] = {"games": games, "seed": seed, "jobs": jobs, "scheduler": scheduler, "progress": progress}
    how |= {"field": field, "exploit": checked_flag("exploit", exploit)}
    heading = f"Tuned for winning by `simcore tune`: {{games}} games with {setup.players} players from seed {seed}."
    return saved(found, out, replace, heading, partial(tune_and_confirm, setup, **how))
