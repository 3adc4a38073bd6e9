"""Train every shipped expert from nothing: `python -m simcore.training.rebuild_experts`. It resumes if stopped."""

from pathlib import Path

from simcore.bots import EXPERTS
from simcore.files import write_folder
from simcore.games import SHIPPED, get_game
from simcore.training.recipe import recipe_of
from simcore.training.train import train

WORK = Path("data/tuning")
SECOND_SEEDS = 10  # above the first course's, so that it meets new deals


def trained_files(game: str, name: str, jobs: int | None = None) -> dict[str, bytes]:
    """The weights, and a profile that begins with a line on each course."""
    seed, more_games, profile = (
        EXPERTS.index(name) + 1,
        recipe_of(get_game(game)).more_games,
        WORK / game / f"{name}.toml",
    )
    first = profile.with_stem(f"{name}-first") if more_games else profile
    for out, start, games, own_seed in ((first, None, None, seed), (profile, first, more_games, SECOND_SEEDS + seed)):
        if not out.exists():
            trained = train(game, out=out, start=start, games=games, seed=own_seed, jobs=jobs)
            print(game, out.stem, trained.confirmation, sep="\n")
    history = first.read_bytes().splitlines(keepends=True)[0] if more_games else b""
    return {f"{name}.npz": profile.with_suffix(".npz").read_bytes(), profile.name: history + profile.read_bytes()}


def rebuild(game: str) -> None:
    files = {file: content for name in EXPERTS for file, content in trained_files(game, name).items()}
    write_folder(get_game(game).folder / "profiles", files)
    for path in (WORK / game).glob("expert*"):
        path.unlink()


if __name__ == "__main__":
    for shipped in SHIPPED:
        rebuild(shipped)
