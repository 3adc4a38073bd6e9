"""Tasks on a dask cluster. Workers get bytes and send bytes back, so they need no disk."""

import logging
import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

import pyarrow as pa

from simcore.errors import InputError
from simcore.games import get_game
from simcore.kernel.cache import PACKAGE, source_hash
from simcore.runs.errors import RunError
from simcore.runs.threads import in_background, result_of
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


@dataclass(frozen=True)
class Cluster:
    client: Any
    address: str
    game: str
    cores: int

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]:
        task = pickle.dumps((function, arguments))
        # Even handing a task over can block or fail, once the scheduler is lost.
        return in_background(
            lambda: self.client.submit(run_task, self.game, build(self.game), task, pure=False).result()
        )

    def collect(self, outcome: Future[Any]) -> Any:
        try:
            return unpacked(*result_of(outcome, SILENCE_SECONDS))
        except InputError:
            raise
        except Exception as error:
            raise RunError(f"The cluster at {self.address} stopped delivering games ({error!r}).") from error


def _other_version(worker: str, theirs: str, ours: str) -> str:
    return f"{worker} has {theirs}, but this machine has {ours}. Install the same version everywhere."


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs dask. Install simcore with its `cluster` extra.") from None
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        raise InputError(f"Cannot reach a dask scheduler at {address}: {error}") from error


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
    client = _connect(address)
    with _muted("distributed.client", "distributed.batched"):  # they log tracebacks when the scheduler is lost
        try:
            yield Cluster(client, address, game, _checked_cores(client, address, game))
        finally:
            with _muted("distributed"), suppress(Exception):  # it reports each task that is cancelled
                client.close(timeout=0.5)
