"""Fit a profile for winning, and confirm the result on games that the fitting never saw."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from simcore.bots.profile import Profile
from simcore.errors import InputError
from simcore.runs.progress import reporting
from simcore.runs.request import MAX_GAMES, MAX_SEED, whole_number
from simcore.runs.setup import Setup, pack_profiles
from simcore.runs.workers import Pool, workers
from simcore.stats.paired import paired_differences
from simcore.training.tune_league import FIRST_TUNING_GAME, League, play_seats, train
from simcore.training.tune_learner import Learner

FIRST_CONFIRMING_GAME = 2 * FIRST_TUNING_GAME
CONFIRMING_SHARE, MOST_CONFIRMING = 0.1, 40_000  # games for each of the two profiles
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
    games, seed = whole_number("games", games, FEWEST_GAMES, MAX_GAMES), whole_number("seed", seed, 0, MAX_SEED)
    field = field or setup.bots
    if not start.plans:
        raise InputError(f"The bot {start.name!r} has no weights to tune. Start from one that has.")
    refuse_searchers([start, *field])
    learner = Learner(setup.game, start, seed, SPREAD)
    league = League(setup, learner, field, setup.players // 2 if grow else 1, games, seed, grow)
    confirming = min(MOST_CONFIRMING, max(FEWEST_GAMES // 2, int(games * CONFIRMING_SHARE)))
    with workers(setup.game, jobs, scheduler) as pool, reporting(progress, f"Tuning {start.name}") as report:
        tuned = train(league, pool, report, log)
        before, after = (_wins_against(setup, bot, field, confirming, seed, pool) for bot in (start, tuned))
    return Tuned(tuned, paired_differences(before, after, "win"))


def _wins_against(
    setup: Setup, bot: Profile, field: Sequence[Profile], games: int, seed: int, pool: Pool
) -> pl.DataFrame:
    lineups = 1 + np.random.default_rng(seed).integers(len(field), size=(games, setup.players))
    lineups[:, 0] = 0
    profiles = pack_profiles(setup.game, [bot, *field])
    seats = play_seats(setup, seed, FIRST_CONFIRMING_GAME, profiles, lineups, pool)
    return pl.DataFrame({"game": np.arange(games), "win": seats.win[seats.profile == 0]})
