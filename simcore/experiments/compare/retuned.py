"""A comparison whose bots have first adapted to each arm, from three seeds."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from simcore.arguments import MAX_GAMES, whole_number
from simcore.defaults import DEFAULT_TABLES
from simcore.errors import InputError
from simcore.experiments.compare.cases import Condition, Contrast, Where
from simcore.experiments.compare.play import compare_setups
from simcore.experiments.compare.result import Comparison
from simcore.runs.request import describe_run
from simcore.simulation.setup import Setup
from simcore.stats.pooling import pool
from simcore.stats.verdicts import judge
from simcore.training.adapt import TUNINGS, check_retuning, retuned, retuning_note, split_games


class RetunedComparison(Comparison):
    """Its figures pool `parts`, one for each tuning seed. `baseline` and `variant` are the first one's runs."""

    def __init__(self, parts: Sequence[Comparison], note: str) -> None:
        super().__init__(parts[0].baseline, parts[0].variant)
        self._parts, self.notes = list(parts), [note]
        self.played = [games for part in parts for games in part.played]

    @property
    def parts(self) -> Sequence[Comparison]:
        return self._parts

    @cached_property
    def cases(self) -> pl.DataFrame:
        return pl.concat(part.cases.with_columns(tuning=number) for number, part in enumerate(self.parts))

    def _judged(self, margins: Mapping[str, float]) -> pl.DataFrame:
        """No number of games is forecast, since more games do not take away the luck of tuning."""
        together = pool([part.estimates for part in self.parts], family=self.baseline.players)
        return judge(together, margin=margins, family=1).with_columns(games_needed=pl.lit(None, pl.Int64))

    @property
    def applied_is_prior(self) -> bool:
        return False

    def _applied_cases(self) -> pl.DataFrame:
        raise InputError("Retuned arms have other bots, so whether an intervention applied is itself an outcome.")

    @cached_property
    def interventions(self) -> pl.DataFrame:
        applied = np.mean([part.interventions["applied"].to_numpy() for part in self.parts], axis=0)
        return self.parts[0].interventions.with_columns(applied=pl.Series(applied))


def compare_retuned(
    baseline: Setup,
    variant: Setup,
    *,
    games: int,
    seed: int,
    retune_games: int | None = None,
    where: Where | None = None,
    tables: Collection[str] = DEFAULT_TABLES,
    out: str | Path | None = None,
    label: str = "",
    **how: Any,
) -> RetunedComparison:
    """With `out`, each seed's two runs are in its folder `tuning-1` and so on. `how` is as for `retuned`."""
    for setup in (baseline, variant):  # tuning takes long, so whatever can be refused is refused first
        describe_run(setup, games, seed, tables)
    retune_games = check_retuning(baseline.bots + variant.bots, retune_games)
    whole_number("games", games, 2 * TUNINGS, MAX_GAMES)
    if where is not None:
        Condition(where, Contrast(baseline, replace(variant, interventions=baseline.interventions)))
    arms = [retuned(setup, games=retune_games, seed=seed, **how) for setup in (baseline, variant)]
    parts = [
        compare_setups(
            *(arm[tuning] for arm in arms),
            games=count,
            seed=own_seed,
            where=where,
            tables=tables,
            out=None if out is None else Path(out) / f"tuning-{tuning + 1}",
            label=f"{label} tuning {tuning + 1}",
            **how,
        )
        for tuning, (count, own_seed) in enumerate(split_games(int(games), seed, TUNINGS))
    ]
    tunings = [(setup, tuned) for setup, arm in zip((baseline, variant), arms, strict=True) for tuned in arm]
    return RetunedComparison(parts, retuning_note(retune_games, tunings))
