"""Play the games that a store lacks, and write them shard by shard."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, suppress
from time import monotonic, perf_counter
from typing import Any

from simcore.errors import RunError
from simcore.parallel import Workers
from simcore.progress import Report
from simcore.runs.store import Store, Tables
from simcore.simulation.setup import Setup
from simcore.simulation.tables import play_tables

SAVE_SECONDS = 10.0  # slow bots take hours over a shard, so its start is stored this often
CHUNKS_PER_SHARD = 10  # at least; this bounds what waits in memory


def fill(store: Store, setup: Setup, games: int, workers: Workers, report: Report) -> None:
    if not (gaps := store.gaps(games)):
        return
    done, ends = games - sum(map(len, gaps)), {gap.stop for gap in gaps}
    seed, largest = store.description.seed, max(1, store.shard_games // CHUNKS_PER_SHARD)
    unsaved, saved_at = list[tuple[range, Tables]](), monotonic()
    try:
        with closing(play_chunks(workers, setup, seed, store.description.tables, gaps, largest)) as chunks:
            report(done, games)
            for numbers, tables in chunks:
                unsaved.append((numbers, tables))
                if numbers.stop in ends or monotonic() - saved_at > SAVE_SECONDS:
                    store.write(unsaved)
                    unsaved, saved_at = [], monotonic()
                done += len(numbers)
                report(done, games)
    except (KeyboardInterrupt, RunError):
        if unsaved:
            with suppress(OSError):
                store.write(unsaved)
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
