"""Paired experiments: the same deals, with and without a change."""

from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from simcore.errors import InputError
from simcore.experiments import COMPARE_GAMES
from simcore.experiments.compare_arms import Arm, interventions_of, with_bots
from simcore.experiments.compare_cases import Condition, Contrast, Where
from simcore.experiments.compare_result import ARMS, Comparison
from simcore.runs import DEFAULT_SEED
from simcore.runs.request import describe_run, open_store
from simcore.runs.runner import run_games
from simcore.runs.setup import Bot, Setup, make_setup
from simcore.runs.tables import DEFAULT_TABLES

Rules = str | Path | None
Overrides = Mapping[str, Any] | None


def _check_folder(out: Path) -> None:
    if out.is_file() or (out.is_dir() and any(out.iterdir()) and not (out / ARMS[0]).is_dir()):
        raise InputError(f"{out} holds something other than a comparison. Choose a new or empty folder for --out.")


def compare_setups(
    baseline: Setup,
    variant: Setup,
    *,
    games: int,
    seed: int,
    where: Where | None = None,
    tables: Collection[str] = DEFAULT_TABLES,
    out: str | Path | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool | Callable[[int], object] = True,
    label: str = "",
) -> Comparison:
    """Play or reuse both arms as stored runs. With `out` they are its folders `baseline` and `variant`."""
    if baseline.game.name != variant.game.name or baseline.players != variant.players:
        raise InputError("Both arms must be the same game for the same number of players.")
    condition = None if where is None else Condition(where, Contrast(baseline, variant))
    stored = [*(tables.split(",") if isinstance(tables, str) else tables), *(condition.tables if condition else ())]
    folders = [None if out is None else Path(out).expanduser().absolute() / arm for arm in ARMS]
    if out is not None:
        _check_folder(Path(out).expanduser())
    for setup, folder in zip((baseline, variant), folders, strict=True):
        wanted = describe_run(setup, games, seed, stored)  # a mistake in either arm is refused before any is played
        if folder:
            open_store(folder, wanted)
    runs = [
        run_games(
            setup,
            games=games,
            seed=seed,
            tables=stored,
            out=folder,
            jobs=jobs,
            scheduler=scheduler,
            progress=progress,
            label=f"{label} {arm}".strip(),
        )
        for arm, setup, folder in zip(ARMS, (baseline, variant), folders, strict=True)
    ]
    comparison = Comparison(runs[0], runs[1], condition)
    if condition:
        _ = comparison.cases  # a condition that depends on the change is refused here, not at first use
    return comparison


def compare(
    game: str,
    *,
    games: int = COMPARE_GAMES,
    players: int | None = None,
    bots: Bot | Sequence[Bot] | None = None,
    fixed_seats: bool = False,
    seed: int = DEFAULT_SEED,
    rules: Rules = None,
    overrides: Overrides = None,
    bot: Mapping[int, Bot] | None = None,
    variant: Arm = None,
    baseline_rules: Rules = None,
    baseline_overrides: Overrides = None,
    baseline_bot: Mapping[int, Bot] | None = None,
    baseline: Arm = None,
    shared_rules: Rules = None,
    shared_overrides: Overrides = None,
    where: Where | None = None,
    retune: bool = False,
    retune_games: int | None = None,
    tables: Collection[str] = DEFAULT_TABLES,
    out: str | Path | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = True,
) -> Comparison:
    """Play the same deals with and without a change, and measure what it does.

    The variant is made by `rules`, `overrides`, `bot` ({seat: name}) and `variant` (a force, ban or grant, or a list
    of them); the baseline by the same with `baseline` in their names. Both start from the `shared` rules.
    `where` picks games by what was true before the arms parted. `retune` first lets the bots adapt to each arm.
    """

    def arm(name: str, source: Rules, changes: Overrides, seated: Mapping[int, Bot] | None, wishes: Arm) -> Setup:
        if source is not None and shared_rules is not None:
            raise InputError(f"The {name}'s own rules would replace the shared rules. Give rules to each arm instead.")
        setup = make_setup(
            game,
            players=players,
            bots=bots,
            fixed_seats=fixed_seats,
            rules=shared_rules if source is None else source,
            overrides={**shared_overrides, **(changes or {})} if shared_overrides else changes,
            interventions=interventions_of(wishes, name),
        )
        return with_bots(setup, seated)

    first = arm("baseline", baseline_rules, baseline_overrides, baseline_bot, baseline)
    second = arm("variant", rules, overrides, bot, variant)
    how: dict[str, Any] = {"tables": tables, "out": out, "jobs": jobs, "scheduler": scheduler, "progress": progress}
    if retune_games is not None:
        how["retune_games"] = retune_games
    if retune or retune_games is not None:
        from simcore.experiments.retune import compare_retuned  # it builds on this module

        return compare_retuned(first, second, games=games, seed=seed, where=where, **how)
    return compare_setups(first, second, games=games, seed=seed, where=where, **how)
