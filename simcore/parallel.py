"""The one call to joblib: tasks in, results out in order, on threads here or on a dask cluster."""

from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from joblib import Parallel, cpu_count, delayed

from simcore.arguments import checked_jobs
from simcore.errors import InputError
from simcore.forks import refuse_stuck_fork
from simcore.games.game import Game

if TYPE_CHECKING:
    from simcore.cluster import Cluster

BACKLOG = 6  # tasks for each job that may be under way, or done and not yet taken
Value = TypeVar("Value")


@dataclass(frozen=True)
class Workers:
    """Threads, since the engine releases the GIL; or the cores of a cluster."""

    jobs: int
    cluster: "Cluster | None" = None
    backlog: int = BACKLOG

    @property
    def task_seconds(self) -> float:
        """Beside a task of this length, the overhead is small."""
        return 1.0 if self.cluster else 0.25

    def map(self, function: Callable[..., Value], tasks: Iterable[tuple[Any, ...]]) -> Generator[Value, None, None]:
        """Call the function with each tuple of arguments. The tuples are drawn only as results are taken."""
        refuse_stuck_fork()
        return self.cluster.remote(self._map, function, tasks) if self.cluster else self._here(function, tasks)

    def _here(self, function: Callable[..., Any], tasks: Iterable[tuple[Any, ...]]) -> Generator[Any, None, None]:
        """A task that joblib is just queueing when the work ends escapes its cancelling, and must not start."""
        ended = False
        try:
            yield from self._map(lambda *arguments: None if ended else function(*arguments), tasks)
        finally:
            ended = True

    def _parallel(self) -> Parallel:
        # For one job, joblib would play on the caller's thread, where compiled code cannot see Ctrl-C. And its dask
        # backend ignores `n_jobs`. In both cases the limit is kept by handing out no more tasks than there are jobs.
        has_spare_cores = self.jobs < self.cluster.cores if self.cluster else self.jobs == 1
        return Parallel(
            n_jobs=max(2, self.jobs),
            pre_dispatch=self.jobs if has_spare_cores else 2 * self.jobs,
            batch_size=1,
            return_as="generator",
            **(self.cluster.backend() if self.cluster else {"backend": "threading"}),
        )

    def _map(self, function: Callable[..., Value], tasks: Iterable[tuple[Any, ...]]) -> Generator[Value, None, None]:
        waiting, drawn, taken, more = iter(tasks), 0, 0, True

        def calls() -> Iterator[Any]:
            # joblib has no back-pressure. So a call ends where the reader lags, and the next begins once it is level.
            nonlocal drawn, more
            for arguments in waiting:
                drawn += 1
                yield delayed(function)(*arguments)
                if more := drawn - taken >= self.backlog * self.jobs:
                    return

        while more:
            more = False
            results = self._parallel()(calls())
            try:
                for result in results:
                    yield result
                    taken += 1
            finally:
                with suppress(CancelledError):  # closing it would warn of the tasks that are dropped
                    results.throw(CancelledError())

    def parts(self, count: int, largest: int) -> list[Any]:
        """The numbers below `count`, in even parts that keep every job busy."""
        return np.array_split(np.arange(count), self.jobs * -(-count // (self.jobs * largest)))


@contextmanager
def open_workers(game: Game, jobs: int | None = None, scheduler: str | None = None) -> Iterator[Workers]:
    """Every core, or `jobs` of them, here or behind a dask scheduler."""
    jobs = checked_jobs(jobs)
    if not isinstance(scheduler, str | None):
        raise InputError(f"scheduler is an address, such as tcp://127.0.0.1:8786, not {scheduler!r}.")
    if not scheduler:
        yield Workers(jobs or cpu_count())
        return
    try:
        from simcore.cluster import connected
    except ImportError:
        raise InputError("--scheduler needs dask. Install simcore with its `cluster` extra.") from None
    with connected(scheduler, game.name) as cluster:
        yield Workers(min(jobs or cluster.cores, cluster.cores), cluster)


def interruptible(function: Callable[..., Value], *arguments: Any) -> Value:
    """Call a function on another thread and wait for it. After Ctrl-C it is left to end by itself."""
    (result,) = Workers(1).map(function, [arguments])
    return result
