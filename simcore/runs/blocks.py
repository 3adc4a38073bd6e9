"""A run in blocks of whole games, each small enough for memory."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import polars as pl

from simcore.stats.paired import BLOCK_GAMES

if TYPE_CHECKING:
    from simcore.runs.stored import StoredRun


@dataclass(frozen=True)
class Block:
    run: "StoredRun"
    games: range

    @property
    def chosen(self) -> pl.Expr:
        return pl.col("game").is_between(self.games[0], self.games[-1])

    def table(self, name: str) -> pl.LazyFrame:
        """Only the block's own shards are opened: a filter on the whole table would read every shard's footer."""
        if name not in self.run.tables:
            return self.run.table(name)  # which says why not
        store = self.run.store
        shards = store.shards(self.games.stop)[self.games.start // store.description.shard_games :]
        paths = [store.path(name, shard) for shard in shards]
        return pl.scan_parquet(paths, glob=False, hive_partitioning=False).filter(self.chosen)


def blocks_of(run: "StoredRun") -> list[Block]:
    games = range(run.game_count)
    return [Block(run, games[first : first + BLOCK_GAMES]) for first in games[::BLOCK_GAMES]]
