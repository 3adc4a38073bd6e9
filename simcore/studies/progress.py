"""How long a study will take, and how far it has come."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
from joblib import cpu_count

from simcore.bots.files import load_profile
from simcore.runs.batch import play_batch
from simcore.runs.progress import reporting
from simcore.runs.setup import Setup
from simcore.studies.catalog import FULL_SIZE, MAIN_RUNS, Study
from simcore.studies.parameters import Parameters

BUILDING = "SIMCORE_BUILDING_REPORT"  # set for a notebook that `simcore report` executes
PROGRESS_TYPE = "application/vnd.simcore.progress+json"
SECONDS_PER_STUDY = 20  # starting a notebook, and drawing
STORING_AND_ANALYSIS = 1.3  # times the playing


def building() -> bool:
    return BUILDING in os.environ


def advance(label: str, games: int) -> None:
    """Tell `simcore report` that so many more games are done."""
    if building():
        from IPython.display import publish_display_data

        publish_display_data({PROGRESS_TYPE: {"label": label, "games": games}})


def planned_games(studies: list[Study], parameters: Parameters) -> dict[str, int]:
    """By game. The main runs count once."""
    planned: dict[str, int] = {}
    for study in studies:
        for game, cost in study.cost.items():
            planned[game] = planned.get(game, MAIN_RUNS[game]) + (0 if study.borrows and len(studies) > 1 else cost)
    return {game: count * parameters.games // FULL_SIZE for game, count in planned.items()}


def _games_per_second(setup: Setup) -> float:
    play_batch(setup, 0, np.arange(0))  # compiling is not playing
    count = 1
    while True:
        started = time.perf_counter()
        play_batch(setup, 0, np.arange(count))
        if (seconds := time.perf_counter() - started) > 0.05:
            return count / seconds
        count *= 4


def forecast(studies: list[Study], parameters: Parameters) -> str:
    """From the speed of a few games on this machine."""
    planned = planned_games(studies, parameters)
    cores = min(parameters.jobs or cpu_count(), cpu_count())
    setups = parameters.setups
    playing = sum(count / _games_per_second(setups[game]) for game, count in planned.items())
    for game, count in (pair for study in studies for pair in study.search_cost.items()):
        searching = replace(setups[game], bots=(load_profile(setups[game].game, "search"),) * setups[game].players)
        playing += count * parameters.games / FULL_SIZE / _games_per_second(searching)
    seconds = STORING_AND_ANALYSIS * playing / cores + SECONDS_PER_STUDY * len(studies)
    duration = "a minute" if seconds < 90 else f"{seconds / 60:.0f} minutes"
    games = int(float(f"{sum(planned.values()):.2g}"))
    return f"About {games:,} games: this takes about {duration}, or less if some are already stored."


@contextmanager
def progress_bar(heading: str, planned: int) -> Iterator[Callable[[str, int], None]]:
    """The other end of `advance`."""
    done = 0
    with reporting(True, heading) as report:

        def show(label: str, games: int) -> None:
            nonlocal done
            done += games
            report(done, max(planned, done + 1), label)  # the plan is rough

        yield show
