"""Compiled code cannot see Ctrl-C, so the main thread never runs it for long."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import Any, TypeVar

Result = TypeVar("Result")


def in_background(function: Callable[..., Result], *args: Any) -> Future[Result]:
    """Unlike an executor's threads, this one does not keep the process from ending."""
    outcome: Future[Result] = Future()

    def call() -> None:
        try:
            outcome.set_result(function(*args))
        except BaseException as error:
            outcome.set_exception(error)

    Thread(target=call, daemon=True).start()
    return outcome


def interruptible(function: Callable[..., Result], *args: Any) -> Result:
    """Call a function on another thread and wait for it. After Ctrl-C it is left to end by itself."""
    outcome = in_background(function, *args)
    while not outcome.done():
        wait([outcome], timeout=0.1)  # on Windows, a wait without a limit is deaf to Ctrl-C
    return outcome.result()
