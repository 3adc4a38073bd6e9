"""Train every shipped expert from nothing: `python -m simcore.training.rebuild_experts`. It resumes if stopped."""

from pathlib import Path

from simcore.bots import EXPERTS
from simcore.files import write_folder
from simcore.games import SHIPPED, get_game
from simcore.training.train import train

WORK = Path("data/tuning")


def rebuild(game: str) -> None:
    profiles = [WORK / game / f"{name}.toml" for name in EXPERTS]
    for seed, profile in enumerate(profiles, 1):
        if not profile.exists():
            print(game, profile.stem, train(game, out=profile, start=None, seed=seed).confirmation, sep="\n")
    files = [path for profile in profiles for path in (profile.with_suffix(".npz"), profile)]
    write_folder(get_game(game).folder / "profiles", {path.name: path.read_bytes() for path in files})
    for path in files:
        path.unlink()


if __name__ == "__main__":
    for name in SHIPPED:
        rebuild(name)
