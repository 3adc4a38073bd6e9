"""Console output in which nothing is read as markup, and its twin for programs, `--json`."""

import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from contextvars import ContextVar
from math import isfinite
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from simcore.text import printable

if TYPE_CHECKING:
    from simcore.results.result import Result
    from simcore.results.tables import Table
    from simcore.simulation.setup import Setup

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


def print_json(document: Mapping[str, Any], caveat: str | None = None, notes: Iterable[str] = ()) -> None:
    """One object, in ASCII so that no console can spoil it. A frame becomes a list of rows."""
    said = list(filter(None, [*notes, caveat]))
    say("\n".join(said))
    whole = _plain({"format": JSON_FORMAT, **document, "caveat": caveat, "notes": said})
    _write(json.dumps(whole, indent=1, default=os.fspath), _json_stream.get())


def show(result: "Result", as_json: bool, seed: int | None = None) -> None:
    """As text or as JSON, and then the files that it wrote."""
    if as_json:
        first = result.played[0] if result.played else None
        heading = first.setup.about(first.seed if seed is None else seed) if first else {}
        if first and first.people:
            heading = {"game": heading["game"]}
        shared = {"summary": result.summary, "footer": result.footer, "files": result.files}
        print_json({**heading, **result.fields(), **shared}, result.caveat, result.notes)
    else:
        say(result)
    say_written(result.files)


def say_changes(setup: "Setup", whose: str = "The rules") -> None:
    if setup.rule_changes:
        say("\n  ".join([f"{whose} differ from the default:", *setup.rule_changes]))


def announce_rules(given: Mapping[str, Any], whose: str = "The rules") -> None:
    """Before any game is played, so that an edit that was not taken up is seen at once."""
    from simcore.positions.start import setup_from

    rules, overrides = given["rules"], given["overrides"]
    start = given["start"] if isinstance(given.get("start"), Path) else None  # for `tune` and `train` it is a bot
    if (edited := rules is not None or overrides) or start:
        setup = setup_from(start, given["game"], players=None, bots="random", rules=rules, overrides=overrides)
        say_changes(setup, whose)
        if edited and not setup.rule_changes:
            say(f"{whose} change nothing in play: every value is the default.")


def say_written(files: Sequence[Path]) -> None:
    if files:
        say(f"\nWrote {', '.join(map(str, files))}")


def say_tables(*sections: "str | Table | None") -> None:
    from simcore.results.result import as_text, paragraphs

    say(as_text(paragraphs(sections)))
