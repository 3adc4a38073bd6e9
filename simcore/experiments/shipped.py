"""Rebuild every shipped profile from the games' starts/ folders: `python -m simcore.experiments.shipped`."""

from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from simcore.bots.profile import Profile
from simcore.experiments.tune_league import FIRST_TUNING_GAME, League, train
from simcore.experiments.tune_learner import Learner
from simcore.games import GAMES
from simcore.games.profiles import load_profile, profile_text
from simcore.games.setup import make_setup
from simcore.runs.progress import reporting

SEEDS = {"standard": 1, "standard-b": 2}
GAMES_PER_PROFILE = 1_500_000
STAGE_GAMES = 2**36  # apart, so that no stage meets another's games


class Stage(NamedTuple):
    title: str
    share: float  # of the games
    spread: float
    assigned: float
    field_seats: int


STAGES = (
    Stage("the plans", 0.25, 0.5, 1.0, 0),  # choosing comes later, or a plan that is slow to learn is never chosen
    Stage("choosing among them", 0.35, 0.4, 0.25, 0),
    Stage("against earlier selves", 0.4, 0.25, 0.1, 1),
)


def _joined(name: str, plans: list[Profile]) -> Profile:
    weights = {plan: weights for profile in plans for plan, weights in profile.plans.items()}
    return Profile(name=name, skill=plans[0].skill, plans=weights)


def _alone(standard: Profile) -> list[Profile]:
    return [Profile(name=plan, skill=standard.skill, plans={plan: weights}) for plan, weights in standard.plans.items()]


def rebuild(name: str, bot: str, games: int, jobs: int | None, out: Path | None) -> None:
    setup, seed = make_setup(name, bots="random"), SEEDS[bot]
    game = setup.game
    standard = _joined(bot, [load_profile(game, game.folder / "starts" / f"{plan}.toml") for plan in game.plans])
    logs = [Path("data/tuning") / f"{name}-{bot}-{games}-{index}.progress" for index in range(len(STAGES))]
    for index, (stage, log) in enumerate(zip(STAGES, logs, strict=True)):
        league = League(
            setup,
            Learner(game, standard, seed * len(STAGES) + index, stage.spread, stage.assigned),
            [standard, *_alone(standard)],
            learner_seats=setup.players - stage.field_seats,
            games=int(games * stage.share),
            seed=seed,
            first_game=FIRST_TUNING_GAME + (index + 1) * STAGE_GAMES,
        )
        with reporting(True, f"{game.title}, {bot}: {stage.title}") as report:
            standard = train(league, jobs=jobs, report=report, log=log)
    folder = out or game.folder / "profiles"
    folder.mkdir(parents=True, exist_ok=True)
    for profile in (standard, *(_alone(standard) if bot == "standard" else ())):
        heading = f"Tuned for winning by `make profiles`: {games:,} games from seed {seed}."
        (folder / f"{profile.name}.toml").write_text(profile_text(game, profile, heading), "utf-8")
    for log in logs:
        log.unlink()


def main(
    game: Annotated[list[str] | None, typer.Option(help="By default every game.")] = None,
    bot: Annotated[
        list[str] | None, typer.Option(help="standard, with the plans, or standard-b; by default both.")
    ] = None,
    games: int = GAMES_PER_PROFILE,
    jobs: int | None = None,
    out: Annotated[Path | None, typer.Option(help="By default the game's own profiles/ folder.")] = None,
) -> None:
    for name in game or GAMES:
        for wanted in bot or SEEDS:
            rebuild(name, wanted, games, jobs, out)


if __name__ == "__main__":
    typer.run(main)
