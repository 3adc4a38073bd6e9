"""One timed run, in a process of its own: polars fixes its number of threads at import. Prints JSON."""

import json
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.measure import timed
from simcore.games.batch import play_batch
from simcore.games.setup import make_setup
from simcore.runs.runner import run_games


def main(game: str, games: int, jobs: int) -> None:
    setup = make_setup(game)

    def play_only(numbers: range) -> float:
        return timed(play_batch, setup, 1, np.array(numbers)) if jobs == 1 else 0.0

    with tempfile.TemporaryDirectory() as scratch:
        run_games(setup, games=10, seed=1, jobs=jobs, out=Path(scratch, "warm-up"), progress=False)
        # The same games without tables, half before the run and half after, so that a drift in speed cancels.
        playing = play_only(range(games // 2))
        seconds = timed(run_games, setup, games=games, seed=1, jobs=jobs, out=Path(scratch, "run"), progress=False)
        playing += play_only(range(games // 2, games))
    print(json.dumps({"seconds": seconds, "playing": playing}))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
