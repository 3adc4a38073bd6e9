"""Rebuild every shipped profile from the games' starts/ folders: `python -m simcore.experiments.shipped`."""

from pathlib import Path
from typing import Annotated

import typer

from simcore.bots.profile import Profile
from simcore.experiments.tune_league import FIRST_TUNING_GAME, League, train
from simcore.experiments.tune_learner import Learner
from simcore.games import GAMES
from simcore.games.profiles import load_profile, profile_text
from simcore.games.setup import Setup, make_setup
from simcore.runs.progress import reporting

SEEDS = {"standard": 1, "standard-b": 2}
GAMES_PER_PROFILE = 1_500_000
PLANS_SHARE = 0.6  # of the games go to the first stage
POLISH_SPREAD = 0.25
STAGE_GAMES = 2**36  # apart, so that no stage meets another's games


def _joined(name: str, plans: list[Profile]) -> Profile:
    weights = {plan: weights for profile in plans for plan, weights in profile.plans.items()}
    return Profile(name=name, skill=plans[0].skill, plans=weights)


def _alone(standard: Profile) -> list[Profile]:
    return [Profile(name=plan, skill=standard.skill, plans={plan: weights}) for plan, weights in standard.plans.items()]


def learn_plans(setup: Setup, start: Profile, games: int, seed: int, jobs: int | None, log: Path | None) -> Profile:
    """Each plan learns to win at mixed tables, and beside them a bot learns to choose among the plans as they stand."""
    game = setup.game
    plans = [Learner(game, plan, seed * 100 + index) for index, plan in enumerate(_alone(start))]
    chooser = Learner(game, start, seed * 100 + len(plans), tuned=lambda weight: weight.picks_plan)

    def share_plans() -> None:
        for plan in plans:
            packed, index = plan.current(), plan.plans[0]
            for when in ("early", "late"):
                chooser.base[when][0, index] = packed[when][0, index]

    league = League(setup, [*plans, chooser], [start], setup.players, games, seed, grows=False)
    with reporting(True, f"{game.title}, {start.name}: plans") as report:
        train(league, jobs=jobs, report=report, log=log, between=share_plans)
    share_plans()
    return chooser.profile()


def polish(setup: Setup, start: Profile, games: int, seed: int, jobs: int | None, log: Path | None) -> Profile:
    """The whole bot learns against itself, its earlier selves and its single plans."""
    learner = Learner(setup.game, start, seed, spread=POLISH_SPREAD)
    field, first_game = [start, *_alone(start)], FIRST_TUNING_GAME + STAGE_GAMES
    league = League(setup, [learner], field, setup.players - 1, games, seed, first_game=first_game)
    with reporting(True, f"{setup.game.title}, {start.name}: the whole bot") as report:
        train(league, jobs=jobs, report=report, log=log)
    return learner.profile()


def rebuild(name: str, bot: str, games: int, jobs: int | None, out: Path | None) -> None:
    setup, seed = make_setup(name, bots="random"), SEEDS[bot]
    game = setup.game
    folder = out or game.folder / "profiles"
    folder.mkdir(parents=True, exist_ok=True)
    logs = [Path("data/tuning") / f"{name}-{bot}-{games}-{stage}.progress" for stage in (1, 2)]
    start = _joined(bot, [load_profile(game, game.folder / "starts" / f"{plan}.toml") for plan in game.plans])
    first_games = int(games * PLANS_SHARE)
    planned = learn_plans(setup, start, first_games, seed, jobs, logs[0])
    standard = polish(setup, planned, games - first_games, seed, jobs, logs[1])
    # A single plan is as it was before the polish, when it still had to win whatever the position.
    for profile in (standard, *(_alone(planned) if bot == "standard" else ())):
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
