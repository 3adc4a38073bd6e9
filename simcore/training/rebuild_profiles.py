"""Rebuild every shipped profile from the games' starts/ folders: `python -m simcore.training.rebuild_profiles`."""

from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from simcore.bots import STANDARD, STANDARDS
from simcore.bots.files import load_profile, profile_text
from simcore.bots.profile import Profile
from simcore.games import SHIPPED
from simcore.parallel import open_workers
from simcore.progress import progress_bar
from simcore.simulation.setup import make_setup
from simcore.storage.files import write_whole
from simcore.training.tune_league import FIRST_TUNING_GAME, SHARP, SOFT, Tuning, evolve
from simcore.training.tune_learner import Population

STAGE_GAMES = 2**36  # apart, so that no stage meets another's games


class Stage(NamedTuple):
    title: str
    spread: float
    assigned: float
    field_seats: int
    softness: float


STAGES = (
    Stage("the plans", 0.5, 1.0, 0, SOFT),  # choosing comes later, or a plan that is slow to learn is never chosen
    Stage("choosing among them", 0.4, 0.25, 0, SOFT),
    Stage("against earlier selves", 0.25, 0.1, 1, SOFT),
    Stage("for the win alone", 0.3, 0.2, 0, SHARP),
)


def _joined(name: str, plans: list[Profile]) -> Profile:
    weights = {plan: weights for profile in plans for plan, weights in profile.plans.items()}
    return Profile(name=name, skill=plans[0].skill, plans=weights)


def _alone(standard: Profile) -> list[Profile]:
    return [Profile(name=plan, skill=standard.skill, plans={plan: weights}) for plan, weights in standard.plans.items()]


def rebuild(name: str, bot: str, scale: float, jobs: int | None, out: Path | None) -> None:
    setup = make_setup(name, bots="random")
    game, seed = setup.game, setup.game.tuning_seeds[STANDARDS.index(bot)]
    budgets = [int(games * scale) for games in game.tuning_games]
    standard = _joined(bot, [load_profile(game, game.folder / "starts" / f"{plan}.toml") for plan in game.plans])
    logs = [Path("data/tuning") / f"{name}-{bot}-{scale}-{index}.progress" for index in range(len(budgets))]
    for index, (stage, games, log) in enumerate(zip(STAGES, budgets, logs, strict=False)):
        tuning = Tuning(
            setup,
            Population(game, standard, seed * 3 + index, stage.spread, stage.assigned),
            [standard, *_alone(standard)],
            candidate_seats=setup.players - stage.field_seats,
            games=games,
            seed=seed,
            first_game=FIRST_TUNING_GAME + (index + 1) * STAGE_GAMES,
            softness=stage.softness,
        )
        with open_workers(game, jobs) as workers, progress_bar(True, f"{game.title}, {bot}: {stage.title}") as report:
            standard = evolve(tuning, workers, report, log)
    folder = out or game.folder / "profiles"
    for profile in (standard, *(_alone(standard) if bot == STANDARD else ())):
        heading = f"Tuned for winning by `make profiles`: {sum(budgets):,} games from seed {seed}."
        write_whole(folder / f"{profile.name}.toml", profile_text(game, profile, heading))
    for log in logs:
        log.unlink()


def main(
    game: Annotated[list[str] | None, typer.Option(help="By default every shipped game.")] = None,
    bot: Annotated[
        list[str] | None, typer.Option(help="standard, with the plans, or standard-b; by default both.")
    ] = None,
    scale: Annotated[float, typer.Option(min=0.01, help="Times the games that the shipped profiles had.")] = 1.0,
    jobs: int | None = None,
    out: Annotated[Path | None, typer.Option(help="By default the game's own profiles/ folder.")] = None,
) -> None:
    for name in game or SHIPPED:
        for wanted in bot or STANDARDS:
            rebuild(name, wanted, scale, jobs, out)


if __name__ == "__main__":
    typer.run(main)
