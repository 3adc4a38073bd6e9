"""Train the shipped experts from nothing: `python -m simcore.training.rebuild_experts [GAME ..]`. It resumes."""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from shutil import rmtree

from simcore.bots import EXPERTS
from simcore.bots.files import load_profile
from simcore.games import SHIPPED, get_game
from simcore.simulation.setup import make_setup
from simcore.storage.files import write_folder
from simcore.training.recipe import TrainingRun, recipe_of
from simcore.training.train import tables_for, train_and_confirm
from simcore.training.trained import saved

WORK = Path("data/tuning")


def _train(game: str, name: str) -> Path:
    """Each stage goes on from the one before, with deals of its own."""
    usual, seed, start, games = make_setup(game, bots="random"), 1 + EXPERTS.index(name), "random", 0
    setups, recipe = tables_for(usual, usual.game.player_counts), recipe_of(usual.game)
    for stage in range(1 + len(recipe.later_stages)):
        out, length = WORK / game / f"stage-{stage + 1}" / f"{name}.toml", recipe.stage(stage).games
        begun = load_profile(usual.game, start)
        run = TrainingRun(setups, begun, length, None, seed + len(EXPERTS) * stage, stage=stage)
        start, games = str(out), games + length
        if not out.exists():
            heading = f"Trained from nothing by `make experts`: {games:,} games from seed {seed}."
            trained = saved(usual.game, out, False, heading, partial(train_and_confirm, run, jobs=1))
            print(game, name, trained.confirmation, sep="\n")
    return out


def rebuild(game: str) -> None:
    """A process for each is faster than several jobs for one. The three replace the shipped ones once all are done."""
    with ProcessPoolExecutor(len(EXPERTS), get_context("spawn")) as processes:
        profiles = list(processes.map(partial(_train, game), EXPERTS))
    made = [profile.with_suffix(suffix) for profile in profiles for suffix in (".toml", ".npz")]
    write_folder(get_game(game).folder / "profiles", {path.name: path.read_bytes() for path in made})
    for stage in (WORK / game).glob("stage-*"):
        rmtree(stage)


if __name__ == "__main__":
    for shipped in sys.argv[1:] or SHIPPED:
        rebuild(shipped)
