"""Dynasties: items given for free to seat 1 in each round, against the same deals without them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import polars as pl

from simcore.runs.interventions import grant
from simcore.studies.catalog import DYNASTIES
from simcore.studies.estimates import GAIN, effect, outcomes
from simcore.studies.lab import Lab


@dataclass(frozen=True)
class Gifts:
    lab: Lab
    without: pl.DataFrame
    given: pl.DataFrame  # an arm for each item and round

    def worth(self, by: str | Sequence[str]) -> pl.DataFrame:
        """Arms that are not told apart by `by` are averaged within each game."""
        keys = ["game", "seat", *([by] if isinstance(by, str) else by)]
        return effect(self.lab, self.without, self.given.group_by(keys).agg(pl.mean(*GAIN)), by)


def gifts(lab: Lab, kind: str, items: Iterable[str], games: int, label: str) -> Gifts:
    """`games` is for each arm, at full size."""
    setup, games = lab.setups[DYNASTIES], lab.sized(games)
    arms = (
        lab.arm(setup, grant(seat=1, kind=kind, item=item, round=at), games, label, kind=kind).with_columns(
            item=pl.lit(item)
        )
        for item in items
        for at in range(1, setup.rounds + 1)
    )
    return Gifts(lab, outcomes(lab.main_run(DYNASTIES), games), pl.concat(arms))
