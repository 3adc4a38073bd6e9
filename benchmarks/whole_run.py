"""One timed run, in a process of its own: polars fixes its number of threads at import. Prints JSON."""

import json
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.measure import timed
from simcore.runs.batch import play_batch
from simcore.runs.runner import run_games
from simcore.runs.setup import make_setup
from simcore.runs.threads import interruptible


def main(game: str, games: int, jobs: int) -> None:
    setup, played, playing = make_setup(game), 0, 0.0

    def play_again(done: int) -> None:
        """The last chunk without tables. A shared core changes speed within seconds, so the two must alternate."""
        nonlocal played, playing
        playing += timed(interruptible, play_batch, setup, 1, np.arange(played, done))
        played = done

    with tempfile.TemporaryDirectory() as scratch:
        run_games(setup, games=10, seed=1, jobs=jobs, out=Path(scratch, "warm-up"), progress=False)
        progress = play_again if jobs == 1 else False
        seconds = timed(run_games, setup, games=games, seed=1, jobs=jobs, out=Path(scratch, "run"), progress=progress)
    print(json.dumps({"seconds": seconds - playing, "playing": playing}))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
