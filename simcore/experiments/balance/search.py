"""Search for the smallest change that levels the seats, and confirm it on games that the search never saw."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from simcore.errors import InputError
from simcore.experiments.balance.model import Model
from simcore.experiments.parameters import Parameter, cells_at, changes_at, with_changes
from simcore.kernel.records import Floats, Ints
from simcore.results.footer import Played, played
from simcore.runs.run import Run
from simcore.runs.runner import run_games
from simcore.simulation.setup import Setup
from simcore.stats.paired import normal_value
from simcore.stats.verdicts import judge
from simcore.training.adapt import derived_seed

ATTEMPTS = 3  # confirmations, of which one may go to the unchanged rules; the intervals hold for all of them at once
INTERVAL_SHARE = 0.45  # the share of the margin that a confirmation's interval takes up, at the default number of games
TRIAL_SHARE = 8  # a trial of the search plays an eighth of a confirmation's games
UNFAIRNESS_COST = 100  # in sizes of change per margin missed: fairness comes first


def confirmation_games(players: int, margin: float, family: int) -> int:
    needed = (players - 1) / players**2 * (normal_value(family) / (INTERVAL_SHARE * margin)) ** 2
    return math.ceil(needed / 1000) * 1000


class Measured(NamedTuple):
    """Win rates by seat, with intervals that hold for all at once, and a verdict."""

    rates: pl.DataFrame
    played: list[Played]

    @property
    def is_level(self) -> bool:
        return bool((self.rates["verdict"] == "fair").all())


@dataclass
class Search:
    setup: Setup
    parameters: list[Parameter]
    margin: float
    games: int
    seed: int
    family: int
    how: dict[str, Any]
    adapt: Callable[[Setup], list[Setup]]  # the tables of bots that play under given rules
    log: list[dict[str, Any]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.model, self.fair = Model(self.parameters), 1 / self.setup.players
        self.random = np.random.default_rng(self.seed)
        self.tables = self.adapt(self.setup)
        self.failed: list[Ints] = []
        error = math.sqrt(self.fair * (1 - self.fair) / self.games)
        # A gap that a confirmation would usually pass.
        self.target = max(self.margin - error * (normal_value(self.family) + 1), 0)

    def _values(self, setting: Ints) -> list[Any]:
        return [parameter.values[i] for parameter, i in zip(self.parameters, setting, strict=True)]

    def changes(self, setting: Ints) -> dict[str, Any]:
        return changes_at(self.parameters, self._values(setting))

    def allowed(self, setting: Ints) -> bool:
        try:
            with_changes(self.setup, self.changes(setting))
        except InputError:
            return False
        return True

    def play(self, setting: Ints, table: Setup, games: int, stage: str) -> Run:
        """Every call has its own seed."""
        seed, label = derived_seed(self.seed, stage, len(self.log)), f"{stage.capitalize()} {len(self.log) + 1}"
        changed = replace(with_changes(self.setup, self.changes(setting)), bots=table.bots)
        run = run_games(changed, games=games, seed=seed, tables=["seats"], label=label, **self.how)
        gaps = run.win_rates("seat")["win_rate"].to_numpy() - self.fair
        self.model.add(setting, gaps, math.sqrt(self.fair * (1 - self.fair) / games))
        values = cells_at(self.parameters, self._values(setting))
        self.log.append({"stage": stage, "seed": seed, "games": games, **values, "gap": float(np.abs(gaps).max())})
        return run

    def trial(self, setting: Ints) -> None:
        self.play(setting, self.tables[len(self.log) % len(self.tables)], max(1, self.games // TRIAL_SHARE), "trial")

    def measure(self, setting: Ints, games: int, stage: str) -> Measured:
        runs = [self.play(setting, table, games, stage) for table in self.tables]
        rates = [run.win_rates("seat") for run in runs]
        if len(rates) > 1:
            rates = [part.select(pl.lit(number).alias("tuning"), pl.all()) for number, part in enumerate(rates, 1)]
        judged = judge(pl.concat(rates), "win_rate", margin=self.margin, centre=self.fair, family=self.family)
        return Measured(judged.with_columns(pl.col("low", "high").clip(0, 1)), played(runs))

    def ends(self) -> Iterator[Ints]:
        """Each parameter alone, at either end of its range."""
        for i, count in enumerate(self.model.counts):
            for end in sorted({0, count - 1} - {self.model.start[i]}):
                yield np.where(np.arange(len(self.parameters)) == i, end, self.model.start)

    def propose(self, optimism: float, *, untested: bool = False) -> Ints | None:
        """The smallest change that is fair if the model errs by `optimism` standard errors in its favour."""

        def cost(settings: Ints) -> Floats:
            gap, error = self.model.predict(settings)
            missed = (gap - optimism * error - self.target).clip(0) / self.margin
            return self.model.size(settings) + UNFAIRNESS_COST * missed + 1e-3 * gap

        for setting in self.model.ranked(cost, self.random):
            if not (untested and any((setting == old).all() for old in self.failed)) and self.allowed(setting):
                return setting
        return None

    def explore(self, trials: int) -> None:
        for optimism in np.linspace(1.5, 0, trials):
            self.trial(self.model.start if (setting := self.propose(optimism)) is None else setting)

    def confirm(self, setting: Ints) -> Measured:
        self.tables = self.adapt(with_changes(self.setup, self.changes(setting)))
        self.failed.append(setting)
        return self.measure(setting, self.games, "confirmation")

    def run(self, trials: int) -> tuple[Ints, Measured, Measured]:
        """The best setting, and the win rates before and after it."""
        start, confirmed = self.model.start, list[tuple[Ints, Measured]]()
        before = self.measure(start, max(1, self.games // 4), "trial")
        if self.model.predict(start[None])[0][0] < self.margin:
            confirmed.append((start, before := self.confirm(start)))
        if not before.is_level or not confirmed:
            for setting in filter(self.allowed, self.ends()):
                self.trial(setting)
            self.explore(trials)
        while len(confirmed) < ATTEMPTS and not (confirmed and confirmed[-1][1].is_level):
            if (proposal := self.propose(0, untested=True)) is None:
                break
            gap, error = self.model.predict(proposal[None])
            hopeless = gap[0] - 2 * error[0] > self.margin
            if hopeless and confirmed:
                break
            confirmed.append((proposal, after := self.confirm(proposal)))
            if not after.is_level and not hopeless and len(confirmed) < ATTEMPTS:
                self.explore(max(1, trials // 3))
        best, after = min(
            confirmed, key=lambda c: (not c[1].is_level, (c[1].rates["win_rate"] - self.fair).abs().max())
        )
        return best, before, after
