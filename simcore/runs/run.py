"""The public face of a stored run: its tables, and its games one by one."""

import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from simcore.files import user_path
from simcore.runs.description import read_description
from simcore.runs.errors import IncompleteRunError
from simcore.runs.notable import find_game
from simcore.runs.store import Store
from simcore.runs.stored import StoredRun

if TYPE_CHECKING:
    from simcore.runs.replay import Replay


class Run(StoredRun):
    """Get one from `simulate` or `open_run`."""

    def find_game(self, which: str) -> int:
        """The number of the "typical" game, the "closest", or the biggest "comeback"."""
        return find_game(self, which)

    def replay(self, game: int | str) -> "Replay":
        """One game, by its number or as `find_game` names it. Print it for the moves; `.draw()` gives a figure."""
        from simcore.runs.replay import replay

        return replay(self, game)


def open_run(path: str | Path, *, partial: bool = False) -> Run:
    """Open a stored run, after checking every file.

    An unfinished or damaged run is refused. With `partial=True` you get its games up to the first gap, and a warning.
    """
    folder = user_path(path)
    store = Store(folder, read_description(folder))
    games, precision = store.description.games, store.description.seeking_precision
    store.verify(games)
    intact = store.intact(games)
    if intact == games and precision is None:
        return Run(store, games)
    if faults := list(store.faults.values()):
        more = f", and {len(faults) - 3} more shards" if len(faults) > 3 else ""
        problem, cure = f"In {folder}, {', '.join(faults[:3])}{more}.", "repair"
    else:
        held = games - sum(map(len, store.gaps(games)))
        goal = f" of {games:,} games" if precision is None else f" games, and has yet to reach precision {precision}"
        problem, cure = f"{folder} is unfinished: it holds {held:,}{goal}.", "finish"
    if partial and intact:
        warnings.warn(f"{problem} Only its first {intact:,} games are shown.", stacklevel=2)
        return Run(store, intact)
    raise IncompleteRunError(f"{problem} Run the command that made it again to {cure} it.")
