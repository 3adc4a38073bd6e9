"""Train every shipped expert from nothing: `python -m simcore.training.rebuild_experts`. It resumes if stopped."""

from pathlib import Path

from simcore.bots import EXPERTS
from simcore.games import SHIPPED, get_game
from simcore.storage.files import write_folder
from simcore.training.recipe import recipe_of
from simcore.training.train import train

WORK = Path("data/tuning")
SEEDS_APART = 10  # from one stage to the next, so that each meets new deals


def trained_files(game: str, name: str, jobs: int | None = None) -> dict[str, bytes]:
    """The weights, and a profile that begins with a line on each stage."""
    stages, start, history = [None, *recipe_of(get_game(game)).more_games], None, b""
    for stage, games in enumerate(stages):
        out = WORK / game / (f"{name}-{stage + 1}.toml" if stage + 1 < len(stages) else f"{name}.toml")
        if not out.exists():
            seed = EXPERTS.index(name) + 1 + SEEDS_APART * stage
            trained = train(game, out=out, start=start, games=games, seed=seed, jobs=jobs)
            print(game, out.stem, trained.confirmation, sep="\n")
        history += start.read_bytes().splitlines(keepends=True)[0] if start else b""
        start = out
    return {f"{name}.npz": out.with_suffix(".npz").read_bytes(), out.name: history + out.read_bytes()}


def rebuild(game: str) -> None:
    files = {file: content for name in EXPERTS for file, content in trained_files(game, name).items()}
    write_folder(get_game(game).folder / "profiles", files)
    for path in (WORK / game).glob("expert*"):
        path.unlink()


if __name__ == "__main__":
    for shipped in SHIPPED:
        rebuild(shipped)
