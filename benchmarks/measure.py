"""What the benchmarks share: clocks, child processes and Markdown."""

import os
import platform
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from time import perf_counter
from typing import Any

SEED = 20
GAMES = 2_500  # for a win rate: ±2 percentage points at worst


@dataclass(frozen=True)
class Finished:
    seconds: float
    peak_megabytes: float
    output: str


def timed(function: Callable[..., object], *args: object, **kwargs: object) -> float:
    start = perf_counter()
    function(*args, **kwargs)
    return perf_counter() - start


def python(*args: object, **environment: object) -> Finished:
    """Run Python in a process of its own, from start to exit."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = perf_counter()
        variables = os.environ | {name: str(value) for name, value in environment.items()}
        child = subprocess.Popen([sys.executable, *map(str, args)], env=variables, stdout=output, stderr=errors)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = perf_counter() - start
        output.seek(0)
        errors.seek(0)
        if status:
            raise SystemExit(f"{child.args} failed:\n{errors.read()}")
        return Finished(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6, output.read())


def note(text: str) -> None:
    """Progress goes to stderr, so that stdout is the Markdown alone."""
    print(f"{text} ...", file=sys.stderr, flush=True)


def print_markdown(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    for row in (headers, ["---", *["---:"] * (len(headers) - 1)], *rows):
        print(f"| {' | '.join(row)} |")
    print(flush=True)


def machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", cpuinfo.read_text()) if cpuinfo.exists() else None
    libraries = ", ".join(f"{name} {version(name)}" for name in ("numba", "polars", "open_spiel"))
    return (
        f"Measured on {model[1] if model else platform.machine()}, {os.cpu_count()} cores, {platform.system()}, "
        f"Python {platform.python_version()}, {libraries}.\n"
    )


def rate(wins_by_game: Any) -> str:
    """Of a polars Series, with its margin of error in percentage points."""
    return f"{wins_by_game.mean():.1%} ±{196 * wins_by_game.std() / len(wins_by_game) ** 0.5:.1f}"
