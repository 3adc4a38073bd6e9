"""The command that made a run with simcore 0.1 still means that run, under the rules that it stored."""

import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from simcore.config.changes import changes, same_game
from simcore.config.first_edition import as_then, completed
from simcore.errors import InputError
from simcore.files import data_folder, user_path
from simcore.runs.description import Description, differences, read_description
from simcore.runs.request import default_name, describe_run, up_to_date
from simcore.runs.setup import Setup


class Request(NamedTuple):
    setup: Setup
    out: str | Path | None


class _OldRun(NamedTuple):
    setup: Setup
    folder: Path
    stored: Description


def _candidates(wanted: Description, out: str | Path | None) -> Iterator[tuple[Path, Description]]:
    """Without `out`, the folders that simcore named, the newest first, unless this version has one of its own."""
    if out is not None:
        folders = [user_path(out)]
    elif any(data_folder().glob(f"{default_name(wanted)}*")):
        return
    else:
        named = data_folder().glob(f"{wanted.game}-{'[0-9a-f]' * 12}*")
        folders = sorted(named, key=os.path.getmtime, reverse=True)
    for folder in folders:
        with suppress(InputError):  # whoever opens it will say what is wrong
            stored = read_description(folder)
            alike = (stored.game, stored.seed) == (wanted.game, wanted.seed)
            if stored.is_first_edition and alike and (out is not None or stored.tables == wanted.tables):
                yield folder, stored


def _old_run(request: Request, seed: int, tables: str | Iterable[str]) -> _OldRun | None:
    setup, game = request.setup, request.setup.game
    wanted = describe_run(setup, 1, seed, tables)
    for folder, stored in _candidates(wanted, request.out):
        with suppress(ValueError, TypeError, KeyError):  # a damaged run is nobody's
            rules = completed(game.schema, game.folder, stored.rules)
            if (meant := as_then(setup.rules, game.folder, stored.rules)) and same_game(rules, meant):
                old = replace(setup, rules=rules)
                same_caveat = bool(stored.caveat) == bool(wanted.caveat)
                if same_caveat and not differences(up_to_date(stored), describe_run(old, 1, seed, tables)):
                    return _OldRun(old, folder, stored)
    return None


def resuming_old_runs(requests: Sequence[Request], seed: int, tables: str | Iterable[str]) -> list[Request]:
    """The runs of one command, with the rules and folders that simcore 0.1 gave them if it began them.

    Either all go back to the old rules or none does, so that no comparison mixes the two. A run that is not there
    follows the others only if the user named its folder: otherwise the others may be those of another command.
    """
    try:
        found = [_old_run(request, seed, tables) for request in requests]
    except OSError:  # opening the run will name the cause
        return list(requests)
    begun = next(filter(None, found), None)
    if begun is None:
        return list(requests)
    resumed = []
    for old, (setup, out) in zip(found, requests, strict=True):
        if old:
            resumed.append(Request(old.setup, old.folder))
        elif out is not None and (meant := as_then(setup.rules, setup.game.folder, begun.stored.rules)):
            resumed.append(Request(replace(setup, rules=meant), out))
        else:
            return list(requests)
    if differing := changes(requests[0].setup.rules, resumed[0].setup.rules, was="now"):
        warnings.warn(
            f"{begun.folder} was begun by simcore 0.1, and goes on under the old rules that it stored: "
            f"{'; '.join(differing)}. For today's rules, give --out a new folder.",
            stacklevel=3,
        )
    return resumed
