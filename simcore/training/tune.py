"""Fit a profile for winning, and confirm the result on games that the fitting never saw."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from simcore.arguments import MAX_GAMES, checked_seed, whole_number
from simcore.bots.profile import Profile
from simcore.errors import InputError
from simcore.parallel import open_workers
from simcore.progress import progress_bar
from simcore.simulation.setup import Setup
from simcore.training.strength import confirm
from simcore.training.tune_league import League, train
from simcore.training.tune_learner import Learner

FEWEST_GAMES = 100
SPREAD = 0.25  # narrow, as the start is usually a tuned profile


@dataclass(frozen=True)
class Tuned:
    """`confirmation` is one row: the win rate against the field of the start (`baseline`) and of `profile`
    (`variant`), and their paired `difference` with its 95% limits `low` and `high`."""

    profile: Profile
    confirmation: pl.DataFrame


def refuse_searchers(bots: Sequence[Profile]) -> None:
    if slow := [bot.name for bot in bots if bot.skill.search_budget]:
        raise InputError(f"The bot {slow[0]!r} searches, which is too slow for tuning. Choose one that does not.")


def tune(
    setup: Setup,
    *,
    start: Profile,
    games: int,
    seed: int,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = True,
    field: Sequence[Profile] | None = None,
    grow: bool = True,
    log: Path | None = None,
) -> Tuned:
    """Tune `start` against `field`, by default the setup's bots.

    With `grow`, half the seats are candidates and their earlier selves join the field. Without it, one candidate
    faces the field alone, which is how to exploit it.
    """
    games, seed = whole_number("games", games, FEWEST_GAMES, MAX_GAMES), checked_seed(seed)
    field = field or setup.bots
    if start.network:
        raise InputError(f"The bot {start.name!r} is a network, which is not tuned but trained: use simcore train.")
    if not start.plans:
        raise InputError(f"The bot {start.name!r} has no weights to tune. Start from one that has.")
    refuse_searchers([start, *field])
    learner = Learner(setup.game, start, seed, SPREAD)
    league = League(setup, learner, field, setup.players // 2 if grow else 1, games, seed, grow)
    with open_workers(setup.game, jobs, scheduler) as workers, progress_bar(progress, f"Tuning {start.name}") as report:
        tuned = train(league, workers, report, log)
        return Tuned(tuned, confirm(setup, start, tuned, field, games, seed, workers)[0])
