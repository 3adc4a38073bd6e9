"""Train a network by self-play, and confirm the result on games that the training never saw."""

import sys
from collections.abc import Iterable, Mapping
from functools import partial
from numbers import Real
from pathlib import Path
from typing import Any

from simcore.arguments import MAX_GAMES, checked_seed, whole_number
from simcore.bots import EXPERT
from simcore.bots.files import load_profile
from simcore.defaults import DEFAULT_SEED, TRAINING_GAMES
from simcore.errors import InputError
from simcore.parallel import open_workers
from simcore.simulation.setup import Bot, Setup, make_setup, one_or_more
from simcore.text import printable
from simcore.training.recipe import TrainingRun, recipe_of
from simcore.training.self_play import learn
from simcore.training.strength import confirm
from simcore.training.trained import FEWEST_GAMES, Trained, refuse_searchers, saved

MOST_MINUTES = 10**6


def tables_for(usual: Setup, counts: Iterable[int]) -> list[Setup]:
    """One for each number of players, the usual one first."""
    tables = {count: make_setup(usual.game.name, players=count, bots="random", rules=usual.rules) for count in counts}
    return sorted(tables.values(), key=lambda setup: (setup.players != usual.players, setup.players))


def train_and_confirm(
    run: TrainingRun,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = True,
    checkpoint: Path | None = None,
) -> Trained:
    """The gain is confirmed against the rival; or else against the start, or `standard` if that is random."""
    setup, start = run.setups[0], run.start
    if start.network:
        start = start.model_copy(update={"skill": start.skill.model_copy(update={"search_budget": 0})})
    elif not start.plans:
        start = load_profile(setup.game, setup.game.heuristic_bot)
    rival = run.rival or start
    with open_workers(setup.game, jobs, scheduler) as workers:
        training = learn(run, workers, progress, checkpoint)
        if progress:
            print("Confirming on new games", file=sys.stderr, flush=True)
        confirming = min(training.games, TRAINING_GAMES)
        trained = confirm(setup, start, training.bot(), [rival], confirming, run.seed, workers, run.seat)
    trained.profile, trained.games = training.result(), training.games
    return trained


def train(
    game: str,
    *,
    out: str | Path,
    start: Bot | None = EXPERT,
    replace: bool = False,
    games: int | None = None,
    minutes: float | None = None,
    players: int | Iterable[int] | None = None,
    rules: str | Path | None = None,
    overrides: Mapping[str, Any] | None = None,
    exploit: Bot | None = None,
    seat: int | None = None,
    seed: int = DEFAULT_SEED,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = True,
) -> Trained:
    """Train a network, as `simcore train` does, and write its profile to `out`. The same call resumes the training."""
    usual = make_setup(game, bots="random", rules=rules, overrides=overrides)
    found, recipe = usual.game, recipe_of(usual.game)
    if players is None:
        players = [usual.players] if exploit is not None else found.player_counts
    setups = tables_for(usual, one_or_more(players) or [0])
    begun = load_profile(found, "random" if start is None or str(start).lower() == "none" else start)
    rival = None if exploit is None else load_profile(found, exploit)
    refuse_searchers([bot for bot in (rival, None if begun.network else begun) if bot])
    if games is not None and minutes is not None:
        raise InputError("Give the length of the training in games or in minutes, not in both.")
    if minutes is None:
        usual_games = TRAINING_GAMES if begun.network else recipe.games
        games = whole_number("games", usual_games if games is None else games, FEWEST_GAMES, MAX_GAMES)
    elif isinstance(minutes, bool) or not isinstance(minutes, Real) or not 0 < minutes <= MOST_MINUTES:
        raise InputError(f"minutes must be a number above 0, up to {MOST_MINUTES:,}, not {minutes!r}.")
    if seat is not None:
        if rival is None:
            raise InputError("A seat is only for a challenger. Add --exploit BOT, or leave out --seat.")
        seat = whole_number("seat", seat, 1, min(setup.players for setup in setups)) - 1
    run = TrainingRun(setups, begun, games, minutes and float(minutes), checked_seed(seed), rival, seat)
    origin = (begun.name if begun.network or begun.plans else "nothing") + (f" against {rival.name}" if rival else "")
    counts = ", ".join(map(str, sorted(setup.players for setup in setups)))
    length = f"{{games}} games with {counts} players from seed {run.seed}"
    work = partial(train_and_confirm, run, jobs=jobs, scheduler=scheduler, progress=progress)
    return saved(found, out, replace, printable(f"Trained from {origin} by `simcore train`: {length}."), work)
