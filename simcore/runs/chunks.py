"""Games played in chunks through joblib, and handed back in order."""

import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import Any

from joblib import Parallel, delayed

from simcore.runs.setup import Setup
from simcore.runs.store import Tables
from simcore.runs.tables import play_tables
from simcore.runs.threads import interruptible

BACKLOG = 6  # chunks for each job that may be under way or waiting to be stored


@dataclass(frozen=True)
class Workers:
    """Who plays the chunks: threads here, or the workers of a cluster."""

    jobs: int
    chunk_seconds: float
    task: Callable[[range], Any]  # a joblib task that returns (seconds taken, result)
    unpack: Callable[[Any], Tables]
    run: Callable[[Iterator[Any]], Generator[Any, None, None]]  # tasks -> what they return, in order


def _play_chunk(setup: Setup, seed: int, numbers: range, tables: Sequence[str]) -> tuple[float, Tables]:
    start = perf_counter()
    played = play_tables(setup, seed, numbers.start, len(numbers), tables)
    return perf_counter() - start, played


def local_workers(setup: Setup, seed: int, tables: Sequence[str], jobs: int) -> Workers:
    interruptible(play_tables, setup, seed, 0, 0, ())  # compiles, before any clock or progress bar starts
    return Workers(
        jobs=jobs,
        chunk_seconds=0.25,
        # With one job, joblib calls the task on the main thread.
        task=lambda numbers: (
            delayed(interruptible)(_play_chunk, setup, seed, numbers, tables)
            if jobs == 1
            else delayed(_play_chunk)(setup, seed, numbers, tables)
        ),
        unpack=lambda played: played,
        run=lambda tasks: Parallel(jobs, backend="threading", batch_size=1, return_as="generator")(tasks),
    )


def play_chunks(workers: Workers, spans: Sequence[range], largest: int) -> Generator[tuple[range, Tables], None, None]:
    """Play the spans of game numbers. No chunk crosses from one span into the next.

    One bot can be thousands of times slower than another, so chunks start at one game and follow the measured pace.
    """
    waiting, sent = deque(spans), deque[range]()
    size, left = 1, sum(map(len, spans))

    def wave() -> Iterator[Any]:
        # joblib would run ahead of a slow disk without limit, so a wave ends when too much is waiting.
        nonlocal left
        while waiting and len(sent) < BACKLOG * workers.jobs:
            span, count = waiting.popleft(), min(size, max(size // 8, left // (2 * workers.jobs), 1))
            if span[count:]:
                waiting.appendleft(span[count:])
            sent.append(span[:count])
            left -= len(span[:count])
            yield workers.task(span[:count])

    while waiting:
        results = workers.run(wave())
        try:
            for seconds, result in results:
                numbers = sent.popleft()
                size = max(1, min(largest, int(len(numbers) * workers.chunk_seconds / max(seconds, 1e-6))))
                yield numbers, workers.unpack(result)
        finally:
            with warnings.catch_warnings(action="ignore"):  # joblib's advice about tasks that were cancelled
                results.close()
