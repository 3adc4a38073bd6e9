"""A run in blocks of whole games, each small enough for memory."""

from dataclasses import dataclass
from typing import Any

import polars as pl
from numpy.typing import NDArray

from simcore.runs.store import Store

BLOCK_GAMES = 100_000


@dataclass(frozen=True)
class Block:
    store: Store
    games: range

    @property
    def chosen(self) -> pl.Expr:
        return pl.col("game").is_between(self.games[0], self.games[-1])

    def table(self, name: str) -> pl.LazyFrame:
        return self.store.scan(name, self.games)

    @property
    def seats(self) -> pl.LazyFrame:
        return self.table("seats").rename({"win": "win_rate"})

    def grid(self, table: str, column: str) -> NDArray[Any]:
        """A column of `seats` by game and seat, or of `rounds` by game, round and seat, as they are stored."""
        values = self.table(table).select(column).collect().to_series().to_numpy()
        return values.reshape(len(self.games), *([-1] if table == "rounds" else []), self.store.description.players)

    @property
    def numbers(self) -> pl.Series:
        return pl.Series("game", self.games)


def blocks_of(store: Store, count: int) -> list[Block]:
    games = range(count)
    return [Block(store, games[first : first + BLOCK_GAMES]) for first in games[::BLOCK_GAMES]]
