"""How far a run has come: a bar on a terminal, and a line now and then in a log or a notebook."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from simcore.text import printable

LOG_SECONDS = 15.0

Report = Callable[[int, int], None]  # (games there, games wanted)


@contextmanager
def reporting(progress: bool | Callable[[int], object], label: str) -> Iterator[Report]:
    console, label = Console(stderr=True, force_jupyter=False), printable(label)
    if callable(progress):

        def call(done: int, _: int) -> None:
            progress(done)

        yield call
    elif not progress:
        yield lambda done, total: None
    elif console.is_terminal:
        with _bar(console, label) as report:
            yield report
    else:
        yield _log(label)


@contextmanager
def _bar(console: Console, label: str) -> Iterator[Report]:
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TextColumn("{task.completed:,} of {task.total:,} games"),
        TimeRemainingColumn(),
    )
    with Progress(*columns, console=console, transient=True, refresh_per_second=4) as bar:

        def report(done: int, total: int) -> None:
            if not bar.task_ids:  # games that were there before must not count towards the speed
                bar.add_task(label, completed=done, total=total)
            bar.update(bar.task_ids[0], completed=done, total=total)

        yield report


def _log(label: str) -> Report:
    last: float | None = None

    def report(done: int, total: int) -> None:
        nonlocal last
        if last is None:
            last = monotonic()
        elif monotonic() - last >= LOG_SECONDS:
            last = monotonic()
            print(f"{label}: {done:,} of {total:,} games", file=sys.stderr, flush=True)

    return report
