"""The command line: argument parsing and printing. Commands import numba and polars only when they run."""

import os
import sys
import warnings
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from typing import Annotated, Any

import typer

from simcore import __version__
from simcore.errors import InputError
from simcore.runs.errors import RunError, Stopped
from simcore.text import printable

COMMANDS = ("run", "replay", "chart", "rules", "bots", "tune", "ladder", "compare", "sweep", "balance", "report")
FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)


def _complain(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def _show_warning(message: Warning | str, *_: Any, **__: Any) -> None:
    _complain(f"Warning: {message}")


def _without_tracebacks(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def guarded(*args: Any, **kwargs: Any) -> None:
        try:
            with warnings.catch_warnings():
                warnings.showwarning = _show_warning
                command(*args, **kwargs)
        except BrokenPipeError:
            raise  # typer ends quietly, as `| head` expects
        except (FileExistsError, NotADirectoryError) as error:  # from making the folder for an output
            _complain(f"Error: Cannot use {error.filename} as a folder: a file is in the way. Choose another path.")
            raise typer.Exit(BAD_INPUT) from None
        except (InputError, RunError, OSError) as error:
            _complain(f"Error: {error}")
            raise typer.Exit(BAD_INPUT if isinstance(error, InputError) else FAILED) from None
        except KeyboardInterrupt as stop:
            _complain(str(stop) if isinstance(stop, Stopped) else "Stopped. Run the same command again to go on.")
            raise typer.Exit(INTERRUPTED) from None

    return guarded


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"simcore {__version__}")
        raise typer.Exit


@app.callback()
def _simcore(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version and exit.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    """A balance laboratory for board games: bots play, and you get win rates with intervals."""


for _name in COMMANDS:
    app.command(_name)(_without_tracebacks(import_module(f"{__name__}.{_name}").command))


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")  # not every console has a minus sign
    try:
        app(prog_name="simcore")
    except SystemExit as end:
        if end.code == INTERRUPTED:
            # Threads may still be in compiled code, under which the interpreter cannot safely shut down.
            sys.stdout.flush()
            os._exit(INTERRUPTED)
        raise
