"""Games played in chunks, and handed back in order."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from time import perf_counter
from typing import Any

from simcore.runs.setup import Setup
from simcore.runs.store import Tables
from simcore.runs.tables import play_tables
from simcore.runs.workers import Pool


def _play_chunk(setup: Setup, seed: int, numbers: range, tables: Sequence[str]) -> tuple[range, Tables, float]:
    start = perf_counter()
    return numbers, play_tables(setup, seed, numbers.start, len(numbers), tables), perf_counter() - start


def play_chunks(
    pool: Pool, setup: Setup, seed: int, tables: Sequence[str], spans: Sequence[range], largest: int
) -> Generator[tuple[range, Tables], None, None]:
    """Play the spans of game numbers. No chunk crosses from one span into the next.

    One bot can be thousands of times slower than another, so chunks start at one game and follow the measured pace.
    """
    size = 1

    def tasks() -> Iterator[tuple[Any, ...]]:
        left = sum(map(len, spans))
        for span in spans:
            while span:
                chunk = span[: min(size, max(size // 8, left // (2 * pool.jobs), 1))]
                span, left = span[len(chunk) :], left - len(chunk)
                yield setup, seed, chunk, tables

    with closing(pool.map(_play_chunk, tasks())) as results:
        for numbers, played, seconds in results:
            size = max(1, min(largest, int(len(numbers) * pool.task_seconds / max(seconds, 1e-6))))
            yield numbers, played
