"""How far the work has come: a bar on a terminal, and a line now and then in a log or a notebook."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from time import monotonic

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from simcore.text import printable

LOG_SECONDS = 15.0

Report = Callable[..., None]  # (games there, games wanted, and perhaps what is being played)


@contextmanager
def progress_bar(progress: bool | Callable[[int], object], label: str) -> Iterator[Report]:
    # Not rich's own test for a terminal: it obeys FORCE_COLOR, which Jupyter sets.
    is_bar, last_line = bool(progress) and not callable(progress) and sys.stderr.isatty(), monotonic()
    columns = BarColumn(20), TimeRemainingColumn(), TextColumn("{task.description}", markup=False)
    console = Console(stderr=True, force_jupyter=False, force_terminal=is_bar)
    bar = Progress(*columns, console=console, transient=True, refresh_per_second=4)

    def report(done: int, total: int, playing: str = "") -> None:
        nonlocal last_line
        text = printable(f"{label}: {done:,} of {total:,} games{playing and ', '}{playing}")
        if callable(progress):
            progress(done)
        elif is_bar:
            if not bar.task_ids:  # games that were there before must not count towards the speed
                bar.add_task(text, completed=done, total=total)
            bar.update(bar.task_ids[0], description=text, completed=done, total=total)
        elif progress and monotonic() - last_line >= LOG_SECONDS:
            last_line = monotonic()
            print(text, file=sys.stderr, flush=True)

    with bar if is_bar else nullcontext():
        yield report
