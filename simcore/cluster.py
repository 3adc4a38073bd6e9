"""A dask cluster, for joblib. Workers get bytes and send bytes back, so they need no disk."""

import logging
import pickle
from asyncio import CancelledError
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from itertools import starmap
from typing import Any

import pyarrow as pa
from distributed import Client
from joblib._dask import DaskDistributedBackend

from simcore.errors import InputError, RunError
from simcore.games import get_game
from simcore.kernel.cache import PACKAGE, source_hash
from simcore.version import VERSION

CONNECT_SECONDS = 10.0
WORKER_SECONDS = 30.0
SILENCE_SECONDS = 600.0  # without a result; a new worker has to compile first


@cache
def build(game: str) -> str:
    """What the driver and every worker must agree on."""
    return f"simcore {VERSION} (code {source_hash([PACKAGE, get_game(game).folder.parent])})"


def run_task(game: str, drivers_build: str, task: bytes) -> tuple[bytes, int]:
    if build(game) != drivers_build:  # it joined after the driver's check
        raise InputError(_other_version("A worker", build(game), drivers_build))
    function, arguments = pickle.loads(task)
    result = pickle.dumps(function(*arguments))
    return pa.compress(result, "zstd", asbytes=True), len(result)


def unpacked(result: bytes, size: int) -> Any:
    return pickle.loads(pa.decompress(result, size, "zstd"))


class _Backend(DaskDistributedBackend):  # type: ignore[misc]
    def effective_n_jobs(self, n_jobs: int) -> int:
        """joblib would leave a cluster of one core idle, and play here."""
        return n_jobs

    def submit(self, func: Any, callback: Any = None) -> Any:
        """joblib would wait in vain for a task that dask has given up."""
        outcome = super().submit(func, callback)
        outcome.add_done_callback(lambda done: done.exception() and callback(done.exception()))
        return outcome


@dataclass(frozen=True)
class Cluster:
    client: Any
    address: str
    game: str
    cores: int

    def backend(self) -> dict[str, Any]:
        """The arguments of `joblib.Parallel`."""
        return {"backend": _Backend(client=self.client), "timeout": SILENCE_SECONDS}

    def _packed(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[str, str, bytes]:
        """As bytes, which joblib does not scatter: what is scattered dies with its worker."""
        if self.client.status != "running":
            raise ConnectionError("the scheduler is gone")
        return self.game, build(self.game), pickle.dumps((function, arguments))

    def remote(
        self, map_: Callable[..., Any], function: Callable[..., Any], tasks: Iterable[tuple[Any, ...]]
    ) -> Generator[Any, None, None]:
        try:
            with closing(map_(run_task, (self._packed(function, arguments) for arguments in tasks))) as results:
                yield from starmap(unpacked, results)
        except InputError:
            raise
        except (Exception, CancelledError) as error:
            raise RunError(f"The cluster at {self.address} stopped delivering games ({error!r}).") from error


def _other_version(worker: str, theirs: str, ours: str) -> str:
    return f"{worker} has {theirs}, but this machine has {ours}. Install the same version everywhere."


def _checked_cores(client: Any, address: str, game: str) -> int:
    try:
        client.wait_for_workers(1, timeout=WORKER_SECONDS)
    except TimeoutError:
        raise InputError(f"The scheduler at {address} has no workers. Start some: dask worker {address}") from None
    for worker, theirs in client.run(build, game, on_error="return").items():
        if isinstance(theirs, OSError):
            continue  # it has just died, which a run survives
        if theirs != build(game):
            found = theirs if isinstance(theirs, str) else f"no working simcore ({theirs!r})"
            raise InputError(_other_version(f"The worker {worker}", found, build(game)))
    return sum(client.nthreads().values())


@contextmanager
def _muted(*loggers: str) -> Iterator[None]:
    levels = {log: log.level for log in map(logging.getLogger, loggers)}
    for log in levels:
        log.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        for log, level in levels.items():
            log.setLevel(level)


@contextmanager
def connected(address: str, game: str) -> Iterator[Cluster]:
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        raise InputError(f"Cannot reach a dask scheduler at {address}: {error}") from error
    with _muted("distributed.client", "distributed.batched"):  # they log tracebacks when the scheduler is lost
        try:
            yield Cluster(client, address, game, _checked_cores(client, address, game))
        finally:
            with _muted("distributed"), suppress(Exception):  # it reports each task that is cancelled
                client.close(timeout=0.5)
