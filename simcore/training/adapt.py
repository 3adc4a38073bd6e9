"""The one way in which a bot learns other rules, and its one cache.

Players adapt, so an experiment may let its bots do so first: every arm with equal effort. One adaptation can be lucky,
so there are three, from three seeds. Each plays its own games, and the intervals cover the spread between them.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from simcore.arguments import MAX_GAMES, whole_number
from simcore.bots.network_file import parse_weights
from simcore.bots.profile import Profile
from simcore.defaults import RETUNE_GAMES
from simcore.errors import InputError
from simcore.parallel import open_workers
from simcore.simulation.setup import Setup
from simcore.storage.checksums import read_checked, write_checked
from simcore.storage.files import data_folder
from simcore.storage.locks import sole_writer
from simcore.training.checkpoint import request_of
from simcore.training.recipe import TrainingRun
from simcore.training.self_play import learn
from simcore.training.trained import FEWEST_GAMES, refuse_searchers
from simcore.training.tune import tune_and_confirm

TUNINGS = 3


def derived_seed(seed: int, *purpose: object) -> int:
    """A seed whose games have nothing in common with those of `seed`, or of another purpose."""
    return int.from_bytes(hashlib.sha256(repr((int(seed), *purpose)).encode()).digest()[:4], "big")


def check_retuning(bots: Sequence[Profile], games: int | None) -> int:
    if bots and not any(bot.plans or bot.network for bot in bots):
        raise InputError("Random bots have nothing to retune. Choose other bots, or leave out --retune.")
    refuse_searchers([bot for bot in bots if not bot.network])  # a network is trained without its search
    return whole_number("retune games", RETUNE_GAMES if games is None else games, FEWEST_GAMES, MAX_GAMES)


def _learned(run: TrainingRun, checkpoint: Path, jobs: int | None, scheduler: str | None, progress: bool) -> Profile:
    setup, bot = run.setups[0], run.start
    if not bot.network:
        how: dict[str, Any] = {"jobs": jobs, "scheduler": scheduler, "progress": progress}
        tuned = tune_and_confirm(setup, games=run.games or 0, seed=run.seed, **how)
        # A short tuning can leave a bot worse than it was, and that is no adaptation.
        return tuned.profile if tuned.table["difference"][0] > 0 else bot
    if read_checked(checkpoint) is None:  # damaged progress is made again, like all else in the cache
        checkpoint.unlink(missing_ok=True)
    # A network is kept unconfirmed: on so few games, a confirmation would mostly choose by luck.
    with open_workers(setup.game, jobs, scheduler) as workers:
        return learn(run, workers, progress, checkpoint).result()


def adapt(
    setup: Setup,
    bot: Profile,
    *,
    games: int,
    seed: int,
    rival: Profile | None = None,
    seat: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = True,
) -> Profile:
    """The bot after `games` under the setup's rules and interventions. A heuristic bot is tuned, and a network is
    fine-tuned: by self-play, or alone against a table of `rival`, perhaps only in one `seat` counted from 0.

    It is kept beside the runs, so that an experiment that was stopped goes on where it was.
    """
    if not (bot.plans or bot.network):
        return bot
    table = replace(setup, bots=(bot,) * setup.players, fixed_seats=False)
    meets_guests = not all(other.network for other in setup.bots)  # only then do its games hold other kinds of bot
    run = TrainingRun([table], bot, games, None, seed, rival, seat, meets_guests)
    request = run.request() if bot.network else request_of(setup.game, table.describe(), games, seed)
    path = data_folder() / "adapted" / f"{setup.game.name}-{request[:16]}"
    if (kept := read_checked(path)) is None:
        with sole_writer(path, is_file=True):
            found = _learned(run, checkpoint := path.with_suffix(".progress"), jobs, scheduler, progress)
            weights = found.network.weights.to_bytes() if found.network else b""
            kept = found.model_dump_json().encode() + b"\n" + weights
            write_checked(path, kept)
            checkpoint.unlink(missing_ok=True)
    profile, _, weights = kept.partition(b"\n")
    found = Profile.model_validate_json(profile)
    return found.with_weights(parse_weights(weights)) if weights else found


def retuned(setup: Setup, *, games: int, seed: int, **how: Any) -> list[Setup]:
    """The setup once for each of the three seeds, with its bots adapted. `how` goes to `adapt`."""
    seeds = (derived_seed(seed, "tuning", tuning) for tuning in range(TUNINGS))
    return [
        replace(setup, bots=tuple(adapt(setup, bot, games=games, seed=own, **how) for bot in setup.bots))
        for own in seeds
    ]


def split_games(games: int, seed: int, parts: int) -> list[tuple[int, int]]:
    """(games, seed) for each of the tunings that play an experiment between them."""
    if parts == 1:
        return [(games, seed)]
    return [(max(1, (games + part) // parts), derived_seed(seed, "games", part)) for part in range(parts)]


def retuning_note(games: int, tunings: Sequence[tuple[Setup, Setup]]) -> str:
    """`tunings` are setups before and after."""
    gained = sum(before.bots != after.bots for before, after in tunings)
    learned = any(bot.network for before, _ in tunings for bot in before.bots)
    kept = "." if gained == len(tunings) else "; the others kept those bots."
    return (
        f"The bots were retuned for each set of rules, from {TUNINGS} seeds with {games:,} games each. Every seed's "
        "bots played a third of the games, and the intervals include the spread between the seeds. "
    ) + (
        "Every network was fine-tuned."
        if learned
        else f"Of {len(tunings)} tunings, {gained} beat the bots that they started from{kept}"
    )
