"""The one parallel runner: tasks go to threads or to a cluster, and their results come back in order."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from joblib import cpu_count

from simcore.errors import InputError
from simcore.games.game import Game
from simcore.runs.cluster import connected
from simcore.runs.request import MAX_JOBS, whole_number
from simcore.runs.threads import Result, Threads, result_of

BACKLOG = 6  # tasks for each job that may be under way, or done and not yet taken


@dataclass(frozen=True)
class Pool:
    jobs: int
    task_seconds: float  # beside a task of this length, the overhead is small
    submit: Callable[..., Future[Any]]  # (function, *arguments)
    collect: Callable[[Future[Any]], Any]

    def map(self, function: Callable[..., Result], tasks: Iterable[tuple[Any, ...]]) -> Generator[Result, None, None]:
        """Call the function with each tuple of arguments. The tuples are drawn only as results are taken."""
        pending = deque[Future[Any]]()
        try:
            for arguments in tasks:
                pending.append(self.submit(function, *arguments))
                if len(pending) >= BACKLOG * self.jobs:
                    yield self.collect(pending.popleft())
            while pending:
                yield self.collect(pending.popleft())
        finally:
            for outcome in pending:
                outcome.cancel()


def checked_jobs(jobs: object) -> int | None:
    return None if jobs in (None, -1) else whole_number("jobs", jobs, 1, MAX_JOBS)


@contextmanager
def workers(game: Game, jobs: int | None = None, scheduler: str | None = None) -> Iterator[Pool]:
    """Every core, or `jobs` of them, here or behind a dask scheduler. There, functions and arguments are pickled."""
    jobs = checked_jobs(jobs)
    if not isinstance(scheduler, str | None):
        raise InputError(f"scheduler is an address, such as tcp://127.0.0.1:8786, not {scheduler!r}.")
    if scheduler:
        with connected(scheduler, game.name) as cluster:
            yield Pool(jobs or cluster.cores, 1.0, cluster.submit, cluster.collect)
    else:
        with Threads(jobs or cpu_count()) as threads:
            yield Pool(threads.count, 0.25, threads.submit, result_of)
