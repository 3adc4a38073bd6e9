"""Play the games that a store lacks, and write them shard by shard."""

from contextlib import closing, suppress
from time import monotonic

import polars as pl

from simcore.runs.chunks import play_chunks
from simcore.runs.errors import RunError
from simcore.runs.progress import Report
from simcore.runs.setup import Setup
from simcore.runs.store import Store, Tables
from simcore.runs.workers import Pool

SAVE_SECONDS = 10.0  # slow bots take hours over a shard, so its start is stored this often
CHUNKS_PER_SHARD = 10  # at least; this bounds what waits in memory


class _OpenShard:
    """The chunks of one shard that are not yet on disk."""

    def __init__(self, store: Store) -> None:
        self.store, self.size = store, store.description.shard_games
        self.chunks: list[tuple[range, Tables]] = []
        self.saved_at = monotonic()

    def save(self) -> None:
        if not self.chunks:
            return
        first, end = self.chunks[0][0].start, self.chunks[-1][0].stop
        shard, parts = first // self.size, [tables for _, tables in self.chunks]
        if first % self.size:
            # A save that Ctrl-C cut short may have put some of these chunks there already.
            parts.insert(
                0, {name: rows.filter(pl.col("game") < first) for name, rows in self.store.read(shard).items()}
            )
        tables = {name: pl.concat(part[name] for part in parts) for name in parts[0]}
        self.store.write(shard, end - shard * self.size, tables)
        self.chunks, self.saved_at = [], monotonic()


def fill(store: Store, setup: Setup, games: int, pool: Pool, report: Report) -> None:
    gaps = store.gaps(games)
    done, ends, shard = games - sum(map(len, gaps)), {gap.stop for gap in gaps}, _OpenShard(store)
    if not gaps:
        return
    seed, largest = store.description.seed, max(1, shard.size // CHUNKS_PER_SHARD)
    try:
        with closing(play_chunks(pool, setup, seed, store.description.tables, gaps, largest)) as chunks:
            report(done, games)
            for numbers, tables in chunks:
                shard.chunks.append((numbers, tables))
                if numbers.stop in ends or monotonic() - shard.saved_at > SAVE_SECONDS:
                    shard.save()
                done += len(numbers)
                report(done, games)
    except (KeyboardInterrupt, RunError):
        with suppress(OSError):
            shard.save()
        raise
