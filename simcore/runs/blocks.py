"""A run in blocks of whole games, each small enough for memory, and the search through them for a notable game."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from simcore.errors import unknown
from simcore.runs.store import Store
from simcore.stats.comebacks import comebacks
from simcore.stats.streaming import Totals

BLOCK_GAMES = 20_000
NOTABLE = ("typical", "closest", "comeback")


@dataclass(frozen=True)
class Block:
    store: Store
    games: range

    def table(self, name: str) -> pl.LazyFrame:
        return self.store.scan(name, self.games)

    @property
    def seats(self) -> pl.LazyFrame:
        return self.table("seats").rename({"win": "win_rate"})


def blocks_of(store: Store, count: int) -> list[Block]:
    games = range(count)
    return [Block(store, games[first : first + BLOCK_GAMES]) for first in games[::BLOCK_GAMES]]


def _scores(block: Block) -> pl.LazyFrame:
    score = pl.col("score")
    by_game = block.table("seats").group_by("game")
    return by_game.agg(top=score.max(), margin=score.max() - score.top_k(2).min(), last=score.min())


def _distance_from_typical(blocks: list[Block]) -> pl.Expr:
    """From the run's median winning score, margin and last score, each in standard deviations."""
    tallies = {mark: Totals([mark]) for mark in ("top", "margin", "last")}
    for block in blocks:
        scores = _scores(block).collect()
        for mark, tally in tallies.items():
            tally.add(scores[mark].value_counts(name="games"))
    distances = []
    for mark, tally in tallies.items():
        values, games = tally.frame().sort(mark).to_numpy().T
        middle = values[np.searchsorted(games.cumsum(), [(games.sum() + 1) // 2, games.sum() // 2 + 1])].mean()
        variance = np.average((values - np.average(values, weights=games)) ** 2, weights=games)
        distances.append((pl.col(mark) - middle) ** 2 / (variance or 1))
    return pl.sum_horizontal(distances)


def find_game(blocks: list[Block], which: str) -> int:
    """The number of a game that a writer would pick. Of equals it is the first."""
    if not isinstance(which, str) or which not in NOTABLE:
        raise unknown("kind of game", which, NOTABLE)
    frames = (_scores(block) for block in blocks)
    if which == "typical":
        order = [_distance_from_typical(blocks)]
    elif which == "closest":  # the smallest margin, and among those the smallest gap from first to last
        order = [pl.col("margin"), pl.col("top") - pl.col("last")]
    else:  # the winner who was furthest behind after any round
        frames = (comebacks(block.table("seats"), block.table("rounds")) for block in blocks)
        order = [-pl.col("deficit")]
    best = pl.concat(frame.sort(*order, "game").head(1).collect() for frame in frames)
    return int(best.sort(*order, "game")["game"][0])
