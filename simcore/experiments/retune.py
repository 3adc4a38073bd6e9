"""Players adapt to new rules, so bots may be tuned anew first: every arm with equal effort, and from three seeds.

One tuning can be lucky. Each seed's bots therefore play their own games, and intervals cover the spread between them.
"""

import hashlib
import json
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from simcore.arguments import MAX_GAMES, whole_number
from simcore.bots.files import load_profile
from simcore.bots.profile import Profile
from simcore.errors import InputError
from simcore.experiments.compare.cases import Condition, Contrast, Where
from simcore.experiments.compare.play import compare_setups
from simcore.experiments.compare.result import Comparison
from simcore.runs.request import describe_run
from simcore.simulation.networks import store_weights, stored_weights
from simcore.simulation.setup import Setup, networks_of
from simcore.simulation.tables import DEFAULT_TABLES
from simcore.stats.paired import critical_values
from simcore.stats.verdicts import judge
from simcore.storage.files import data_folder, write_whole
from simcore.storage.locks import sole_writer
from simcore.training.train import Course, run_course, training_stamp
from simcore.training.tune import FEWEST_GAMES, refuse_searchers, tune

TUNINGS = 3
RETUNE_GAMES = 40_000  # for each tuning of each bot
FIGURES = ("games", "baseline", "variant", "difference", "mean", "low", "high", "error", "saving")


def derived_seed(seed: int, *purpose: object) -> int:
    """A seed whose games have nothing in common with those of `seed`, or of another purpose."""
    return int.from_bytes(hashlib.sha256(repr((int(seed), *purpose)).encode()).digest()[:4], "big")


def check_retuning(bots: Sequence[Profile], games: int) -> int:
    if not any(bot.plans or bot.network for bot in bots):
        raise InputError("Random bots have nothing to retune. Choose other bots, or leave out --retune.")
    refuse_searchers([bot for bot in bots if not bot.network])  # a network is trained without its search
    return whole_number("retune games", games, FEWEST_GAMES, MAX_GAMES)


def _tuned(setup: Setup, bot: Profile, games: int, seed: int, **how: Any) -> Profile:
    """Kept beside the runs, so that an experiment that was stopped goes on where it was."""
    table = replace(setup, bots=(bot,) * setup.players, fixed_seats=False)
    mixed = not all(other.network for other in setup.bots)  # only then do the arm's games hold other kinds of bot
    course = Course([table], bot, games, None, seed, meets_guests=mixed) if bot.network else None
    asked = course.request() if course else [table.describe(), games, seed, training_stamp(setup.game)]
    request = json.dumps(asked, sort_keys=True)
    path = data_folder() / "retuned" / f"{setup.game.name}-{hashlib.sha256(request.encode()).hexdigest()[:16]}.json"
    with suppress(OSError, ValueError):
        kept = Profile.model_validate_json(path.read_bytes())
        if kept.network:
            kept = kept.with_weights(stored_weights(path.parent, setup.game.name, kept.network.digest))
        return load_profile(setup.game, kept)
    if course:
        # It is kept whatever the confirmation says: on so few games, that would mostly be choosing by luck.
        checkpoint = path.with_suffix(".progress")
        with sole_writer(path, is_file=True):
            found = run_course(course, checkpoint=checkpoint, **how).profile
            store_weights(path.parent, networks_of([found]))
            write_whole(path, found.model_dump_json())
            checkpoint.unlink(missing_ok=True)
        return found
    tuned = tune(table, start=bot, games=games, seed=seed, **how)
    # A short tuning can leave a bot worse than it was, and that is no adaptation.
    found = tuned.profile.model_copy(update={"name": bot.name}) if tuned.confirmation["difference"][0] > 0 else bot
    write_whole(path, found.model_dump_json())
    return found


def retuned(setup: Setup, *, games: int, seed: int, **how: Any) -> list[Setup]:
    """The setup once for each tuning seed, with every bot but `random` tuned from itself under these rules.

    `how` is the `jobs`, `scheduler` and `progress` of `tune`.
    """
    setups = []
    for tuning in range(TUNINGS):
        own = derived_seed(seed, "tuning", tuning)
        bots = (_tuned(setup, bot, games, own, **how) if bot.plans or bot.network else bot for bot in setup.bots)
        setups.append(replace(setup, bots=tuple(bots)))
    return setups


