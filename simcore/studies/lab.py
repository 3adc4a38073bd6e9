"""Where a study plays its games. It sizes them, shares them with other studies, and remembers them for the method."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from simcore.bots import DEFAULT_BOT
from simcore.kernel.records import Ints
from simcore.runs import DEFAULT_SEED
from simcore.runs.interventions import Intervention
from simcore.runs.run import Run
from simcore.runs.runner import run_games
from simcore.runs.setup import Bot, Setup, make_setup
from simcore.runs.tables import DEFAULT_TABLES
from simcore.studies import progress
from simcore.studies.arms import play_arm, setup_key
from simcore.studies.catalog import FULL_SIZE, MAIN_RUNS, get_study
from simcore.studies.method import Played, method
from simcore.studies.parameters import FEWEST_GAMES, Parameters
from simcore.studies.sections import Section

Question = Callable[["Lab"], Section]


class Lab:
    """Made from a notebook's parameters. It first prints how long the study will take."""

    def __init__(
        self,
        study: str,
        *,
        rules: str | Path | None = None,
        overrides: Mapping[str, Any] | None = None,
        players: int | None = None,
        bots: str = DEFAULT_BOT,
        games: int = FULL_SIZE,
        seed: int = DEFAULT_SEED,
        jobs: int | None = None,
    ) -> None:
        self.study = get_study(study)
        self.parameters = Parameters(str(rules) if rules else None, overrides or {}, players, bots, games, seed, jobs)
        self.setups = self.parameters.setups
        self.seed, self.jobs = seed, jobs
        self.fresh_seed = seed + 1  # for confirming what was chosen on `seed`
        self.played: dict[str, Played] = {}
        self.savings: list[float] = []  # of paired comparisons: how many times as many games unpaired ones would take
        self._runs: dict[tuple[str, int, str], Run] = {}
        if not progress.building():
            print(progress.forecast([self.study], self.parameters))

    def sized(self, games: int, least: int = FEWEST_GAMES) -> int:
        """A number of games at full size, scaled to this study's size."""
        return max(least, games * int(self.parameters.games) // FULL_SIZE)

    def setup(
        self,
        game: str,
        *,
        players: int | None = None,
        bots: Bot | Sequence[Bot] | None = None,
        fixed_seats: bool = False,
        overrides: Mapping[str, Any] | None = None,
    ) -> Setup:
        """The game as the user asked for it, with changes."""
        main = self.setups[game]
        return make_setup(
            game,
            players=players or main.players,
            bots=bots or main.bots[0],
            fixed_seats=fixed_seats,
            rules=main.rules,
            overrides=overrides,
        )

    def caveat(self, game: str, *, players: bool = True) -> str:
        """The foot of a chart, which must stand alone when it is pasted elsewhere."""
        setup = self.setups[game]
        about = [setup.game.title, *[f"{setup.players} players"] * players, "played by bots"]
        about += ["under changed rules"] * bool(setup.rule_changes)
        return f"{', '.join(about)}. {setup.caveat or ''}".strip()

    def main_run(self, game: str) -> Run:
        """With the default tables, so that it is the very run of `simcore run GAME --games N`."""
        return self.run(self.setups[game], self.sized(MAIN_RUNS[game]), "main run", tables=DEFAULT_TABLES)

    def run(
        self, setup: Setup, games: int, label: str, *, tables: Iterable[str] = ("seats",), seed: int | None = None
    ) -> Run:
        """`run_games`, stored where other studies find it. `games` is not scaled: pass `lab.sized(...)`."""
        seed, tables = self.seed if seed is None else seed, tuple(tables)
        if (setup, seed, tables) == (self.setups[setup.game.name], self.seed, ("seats",)):
            games_of_main_run = self.sized(MAIN_RUNS[setup.game.name])
            if games <= games_of_main_run:
                self.main_run(setup.game.name)
                tables = DEFAULT_TABLES
        key = (setup_key(setup, seed), games, ",".join(tables))
        if key not in self._runs:
            told = min(games, self.played[key[0]].games) if key[0] in self.played else 0

            def tell(done: int) -> None:
                nonlocal told
                progress.advance(f"{setup.game.title}: {label}", max(0, done - told))
                told = max(told, done)

            self._runs[key] = run_games(
                setup,
                games=games,
                seed=seed,
                tables=tables,
                jobs=self.jobs,
                progress=tell if progress.building() else games >= 50_000,
                label=label,
            )
            self.record(setup, games, label, seed=seed)
        return self._runs[key]

    def arm(
        self,
        setup: Setup,
        interventions: Intervention | Sequence[Intervention],
        games: int | Ints,
        label: str,
        *,
        kind: str | None = None,
        seed: int | None = None,
        earlier: int = 0,
    ) -> pl.DataFrame:
        """See `play_arm`. `games` is a count, or the games' numbers; `earlier` counts others that this arm played."""
        seed, numbers = self.seed if seed is None else seed, np.arange(games) if isinstance(games, int) else games
        orders = (interventions,) if isinstance(interventions, Intervention) else tuple(interventions)
        arm, told = replace(setup, interventions=orders), f"{setup.game.title}: {label}"
        rows = play_arm(arm, seed, numbers, kind, self.jobs, lambda done: progress.advance(told, done))
        self.record(arm, earlier + len(numbers), label, seed=seed)
        return rows

    def record(self, setup: Setup, games: int, label: str, *, seed: int | None = None) -> None:
        """Count games for the method. `run` and `arm` do it; call it for games played by other means."""
        seed = self.seed if seed is None else seed
        known = self.played.setdefault(setup_key(setup, seed), Played(setup.game.name, label, seed, games))
        known.games = max(known.games, games)

    def method(self) -> Section:
        """What every report ends with: games, seeds, bots, rules, assumed values, and the command that rebuilds it."""
        return method(self.study.name, self.parameters, self.played, self.savings)


def needing(game: str, table: str, rows: int) -> Callable[[Question], Question]:
    """For a question that does not arise when the user's rules have fewer rows in a table."""

    def decorate(question: Question) -> Question:
        @wraps(question)
        def asked(lab: Lab) -> Section:
            if len(getattr(lab.setups[game].rules, table)) < rows:
                return Section([f"These rules have too few {table.replace('_', ' ')} for this question."])
            return question(lab)

        return asked

    return decorate
