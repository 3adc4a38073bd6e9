"""Chunks on a dask cluster. Workers get bytes and integers and send their tables back, so they need no disk."""

import json
import logging
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from io import BytesIO
from time import perf_counter
from typing import Any

import polars as pl
from joblib import Parallel, ParallelBackendBase, delayed

from simcore import __version__
from simcore.errors import InputError
from simcore.games import get_game
from simcore.runs.chunks import Workers
from simcore.runs.engine import source_stamp
from simcore.runs.errors import RunError
from simcore.runs.setup import Setup, restore_setup
from simcore.runs.store import Tables
from simcore.runs.tables import play_tables
from simcore.runs.threads import in_background

CONNECT_SECONDS = 10.0
WORKER_SECONDS = 30.0
SILENCE_SECONDS = 600.0  # without a result; a new worker has to compile first


class _ClusterBackend(ParallelBackendBase):  # type: ignore[misc]
    """joblib's own dask backend plays on the driver when the cluster has one core, and misses a task that is lost."""

    supports_retrieve_callback = True

    def __init__(self, client: Any) -> None:
        super().__init__(nesting_level=0)
        self.client = client

    def effective_n_jobs(self, n_jobs: int) -> int:
        return max(2, n_jobs)

    def submit(self, func: Any, callback: Any = None) -> Any:
        # Fetching a result blocks if its worker has just died. Under joblib's lock, that would block the timeout too.
        future = in_background(self.client.submit(func, pure=False).result)
        future.add_done_callback(callback)
        return future

    def retrieve_result_callback(self, future: Any) -> Any:
        return future.result()


def build(game: str) -> str:
    """What the driver and every worker must agree on."""
    return f"simcore {__version__} (code {source_stamp(get_game(game).folder)})"


def make_order(setup: Setup, tables: Sequence[str]) -> bytes:
    return json.dumps({"build": build(setup.game.name), "setup": setup.describe(), "tables": list(tables)}).encode()


@lru_cache(maxsize=8)
def _read_order(order: bytes) -> tuple[Setup, list[str]]:
    values = json.loads(order)
    if (own := build(values["setup"]["game"])) != values["build"]:  # it joined after the driver's check
        raise InputError(_other_version("A worker", own, values["build"]))
    setup = restore_setup(values["setup"])
    play_tables(setup, 0, 0, 0, ())  # compiles, which must not count towards the pace
    return setup, values["tables"]


def play_order(order: bytes, seed: int, first_game: int, count: int) -> tuple[float, dict[str, bytes]]:
    setup, tables = _read_order(order)
    start, packed = perf_counter(), {}
    for name, frame in play_tables(setup, seed, first_game, count, tables).items():
        buffer = BytesIO()
        frame.write_ipc(buffer, compression="zstd")
        packed[name] = buffer.getvalue()
    return perf_counter() - start, packed


def unpack(packed: dict[str, bytes]) -> Tables:
    return {name: pl.read_ipc(content) for name, content in packed.items()}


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
def cluster_workers(
    address: str, setup: Setup, seed: int, tables: Sequence[str], jobs: int | None
) -> Iterator[Workers]:
    order = make_order(setup, tables)
    client = _connect(address)

    def run(tasks: Iterator[Any]) -> Generator[Any, None, None]:
        try:
            backend = _ClusterBackend(client)
            yield from Parallel(cores, backend=backend, return_as="generator", timeout=SILENCE_SECONDS)(tasks)
        except InputError:
            raise
        except Exception as error:
            raise RunError(f"The cluster at {address} stopped delivering games ({error!r}).") from error

    with _muted("distributed.client", "distributed.batched"):  # they log tracebacks when the scheduler is lost
        try:
            available = _checked_cores(client, address, setup.game.name)
            cores = jobs or available
            yield Workers(cores, 1.0, lambda span: delayed(play_order)(order, seed, span.start, len(span)), unpack, run)
        finally:
            with _muted("distributed"), suppress(Exception):  # it reports each task that is cancelled
                client.close(timeout=0.5)
