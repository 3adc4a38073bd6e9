"""The command line: argument parsing and printing. Commands import numba and polars only when they run."""

import gc
import os
import re
import sys
import warnings
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from functools import partial, wraps
from typing import Annotated, Any

import typer

from simcore.cli import experiments, positions, runs, setting_up
from simcore.cli.printing import complain, only_json
from simcore.errors import InputError, RunError, Stopped
from simcore.version import VERSION

PLAYING = (runs.run, runs.replay, positions.play, positions.advise, positions.review, runs.chart)
SETTING_UP = (setting_up.rules, setting_up.bots, setting_up.tune, setting_up.train)
EXPERIMENTS = (experiments.ladder, experiments.compare, experiments.worth, experiments.sweep, experiments.balance)
COMMANDS = (*PLAYING, *SETTING_UP, *EXPERIMENTS, experiments.report)  # in the order of the help
FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)


def _show_warning(said: set[str], message: Warning | str, *_: Any, **__: Any) -> None:
    if str(message) not in said:  # a file may be read twice, and a chart is drawn twice
        said.add(str(message))
        complain(f"Warning: {message}")


def _check_encoding(arguments: Iterable[object]) -> None:
    for argument in arguments:
        for text in map(str, argument if isinstance(argument, list | tuple) else [argument]):
            if re.search("[\ud800-\udfff]", text):  # how Python holds bytes that it could not decode
                raise InputError(f"The argument {os.fsencode(text)!r} is not UTF-8 text. Retype or rename it.")


def _without_tracebacks(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def guarded(**kwargs: Any) -> None:
        try:
            with warnings.catch_warnings(), only_json() if kwargs.get("as_json") else nullcontext():
                warnings.showwarning = partial(_show_warning, set())
                _check_encoding(kwargs.values())
                command(**kwargs)
        except (InputError, RunError) as error:
            complain(f"Error: {error}")
            raise typer.Exit(BAD_INPUT if isinstance(error, InputError) else FAILED) from None
        except OSError as error:
            complain(f"Error: Cannot use {error.filename or 'the output'}: {error.strerror or error}.")
            raise typer.Exit(FAILED) from None
        except KeyboardInterrupt as stop:
            complain(str(stop) if isinstance(stop, Stopped) else "Stopped. Run the same command again to go on.")
            raise typer.Exit(INTERRUPTED) from None

    return guarded


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"simcore {VERSION}")
        raise typer.Exit


@app.callback()
def _simcore(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version and exit.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    """A balance laboratory for board games: bots play, and you get win rates with intervals."""


for _command in COMMANDS:
    app.command()(_without_tracebacks(_command))


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")  # not every console has every script
    gc.set_threshold(50_000)  # imports make many objects and little garbage
    try:
        app(prog_name="simcore")
    except SystemExit as end:
        if end.code == INTERRUPTED:
            # Threads may still be in compiled code, under which the interpreter cannot safely shut down.
            sys.stdout.flush()
            os._exit(INTERRUPTED)
        raise
