"""Paired experiments: the same deals, with and without a change."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from simcore.arguments import DEFAULT_SEED
from simcore.errors import InputError
from simcore.experiments import COMPARE_GAMES
from simcore.experiments.compare.arms import Arm, interventions_of, with_bots
from simcore.experiments.compare.cases import Where
from simcore.experiments.compare.play import compare_setups
from simcore.experiments.compare.result import Comparison
from simcore.experiments.retune import compare_retuned
from simcore.positions.start import Start, setup_from
from simcore.simulation.setup import Bot, Setup
from simcore.simulation.tables import DEFAULT_TABLES
from simcore.storage.files import user_path

Rules = str | Path | None
Overrides = Mapping[str, Any] | None


def compare(
    game: str,
    *,
    games: int = COMPARE_GAMES,
    until_decided: bool = False,
    players: int | None = None,
    bots: Bot | Sequence[Bot] | None = None,
    fixed_seats: bool = False,
    start: Start = None,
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
    `until_decided` stops as soon as every verdict is fair or matters, and `games` is then the most to play.
    With `start`, a position, both arms go on from there.
    """
    for name, flag in (("until_decided", until_decided), ("retune", retune)):
        if not isinstance(flag, bool | np.bool_):
            raise InputError(f"{name} must be True or False, not {flag!r}.")
    for given in (overrides, baseline_overrides, shared_overrides):
        if not isinstance(given, Mapping | None):
            raise InputError(f"overrides are a dict of rules values by key, not {given!r}.")

    def arm(
        name: str, source: Rules, changes: Overrides, seated: Mapping[int, Bot] | None, interventions: Arm
    ) -> Setup:
        if source is not None and shared_rules is not None:
            raise InputError(f"The {name}'s own rules would replace the shared rules. Give rules to each arm instead.")
        setup = setup_from(
            start,
            game,
            players=players,
            bots=bots,
            fixed_seats=fixed_seats,
            rules=shared_rules if source is None else source,
            overrides={**shared_overrides, **(changes or {})} if shared_overrides else changes,
            interventions=interventions_of(interventions, name),
        )
        return with_bots(setup, seated)

    first = arm("baseline", baseline_rules, baseline_overrides, baseline_bot, baseline)
    second = arm("variant", rules, overrides, bot, variant)
    how: dict[str, Any] = {"tables": tables, "jobs": jobs, "scheduler": scheduler, "progress": progress}
    how["out"] = None if out is None else user_path(out)
    if retune_games is not None:
        how["retune_games"] = retune_games
    if retune or retune_games is not None:
        if until_decided:
            raise InputError("More games do not take away the luck of tuning, so --retune cannot play until decided.")
        return compare_retuned(first, second, games=games, seed=seed, where=where, **how)
    return compare_setups(first, second, games=games, until_decided=bool(until_decided), seed=seed, where=where, **how)
