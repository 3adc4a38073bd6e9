"""Play the games that stores lack, and write them shard by shard."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, suppress
from time import monotonic, perf_counter
from typing import Any

import numpy as np

from simcore.errors import RunError
from simcore.parallel import Workers
from simcore.progress import Report
from simcore.runs.store import Store, Tables
from simcore.simulation.batch import play_arms
from simcore.simulation.setup import Setup
from simcore.simulation.tables import tables_of

SAVE_SECONDS = 10.0  # slow bots take hours over a shard, so its start is stored this often
CHUNKS_PER_SHARD = 10  # at least; this bounds what waits in memory


def fill(arms: Sequence[tuple[Store, Setup]], games: int, workers: Workers, report: Report) -> None:
    """Several arms must lack the same games and tables, and differ in their interventions alone."""
    stores, setups = zip(*arms, strict=True)
    if not (gaps := stores[0].gaps(games)):
        return
    done, ends = games - sum(map(len, gaps)), {gap.stop for gap in gaps}
    wanted, largest = stores[0].description, max(1, stores[0].shard_games // CHUNKS_PER_SHARD)
    unsaved, saved_at = [list[tuple[range, Tables]]() for _ in stores], monotonic()

    def save() -> None:
        for store, chunks in zip(stores, unsaved, strict=True):
            if chunks:
                store.write(chunks)
                chunks.clear()

    try:
        with closing(play_chunks(workers, setups, wanted.seed, wanted.tables, gaps, largest)) as played:
            report(done, games)
            for numbers, by_arm in played:
                for chunks, tables in zip(unsaved, by_arm, strict=True):
                    chunks.append((numbers, tables))
                if numbers.stop in ends or monotonic() - saved_at > SAVE_SECONDS:
                    save()
                    saved_at = monotonic()
                done += len(numbers)
                report(done, games)
    except (KeyboardInterrupt, RunError):
        with suppress(OSError):
            save()
        raise


def _play_chunk(
    setups: Sequence[Setup], seed: int, numbers: range, tables: Sequence[str]
) -> tuple[range, list[Tables], float]:
    start = perf_counter()
    batches = play_arms(setups, seed, np.array(numbers), tables)
    played: list[Tables] = [tables_of(setup, batch, tables) for setup, batch in zip(setups, batches, strict=True)]
    return numbers, played, perf_counter() - start


def play_chunks(
    workers: Workers, setups: Sequence[Setup], seed: int, tables: Sequence[str], spans: Sequence[range], largest: int
) -> Generator[tuple[range, list[Tables]], None, None]:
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
                yield setups, seed, chunk, tables

    with closing(workers.map(_play_chunk, tasks())) as results:
        for numbers, played, seconds in results:
            size = max(1, min(largest, int(len(numbers) * workers.task_seconds / max(seconds, 1e-6))))
            yield numbers, played
