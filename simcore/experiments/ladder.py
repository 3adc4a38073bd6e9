"""How strong bots are: each one alone against a field of each other, and ratings from all those games."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl

from simcore.arguments import DEFAULT_SEED, MAX_GAMES, whole_number
from simcore.bots import STANDARD
from simcore.bots.files import bot_names, load_profile
from simcore.bots.profile import Profile
from simcore.errors import InputError
from simcore.experiments import LADDER_BOTS, LADDER_GAMES
from simcore.runs.run import Run
from simcore.runs.runner import run_games
from simcore.simulation.setup import Bot, Setup, make_setup, one_or_more
from simcore.stats.rates import win_rates
from simcore.stats.ratings import ratings

GAMES_PER_SEARCH_GAME = 100


@dataclass(frozen=True)
class Ladder:
    runs: dict[tuple[str, str], Run]  # by (bot, field)

    @cached_property
    def table(self) -> pl.DataFrame:
        """bot, field, games, win_rate, low, high, mean_score: one bot, seated anew in each game, against the field."""
        rows = [
            win_rates(run.seats.filter(pl.col("bot") == bot), "bot").insert_column(1, pl.Series("field", [field]))
            for (bot, field), run in self.runs.items()
        ]
        return pl.concat(rows)

    @property
    def anchor(self) -> str:
        """The bot that is rated 0."""
        names = [name for pair in self.runs for name in pair]
        return STANDARD if STANDARD in names else names[0]

    @cached_property
    def ratings(self) -> pl.DataFrame:
        """bot, games, rating, low, high. 400 points more are odds of ten to one on finishing ahead."""
        return self.rate()

    def rate(self, family: int = 1) -> pl.DataFrame:
        """`ratings`, with limits of which `family` hold at once."""
        return ratings([run.seats for run in self.runs.values()], self.anchor, family)


def against_field(setup: Setup, bot: Profile, field: Profile) -> Setup:
    return replace(setup, bots=(bot, *[field] * (setup.players - 1)), fixed_seats=False)


def table_games(setup: Setup, games: int, search_games: int) -> int:
    """Searching seats share their allowance, so every table with one costs about the same."""
    searching = sum(bot.skill.search_budget > 0 for bot in setup.bots)
    return -(-search_games // searching) if searching else games


def ladder(
    game: str,
    *,
    bots: Sequence[Bot] | None = None,
    games: int = LADDER_GAMES,
    search_games: int | None = None,
    players: int | None = None,
    rules: str | Path | None = None,
    overrides: dict[str, Any] | None = None,
    seed: int = DEFAULT_SEED,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = True,
) -> Ladder:
    """Play `games` at each table, or `search_games` (by default a hundredth as many) where a bot searches."""
    setup = make_setup(game, players=players, bots="random", rules=rules, overrides=overrides)
    if bots is None:
        bots = [name for name in LADDER_BOTS if name in bot_names(setup.game)]
    profiles = [load_profile(setup.game, bot) for bot in one_or_more(bots)]
    names = [profile.name for profile in profiles]
    if len(names) < 2:
        raise InputError("A ladder needs at least two bots.")
    if repeated := next((name for name in names if names.count(name) > 1), None):
        raise InputError(f"Two bots are called {repeated!r}. Leave one out, or rename its file.")
    games = whole_number("games", games, 1, MAX_GAMES)
    if search_games is None:
        search_games = -(-games // GAMES_PER_SEARCH_GAME)
    search_games = whole_number("search games", search_games, 1, MAX_GAMES)
    tables = {(a.name, b.name): against_field(setup, a, b) for a in profiles for b in profiles if a is not b}
    return Ladder(
        {
            (bot, field): run_games(
                table,
                games=table_games(table, games, search_games),
                seed=seed,
                tables=["seats"],
                jobs=jobs,
                scheduler=scheduler,
                progress=progress,
                label=f"{bot} against {field}",
            )
            for (bot, field), table in tables.items()
        }
    )
