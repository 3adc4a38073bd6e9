"""Train the shipped experts from nothing: `python -m simcore.training.rebuild_experts [GAME ..]`. It resumes."""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from simcore.bots import EXPERTS
from simcore.games import SHIPPED, get_game
from simcore.storage.files import write_folder
from simcore.training.train import train

WORK = Path("data/tuning")


def _train(game: str, name: str) -> None:
    if not (out := WORK / game / f"{name}.toml").exists():
        print(game, name, train(game, out=out, start=None, seed=1 + EXPERTS.index(name), jobs=1).confirmation, sep="\n")


def rebuild(game: str) -> None:
    """A process for each is faster than several jobs for one. The three replace the shipped ones once all are done."""
    with ProcessPoolExecutor(len(EXPERTS), get_context("spawn")) as processes:
        list(processes.map(partial(_train, game), EXPERTS))
    made = [WORK / game / f"{name}{suffix}" for name in EXPERTS for suffix in (".toml", ".npz")]
    write_folder(get_game(game).folder / "profiles", {path.name: path.read_bytes() for path in made})
    for path in made:
        path.unlink()


if __name__ == "__main__":
    for shipped in sys.argv[1:] or SHIPPED:
        rebuild(shipped)
