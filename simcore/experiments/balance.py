"""Search for the smallest change that makes the seats fair, and confirm it on games that the search never saw."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from simcore.arguments import DEFAULT_SEED, whole_number
from simcore.errors import InputError
from simcore.experiments.balance_model import Model
from simcore.experiments.levers import Lever, Ranges, changes_at, make_levers, with_changes
from simcore.experiments.retune import RETUNE_GAMES, check_retuning, derived_seed, retuned
from simcore.experiments.sweep import shown
from simcore.kernel.records import Floats, Ints
from simcore.runs.request import describe_run
from simcore.runs.runner import run_games
from simcore.simulation.setup import Bot, Setup, make_setup
from simcore.stats.paired import normal_value
from simcore.stats.verdicts import WIN_RATE_MARGIN, judge

MAX_LEVERS = 12
ATTEMPTS = 3  # confirmations, of which one may go to the unchanged rules; the limits hold for all of them at once
REACH = 0.45  # the share of the margin that a confirmation's interval takes up, at the default number of games
TRIAL_SHARE = 8  # a trial of the search plays an eighth of a confirmation's games
UNFAIRNESS_COST = 100  # in sizes of change per margin missed: fairness comes first


@dataclass(frozen=True)
class Balance:
    """`before` and `after` are win rates by seat, with simultaneous limits and a verdict.

    If no change was `found`, `changes` and `after` are of the one that came closest.
    """

    found: bool
    changes: dict[str, Any]  # by --set key; none if the rules were fair already
    setup: Setup  # with the changes
    levers: list[Lever]
    margin: float
    before: pl.DataFrame
    after: pl.DataFrame  # from new seeds; with retuning, for each `tuning`
    trials: pl.DataFrame
    games: int  # in all, without tuning
    caveat: str | None


def confirmation_games(players: int, margin: float, family: int) -> int:
    needed = (players - 1) / players**2 * (normal_value(family) / (REACH * margin)) ** 2
    return math.ceil(needed / 1000) * 1000


@dataclass
class _Search:
    setup: Setup
    levers: list[Lever]
    margin: float
    games: int
    seed: int
    family: int
    how: dict[str, Any]
    adapt: Callable[[Setup], list[Setup]]  # the tables of bots that play under given rules
    log: list[dict[str, Any]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.model, self.fair = Model(self.levers), 1 / self.setup.players
        self.random = np.random.default_rng(self.seed)
        self.tables = self.adapt(self.setup)
        self.failed: list[Ints] = []
        error = math.sqrt(self.fair * (1 - self.fair) / self.games)
        # A gap that a confirmation would usually pass.
        self.target = max(self.margin - error * (normal_value(self.family) + 1), 0)

    def changes(self, setting: Ints) -> dict[str, Any]:
        return changes_at(self.levers, [lever.values[i] for lever, i in zip(self.levers, setting, strict=True)])

    def allowed(self, setting: Ints) -> bool:
        try:
            with_changes(self.setup, self.changes(setting))
        except InputError:
            return False
        return True

    def play(self, setting: Ints, table: Setup, games: int, stage: str) -> pl.DataFrame:
        """Every call has its own seed."""
        seed, label = derived_seed(self.seed, stage, len(self.log)), f"{stage.capitalize()} {len(self.log) + 1}"
        changed = replace(with_changes(self.setup, self.changes(setting)), bots=table.bots)
        rates = run_games(changed, games=games, seed=seed, tables=["seats"], label=label, **self.how).win_rates("seat")
        gaps = rates["win_rate"].to_numpy() - self.fair
        self.model.add(setting, gaps, math.sqrt(self.fair * (1 - self.fair) / games))
        values = {lever.key: shown(lever.values[i]) for lever, i in zip(self.levers, setting, strict=True)}
        self.log.append({"stage": stage, "seed": seed, "games": games, **values, "gap": float(np.abs(gaps).max())})
        return rates

    def trial(self, setting: Ints) -> None:
        self.play(setting, self.tables[len(self.log) % len(self.tables)], max(1, self.games // TRIAL_SHARE), "trial")

    def measure(self, setting: Ints, games: int, stage: str) -> pl.DataFrame:
        rates = [self.play(setting, table, games, stage) for table in self.tables]
        if len(rates) > 1:
            rates = [part.select(pl.lit(number).alias("tuning"), pl.all()) for number, part in enumerate(rates, 1)]
        judged = judge(pl.concat(rates), "win_rate", margin=self.margin, centre=self.fair, family=self.family)
        return judged.with_columns(pl.col("low", "high").clip(0, 1))

    def ends(self) -> Iterator[Ints]:
        """Each lever alone, at either end of its range."""
        for i, count in enumerate(self.model.counts):
            for end in sorted({0, count - 1} - {self.model.start[i]}):
                yield np.where(np.arange(len(self.levers)) == i, end, self.model.start)

    def propose(self, hope: float, *, untested: bool = False) -> Ints | None:
        """The smallest change that is fair if the model errs by `hope` standard errors in its favour."""

        def cost(settings: Ints) -> Floats:
            gap, error = self.model.predict(settings)
            missed = (gap - hope * error - self.target).clip(0) / self.margin
            return self.model.size(settings) + UNFAIRNESS_COST * missed + 1e-3 * gap

        for setting in self.model.ranked(cost, self.random):
            if not (untested and any((setting == old).all() for old in self.failed)) and self.allowed(setting):
                return setting
        return None

    def explore(self, trials: int) -> None:
        for hope in np.linspace(1.5, 0, trials):
            self.trial(self.model.start if (setting := self.propose(hope)) is None else setting)

    def confirm(self, setting: Ints) -> pl.DataFrame:
        self.tables = self.adapt(with_changes(self.setup, self.changes(setting)))
        self.failed.append(setting)
        return self.measure(setting, self.games, "confirmation")


def _is_fair(rates: pl.DataFrame) -> bool:
    return bool((rates["verdict"] == "fair").all())


def _search(search: _Search, trials: int) -> Balance:
    start = search.model.start
    before = search.measure(start, max(1, search.games // 4), "trial")
    confirmed: list[tuple[Ints, pl.DataFrame]] = []
    if search.model.predict(start[None])[0][0] < search.margin:
        confirmed.append((start, before := search.confirm(start)))
    if not _is_fair(before) or not confirmed:
        for setting in filter(search.allowed, search.ends()):
            search.trial(setting)
        search.explore(trials)
    while len(confirmed) < ATTEMPTS and not (confirmed and _is_fair(confirmed[-1][1])):
        if (proposal := search.propose(0, untested=True)) is None:
            break
        gap, error = search.model.predict(proposal[None])
        hopeless = gap[0] - 2 * error[0] > search.margin
        if hopeless and confirmed:
            break
        confirmed.append((proposal, rates := search.confirm(proposal)))
        if not _is_fair(rates) and not hopeless and len(confirmed) < ATTEMPTS:
            search.explore(max(1, trials // 3))
    setting, after = min(confirmed, key=lambda c: (not _is_fair(c[1]), (c[1]["win_rate"] - search.fair).abs().max()))
    changes = search.changes(setting)
    setup, log = with_changes(search.setup, changes), pl.DataFrame(search.log)
    games, caveat = int(log["games"].sum()), setup.caveat
    return Balance(_is_fair(after), changes, setup, search.levers, search.margin, before, after, log, games, caveat)


def _with_current(lever: Lever) -> Lever:
    """Leaving a value alone is always allowed."""
    values = [*lever.values, *([] if lever.current in lever.values else [lever.current])]
    return replace(lever, values=tuple(sorted(values) if lever.numeric else values))


def balance(
    game: str,
    vary: Ranges,
    *,
    margin: float = WIN_RATE_MARGIN,
    games: int | None = None,
    trials: int | None = None,
    players: int | None = None,
    bots: Bot | Sequence[Bot] | None = None,
    rules: str | Path | None = None,
    overrides: Mapping[str, Any] | None = None,
    seed: int = DEFAULT_SEED,
    retune: bool = False,
    retune_games: int = RETUNE_GAMES,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = True,
) -> Balance:
    """Move the values in `vary` as little as will bring every seat's win rate within `margin` of its fair share.

    `games` is the size of a confirmation. With `retune`, it must hold for each of three bots tuned for the new rules.
    """
    setup = make_setup(game, players=players, bots=bots, rules=rules, overrides=overrides)
    if not isinstance(margin, Real) or not 0.001 <= margin <= 0.25:
        raise InputError(f"margin must be from 0.001 to 0.25, not {margin!r}. It is a share: 0.01 is one point.")
    levers = [_with_current(lever) for lever in make_levers(setup, vary)]
    if len(levers) > MAX_LEVERS:
        raise InputError(f"A search moves at most {MAX_LEVERS} values, not {len(levers)}.")
    family = setup.players * ATTEMPTS
    usual = confirmation_games(setup.players, margin, family)
    games = describe_run(setup, usual if games is None else games, seed, ["seats"]).games
    if games < (fewest := math.ceil(confirmation_games(setup.players, margin / 10, family) * REACH**2 / 100)):
        raise InputError(
            f"{games:,} games could not show that even a fair game is within {margin} of fair. "
            f"Give at least {fewest:,} (the default is {usual:,}), or a wider margin."
        )
    trials = whole_number("trials", 6 + 3 * len(levers) if trials is None else trials, 1, 200)
    retune_games = check_retuning(setup.bots, retune_games) if retune else 0
    how: dict[str, Any] = {"jobs": jobs, "scheduler": scheduler, "progress": progress}

    def adapt(arm: Setup) -> list[Setup]:
        return retuned(arm, games=retune_games, seed=seed, **how) if retune else [arm]

    return _search(_Search(setup, levers, float(margin), games, int(seed), family, how, adapt), trials)
