"""Play both arms of a comparison as stored runs."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from math import ceil
from pathlib import Path
from typing import Any

from simcore.defaults import DEFAULT_TABLES
from simcore.errors import InputError
from simcore.experiments.compare.cases import Condition, Contrast, Where
from simcore.experiments.compare.result import ARMS, Comparison, NoGamesPicked
from simcore.runs.request import describe_run, open_store
from simcore.runs.runner import run_arms, run_games
from simcore.simulation.setup import Setup
from simcore.storage.files import is_vacant, user_path

FIRST_LOOK, LOOK_GROWTH = 500, 1.25


def looks(most: int) -> Iterator[int]:
    """The numbers of games at which a sequential comparison asks whether to stop."""
    games = FIRST_LOOK
    while games < most:
        yield games
        games = ceil(games * LOOK_GROWTH / 100) * 100


def _arm_folders(out: str | Path | None) -> list[Path | None]:
    if out is None:
        return [None, None]
    folder = user_path(out)
    if not is_vacant(folder) and not (folder / ARMS[0]).is_dir():
        raise InputError(f"{out} holds something other than a comparison. Choose a new or empty folder for --out.")
    return [folder / arm for arm in ARMS]


def compare_setups(
    baseline: Setup,
    variant: Setup,
    *,
    games: int,
    seed: int,
    until_decided: bool = False,
    where: Where | None = None,
    tables: Collection[str] = DEFAULT_TABLES,
    out: str | Path | None = None,
    label: str = "",
    **how: Any,
) -> Comparison:
    """Play or reuse both arms, as `run_games` does with `how`. With `out` they are its `baseline` and `variant`."""
    if baseline.game.name != variant.game.name or baseline.players != variant.players:
        raise InputError("Both arms must be the same game for the same number of players.")
    condition = None if where is None else Condition(where, Contrast(baseline, variant))
    stored = describe_run(baseline, games, seed, tables).tables
    stored, folders = [*stored, *(condition.tables if condition else ())], _arm_folders(out)
    arms = list(zip(ARMS, (baseline, variant), folders, strict=True))
    for _, setup, folder in arms:
        wanted = describe_run(setup, games, seed, stored)  # a mistake in either arm is refused before any is played
        if folder:
            open_store(user_path(folder), wanted)

    def play(count: int) -> Comparison:
        asked: dict[str, Any] = {"games": count, "seed": seed, "tables": stored, **how}
        if baseline != variant and baseline == replace(variant, interventions=baseline.interventions):
            first, second = run_arms([arm[1:] for arm in arms], label=f"{label} both arms".strip(), **asked)
        else:
            first, second = (
                run_games(setup, out=folder, label=f"{label} {arm}".strip(), **asked) for arm, setup, folder in arms
            )
        comparison = Comparison(first, second, condition, sequential=until_decided)
        if condition:
            _ = comparison.games  # a condition that depends on the change is refused here, not at first use
        return comparison

    for count in looks(wanted.games) if until_decided else ():
        with suppress(NoGamesPicked):
            if (comparison := play(count)).decided:
                return comparison
    return play(wanted.games)