def shares(games: int, seed: int, parts: int) -> list[tuple[int, int]]:
    """(games, seed) for each of the tunings that play an experiment between them."""
    if parts == 1:
        return [(games, seed)]
    return [(max(1, (games + part) // parts), derived_seed(seed, "games", part)) for part in range(parts)]


def pool(frames: Sequence[pl.DataFrame], estimate: str = "difference", family: int = 1) -> pl.DataFrame:
    """The mean over tunings. Its limits come from their spread, but are never narrower than the games alone allow.

    A row that one frame lacks counts as zero there, as it does for an item that nobody gained.
    """
    columns, count = frames[0].columns, len(frames)
    keys, value = [name for name in columns if name not in FIGURES], pl.col(estimate)
    means = [name for name in ("baseline", "variant", estimate) if name in columns]
    spread = ((value**2).sum() - value.sum() ** 2 / count).clip(0) / max(1, count - 1) / count
    pooled = (
        pl.concat(frames)
        .group_by(keys, maintain_order=True)
        .agg(
            *(pl.col(name).sum() / count for name in means),
            *([pl.col("saving").mean()] if "saving" in columns else []),
            pl.col("games").sum(),
            between=spread.sqrt() * (count > 1),
            within=(pl.col("error") ** 2).sum().sqrt() / count,
        )
    )
    between = pl.col("between") * critical_values(pl.Series([max(2, count)]), family).item()
    reach = pl.max_horizontal(between, pl.col("within") * critical_values(pooled["games"], family))
    error = pl.max_horizontal("between", "within")
    return pooled.with_columns(low=value - reach, high=value + reach, error=error).select(columns)


class RetunedComparison(Comparison):
    """Its figures pool `parts`, one for each tuning seed. `baseline` and `variant` are the first one's runs."""

    def __init__(self, parts: Sequence[Comparison], note: str) -> None:
        super().__init__(parts[0].baseline, parts[0].variant)
        self.parts, self._note = list(parts), note

    @property
    def notes(self) -> list[str]:
        return [self._note]

    def _pooled(self, figures: Callable[[Comparison], pl.DataFrame], family: int = 1) -> pl.DataFrame:
        return pool([figures(part) for part in self.parts], family=family)

    @cached_property
    def cases(self) -> pl.DataFrame:
        return pl.concat(part.cases.with_columns(tuning=number) for number, part in enumerate(self.parts))

    @cached_property
    def estimates(self) -> pl.DataFrame:
        return self._pooled(lambda part: part.estimates)

    def _judged(self, margins: Mapping[str, float]) -> pl.DataFrame:
        """No number of games is forecast, since more games do not take away the luck of tuning."""
        together = self._pooled(lambda part: part.estimates, self.baseline.setup.players)
        judged = judge(together, margin=margins, family=1)
        return judged.with_columns(games_needed=pl.lit(None, pl.Int64))

    @property
    def applied_is_prior(self) -> bool:
        return False

    def _applied_cases(self) -> pl.DataFrame:
        raise InputError("Retuned arms have other bots, so whether an intervention applied is itself an outcome.")

    @cached_property
    def interventions(self) -> pl.DataFrame:
        applied = np.mean([part.interventions["applied"].to_numpy() for part in self.parts], axis=0)
        return self.parts[0].interventions.with_columns(applied=pl.Series(applied))

    @cached_property
    def tension(self) -> pl.DataFrame:
        return self._pooled(lambda part: part.tension)

    def plans(self, *arguments: Any, **named: Any) -> pl.DataFrame:
        return self._pooled(lambda part: part.plans(*arguments, **named))

    def items(self, *arguments: Any, **named: Any) -> pl.DataFrame:
        return self._pooled(lambda part: part.items(*arguments, **named))

    def choices(self, *arguments: Any, **named: Any) -> pl.DataFrame:
        return self._pooled(lambda part: part.choices(*arguments, **named))

    def measure(self, *arguments: Any, **named: Any) -> pl.DataFrame:
        return self._pooled(lambda part: part.measure(*arguments, **named))


def retuning_note(games: int, tunings: Sequence[tuple[Setup, Setup]]) -> str:
    """`tunings` are setups before and after."""
    gained = sum(before.bots != after.bots for before, after in tunings)
    learned = any(bot.network for before, _ in tunings for bot in before.bots)
    kept = "." if gained == len(tunings) else "; the others kept those bots."
    return (
        f"The bots were retuned for each set of rules, from {TUNINGS} seeds with {games:,} games each. Every seed's "
        "bots played a third of the games, and the intervals include the spread between the seeds. "
    ) + (
        "Every network was trained on."
        if learned
        else f"Of {len(tunings)} tunings, {gained} beat the bots that they started from{kept}"
    )


def compare_retuned(
    baseline: Setup,
    variant: Setup,
    *,
    games: int,
    seed: int,
    retune_games: int = RETUNE_GAMES,
    where: Where | None = None,
    tables: Collection[str] = DEFAULT_TABLES,
    out: str | Path | None = None,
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
            label=f"tuning {tuning + 1}",
            **how,
        )
        for tuning, (count, own_seed) in enumerate(shares(int(games), seed, TUNINGS))
    ]
    tunings = [(setup, tuned) for setup, arm in zip((baseline, variant), arms, strict=True) for tuned in arm]
    return RetunedComparison(parts, retuning_note(retune_games, tunings))
