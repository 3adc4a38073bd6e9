"""How strong bots are: each one alone against a field of each other, and ratings from all those games."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import permutations
from pathlib import Path
from typing import Any

import polars as pl

from simcore.arguments import MAX_GAMES, whole_number
from simcore.bots import STANDARD
from simcore.bots.files import bot_names, load_profile
from simcore.defaults import DEFAULT_SEED, LADDER_BOTS, LADDER_GAMES
from simcore.errors import InputError
from simcore.results.footer import played
from simcore.results.result import Chart, Result, Sections
from simcore.results.summaries import contrast
from simcore.results.tables import Table
from simcore.results.wording import number
from simcore.runs.run import Run
from simcore.runs.runner import run_games
from simcore.simulation.setup import Bot, Setup, make_setup, one_or_more
from simcore.stats.rates import win_rates
from simcore.stats.ratings import ratings
from simcore.storage.outputs import Output
from simcore.text import csv_text

GAMES_PER_SEARCH_GAME = 100


@dataclass(eq=False, repr=False)
class Ladder(Result):
    runs: dict[tuple[str, str], Run]  # by (bot, field)

    def __post_init__(self) -> None:
        self.played, self.players = played(self.runs), next(iter(self.runs.values())).players
        self.summary = contrast(self.ratings, "rating", ["bot"], "rating", partial(number, signed=True))
        label = f"Rating from {self.anchor} (400 more are odds of ten to one), with 95% interval"
        self.chart = Chart("intervals", self.ratings, x="rating", y="bot", fair=0, xlabel=label)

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
        return ratings([run.seats for run in self.runs.values()], self.anchor)

    def sections(self) -> Sections:
        yield Table(self.ratings, signed=["rating"], digits=0)
        yield f"Ratings count from {self.anchor}. 400 points more are odds of ten to one on finishing ahead."
        yield Table(self.table, f"One bot against {self.players - 1} of a field")
        yield f"An equal bot would win {1 / self.players:.1%}. Seats are dealt anew in each game."

    def fields(self) -> dict[str, Any]:
        bots = self.ratings["bot"].to_list()
        return {"bots": bots, "anchor": self.anchor, "ratings": self.ratings, "fields": self.table}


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
    overrides: Mapping[str, Any] | None = None,
    seed: int = DEFAULT_SEED,
    csv: str | Path | None = None,
    replace: bool = False,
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
    output = None if csv is None else Output("table of a ladder", csv, ["ratings.csv", "fields.csv"], replace)
    how: dict[str, Any] = {"seed": seed, "jobs": jobs, "scheduler": scheduler, "progress": progress}
    runs = {}
    for bot, field in permutations(profiles, 2):
        table = dataclasses.replace(setup, bots=(bot, *[field] * (setup.players - 1)))
        count, label = table_games(table, games, search_games), f"{bot.name} against {field.name}"
        runs[bot.name, field.name] = run_games(table, games=count, tables=["seats"], label=label, **how)
    found = Ladder(runs)
    if output:
        found.files = output.write({"ratings.csv": csv_text(found.ratings), "fields.csv": csv_text(found.table)})
    return found
