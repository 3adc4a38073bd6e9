"""Compiled code cannot see Ctrl-C, so the main thread never runs it for long."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from math import inf
from queue import SimpleQueue
from threading import Thread
from time import monotonic
from typing import Any, Self, TypeVar

from simcore.runs.forks import refuse_stuck_fork

Result = TypeVar("Result")


class Threads:
    """Unlike an executor's, these threads do not keep the process from ending: a task may take minutes."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._tasks: SimpleQueue[Any] = SimpleQueue()

    def __enter__(self) -> Self:
        for _ in range(self.count):
            Thread(target=self._work, daemon=True).start()
        return self

    def __exit__(self, *error: object) -> None:
        for _ in range(self.count):
            self._tasks.put(None)

    def submit(self, function: Callable[..., Result], *arguments: Any) -> Future[Result]:
        outcome: Future[Result] = Future()
        self._tasks.put((outcome, function, arguments))
        return outcome

    def _work(self) -> None:
        for outcome, function, arguments in iter(self._tasks.get, None):
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result(function(*arguments))
                except BaseException as error:
                    outcome.set_exception(error)


def in_background(function: Callable[..., Result], *arguments: Any) -> Future[Result]:
    with Threads(1) as thread:
        return thread.submit(function, *arguments)


def result_of(outcome: Future[Result], seconds: float = inf) -> Result:
    """Raises TimeoutError after so many seconds."""
    deadline = monotonic() + seconds
    while not outcome.done() and monotonic() < deadline:
        wait([outcome], timeout=0.1)  # on Windows, a wait without a limit is deaf to Ctrl-C
    return outcome.result(timeout=0)


def interruptible(function: Callable[..., Result], *arguments: Any) -> Result:
    """Call a function on another thread and wait for it. After Ctrl-C it is left to end by itself."""
    refuse_stuck_fork()
    return result_of(in_background(function, *arguments))
