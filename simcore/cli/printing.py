"""Console output in which nothing is read as markup, and its twin for programs, `--json`."""

import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from contextvars import ContextVar
from math import isfinite
from typing import TYPE_CHECKING, Any, TextIO

from simcore.text import printable

if TYPE_CHECKING:
    import polars as pl

JSON_FORMAT = 1
_json_stream: ContextVar[TextIO] = ContextVar("json_stream")


def _write(text: str, stream: TextIO) -> None:
    try:
        print(text, file=stream, flush=True)
    except BrokenPipeError:  # `| head` has seen enough, but the work and its files must still be finished
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def say(text: object = "") -> None:
    _write(printable(text), sys.stdout)


def complain(text: object) -> None:
    _write(printable(text), sys.stderr)


def say_notes(*notes: str | None) -> None:
    for note in filter(None, notes):
        say(f"\nNote: {note}")


@contextmanager
def only_json() -> Iterator[None]:
    """Within it, all but `print_json` goes to stderr."""
    _json_stream.set(sys.stdout)
    with redirect_stdout(sys.stderr):
        yield


def _plain(value: Any) -> Any:
    if hasattr(value, "to_dicts"):
        value = value.to_dicts()
    if isinstance(value, Mapping):
        return {key: _plain(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    return None if isinstance(value, float) and not isfinite(value) else value


def print_json(document: Mapping[str, Any], notes: Iterable[str | None] = ()) -> None:
    """One object, in ASCII so that no console can spoil it. A frame becomes a list of rows."""
    said = list(filter(None, notes))
    say_notes(*said)
    whole = _plain({"format": JSON_FORMAT, **document, "notes": said})
    _write(json.dumps(whole, indent=1, default=os.fspath), _json_stream.get())


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]], left: int = 1) -> None:
    """The first `left` columns are aligned left, and the others right."""
    from rich import box
    from rich.cells import cell_len
    from rich.console import Console
    from rich.table import Table

    console, lines = Console(markup=False, emoji=False, highlight=False), [list(map(printable, row)) for row in rows]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for place, header in enumerate(map(printable, headers)):
        word = max(map(cell_len, " ".join([header, *(line[place] for line in lines)]).split()), default=0)
        table.add_column(header, justify="left" if place < left else "right", overflow="fold", min_width=word)
    for line in lines:
        table.add_row(*line)
    # A table that is too wide gives up padding first, then wraps between words; a name or number is never split.
    table.collapse_padding = (
        console.measure(table, options=console.options.update_width(10_000)).maximum > console.width
    )
    with console.capture() as drawn:
        console.print(table, crop=False)
    _write(drawn.get().removesuffix("\n"), sys.stdout)


def print_win_rates(rates: "pl.DataFrame", by: Sequence[str]) -> None:
    print_table(
        [*by, "games", "win rate", "95% interval", "mean score"],
        (
            [
                *("none" if row[column] is None else row[column] for column in by),
                f"{row['games']:,}",
                f"{row['win_rate']:.2%}",
                f"{row['low']:.2%} to {row['high']:.2%}",
                f"{row['mean_score']:.1f}",
            ]
            for row in rates.iter_rows(named=True)
        ),
        left=len(by),
    )
