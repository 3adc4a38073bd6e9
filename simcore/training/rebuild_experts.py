"""Train every shipped expert from nothing: `python -m simcore.training.rebuild_experts`. It resumes if stopped."""

from pathlib import Path

from simcore.bots import EXPERTS
from simcore.games import SHIPPED, get_game
from simcore.storage.files import write_folder
from simcore.training.train import train

WORK = Path("data/tuning")


def rebuild(game: str) -> None:
    """The three replace the shipped ones together, once all are done."""
    for seed, name in enumerate(EXPERTS, 1):
        if not (out := WORK / game / f"{name}.toml").exists():
            print(game, name, train(game, out=out, start=None, seed=seed).confirmation, sep="\n")
    made = [WORK / game / f"{name}{suffix}" for name in EXPERTS for suffix in (".toml", ".npz")]
    write_folder(get_game(game).folder / "profiles", {path.name: path.read_bytes() for path in made})
    for path in made:
        path.unlink()


if __name__ == "__main__":
    for shipped in SHIPPED:
        rebuild(shipped)
