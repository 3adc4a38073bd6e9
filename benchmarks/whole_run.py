"""One timed run, in a process of its own: polars fixes its number of threads at import. Prints JSON."""

import json
import sys
import tempfile
from pathlib import Path
from time import process_time, thread_time

import numpy as np

from benchmarks.measure import timed
from simcore.runs.runner import run_games
from simcore.simulation.batch import play_batch
from simcore.simulation.setup import Setup, make_setup


def table_share(setup: Setup, games: int, out: Path) -> float:
    """In processor time, since the worker plays on while the driver writes."""
    played, playing = 0, 0.0

    def play_again(done: int) -> None:
        """The last chunk without tables. A shared core changes speed within seconds, so the two must alternate."""
        nonlocal played, playing
        start = thread_time()
        play_batch(setup, 1, np.arange(played, done))
        played, playing = done, playing + thread_time() - start

    start = process_time()
    run_games(setup, games=games, seed=1, jobs=1, out=out, progress=play_again)
    return 1 - playing / (process_time() - start - playing)


def main(game: str, games: int, jobs: int) -> None:
    setup = make_setup(game, bots="standard")
    with tempfile.TemporaryDirectory() as scratch:
        run_games(setup, games=10, seed=1, jobs=jobs, out=Path(scratch, "warm-up"), progress=False)
        seconds = timed(run_games, setup, games=games, seed=1, jobs=jobs, out=Path(scratch, "run"), progress=False)
        share = table_share(setup, games, Path(scratch, "again")) if jobs == 1 else None
    print(json.dumps({"seconds": seconds, "table_share": share}))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
