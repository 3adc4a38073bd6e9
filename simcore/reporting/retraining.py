"""A network trained on under an article's rules, and kept beside the runs."""

from simcore.arguments import MAX_GAMES, whole_number
from simcore.bots.files import load_profile, write_profile
from simcore.bots.profile import Profile
from simcore.parallel import open_workers
from simcore.simulation.setup import Bot, Setup
from simcore.storage.files import data_folder
from simcore.storage.locks import sole_writer
from simcore.training.train import Course, go_through


def retrained(setup: Setup, games: int, seed: int, jobs: int | None, exploit: Bot | None, seat: int | None) -> Profile:
    """The setup's bot, after `games` more of self-play under its rules, or against `exploit`.

    Unlike `simcore.train` it confirms no gain: the article's own games measure the bot.
    """
    game, start = setup.game, setup.bots[0]
    rival = None if exploit is None else load_profile(game, exploit)
    place = None if seat is None else whole_number("seat", seat, 1, setup.players) - 1
    course = Course([setup], start, whole_number("games", games, 1, MAX_GAMES), None, seed, rival, place)
    folder = data_folder() / "retrained" / f"{game.name}-{course.request()[:12]}"
    path, checkpoint = folder / "bot.toml", folder / "progress"
    if not path.exists():
        with sole_writer(folder), open_workers(game, jobs, None) as workers:
            training = course.begin()
            go_through(course, training, workers, True, checkpoint)
            write_profile(game, training.bot().model_copy(update={"skill": start.skill}), path, "")
            checkpoint.unlink(missing_ok=True)
    return load_profile(game, path).model_copy(update={"name": "challenger" if rival else f"retrained {start.name}"})
