"""Paired experiments: the same deals, with and without a change."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from simcore.arguments import checked_flag
from simcore.defaults import COMPARE_GAMES, DEFAULT_SEED, DEFAULT_TABLES
from simcore.errors import InputError
from simcore.experiments.compare.arms import Arm, interventions_of, with_bots
from simcore.experiments.compare.cases import Where
from simcore.experiments.compare.measures import tried_measures
from simcore.experiments.compare.play import compare_setups
from simcore.experiments.compare.result import Comparison
from simcore.experiments.compare.retuned import compare_retuned
from simcore.positions.start import Start, setup_from
from simcore.simulation.setup import Bot, Setup, one_or_more
from simcore.storage.files import user_path
from simcore.storage.outputs import Output
from simcore.text import csv_text

Rules = str | Path | None
Overrides = Mapping[str, Any] | None
APPLIED, DETAILS = ["on_seat", "when_applied"], ["tension", "plans", "items", "choices"]  # tables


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
    measure: str | Sequence[str] = (),
    details: bool = False,
    retune: bool = False,
    retune_games: int | None = None,
    tables: Collection[str] = DEFAULT_TABLES,
    out: str | Path | None = None,
    csv: str | Path | None = None,
    replace: bool = False,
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
    measures = tried_measures(first, one_or_more(measure))
    names = ["seats", *APPLIED * bool(first.interventions + second.interventions)]
    names += ["measures"] * bool(measures) + DETAILS * checked_flag("details", details)
    files = [f"{name}.csv" for name in names]
    output = None if csv is None else Output("table of a comparison", csv, files, replace, whole=True)
    how: dict[str, Any] = {"games": games, "seed": seed, "where": where, "tables": tables}
    how |= {"out": None if out is None else user_path(out), "jobs": jobs, "scheduler": scheduler, "progress": progress}
    until_decided, retune = checked_flag("until_decided", until_decided), checked_flag("retune", retune)
    if not retune and retune_games is None:
        comparison = compare_setups(first, second, until_decided=until_decided, **how)
    elif until_decided:
        raise InputError("More games do not take away the luck of tuning, so --retune cannot play until decided.")
    else:
        comparison = compare_retuned(first, second, retune_games=retune_games, **how)
    comparison.measures, comparison.details = measures, details
    if output:
        comparison.files = output.write({f"{name}.csv": csv_text(rows) for name, rows in comparison.tables.items()})
    return comparison
