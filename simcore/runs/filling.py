"""Play the games that a store lacks, and write them shard by shard."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, suppress
from time import monotonic, perf_counter
from typing import Any

import polars as pl

from simcore.errors import RunError
from simcore.parallel import Workers
from simcore.progress import Report
from simcore.runs.store import Store, Tables
from simcore.simulation.setup import Setup
from simcore.simulation.tables import play_tables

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


def fill(store: Store, setup: Setup, games: int, workers: Workers, report: Report) -> None:
    gaps = store.gaps(games)
    done, ends, shard = games - sum(map(len, gaps)), {gap.stop for gap in gaps}, _OpenShard(store)
    if not gaps:
        return
    seed, largest = store.description.seed, max(1, shard.size // CHUNKS_PER_SHARD)
    try:
        with closing(play_chunks(workers, setup, seed, store.description.tables, gaps, largest)) as chunks:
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


def _play_chunk(setup: Setup, seed: int, numbers: range, tables: Sequence[str]) -> tuple[range, Tables, float]:
    start = perf_counter()
    return numbers, play_tables(setup, seed, numbers.start, len(numbers), tables), perf_counter() - start


def play_chunks(
    workers: Workers, setup: Setup, seed: int, tables: Sequence[str], spans: Sequence[range], largest: int
) -> Generator[tuple[range, Tables], None, None]:
    """Play the spans of game numbers. No chunk crosses from one span into the next.

    One bot can be thousands of times slower than another, so chunks start at one game and follow the measured pace.
    """
    size = 1

    def tasks() -> Iterator[tuple[Any, ...]]:
        left = sum(map(len, spans))
        for span in spans:
            while span:
                chunk = span[: min(size, max(size // 8, left // (2 * workers.jobs), 1))]
                span, left = span[len(chunk) :], left - len(chunk)
                yield setup, seed, chunk, tables

    with closing(workers.map(_play_chunk, tasks())) as results:
        for numbers, played, seconds in results:
            size = max(1, min(largest, int(len(numbers) * workers.task_seconds / max(seconds, 1e-6))))
            yield numbers, played
