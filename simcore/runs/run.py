"""A stored run, for reading: its tables, which open even if its rules no longer do, and its games one by one."""

import warnings
from collections.abc import Callable, Iterator
from pathlib import Path

import polars as pl

from simcore.arguments import whole_number
from simcore.errors import InputError
from simcore.positions.replay import Replay
from simcore.results.footer import Played
from simcore.runs.blocks import Block, blocks_of, find_game
from simcore.runs.description import read_description
from simcore.runs.engine import check_same_engine
from simcore.runs.games import Games, Tables
from simcore.runs.store import Store
from simcore.simulation.setup import Setup
from simcore.stats.streaming import reads_by_game
from simcore.storage.files import user_path
from simcore.text import counted


class Run(Games):
    """Games 0 to `game_count` − 1 of a run's folder. Get one from `simulate` or `open_run`."""

    def __init__(self, store: Store, game_count: int) -> None:
        self.store = store
        self.description = store.description
        self.path = store.folder
        self.game_count = game_count
        self.seed = store.description.seed
        self.caveat = store.description.caveat
        self.tables = tuple(store.description.tables)

    def __repr__(self) -> str:
        return f"<Run: {self.headline}, in {self.path}>"

    @property
    def headline(self) -> str:
        names = [str(bot["name"]) for bot in self.description.bots]
        bots = f"{names[0]} bots" if len(set(names)) == 1 else f"bots {', '.join(names)}"
        games = counted(self.game_count, "game")
        start = ", from a position" if "start" in self.description.setup else ""
        return f"{self.description.title}, {games}, {self.players} players, {bots}, seed {self.seed}{start}"

    @property
    def players(self) -> int:
        return self.description.players

    @property
    def setup(self) -> Setup:
        return self.store.setup

    @property
    def played(self) -> tuple[Played, ...]:
        return (Played(self.setup, self.game_count, self.seed),)

    def blocks(self) -> list[Block]:
        return blocks_of(self.store, self.game_count)

    def in_blocks(self, rows: Callable[[Tables], pl.LazyFrame]) -> Iterator[pl.DataFrame]:
        """A run knows which shards hold a block, and opens no others."""
        if not reads_by_game(rows(self.table)):
            return super().in_blocks(rows)
        return (rows(block.table).collect() for block in self.blocks())

    def find_game(self, which: str) -> int:
        """The number of the "typical" game, the "closest", or the biggest "comeback"."""
        return find_game(self.blocks(), which)

    def replay(self, game: int | str) -> Replay:
        """One game, by its number or as `find_game` names it. Print it for the moves; `.draw()` gives a figure."""
        number = self.find_game(game) if isinstance(game, str) else game
        number = whole_number("The number of the game", number, 0, self.game_count - 1)
        check_same_engine(self.store, self.game_count, number)
        return Replay(self.setup, self.seed, number)

    def table(self, name: str) -> pl.LazyFrame:
        return self.store.scan(name, range(self.game_count))

    @property
    def games(self) -> pl.LazyFrame:
        return self.table("games")

    @property
    def rounds(self) -> pl.LazyFrame:
        return self.table("rounds")

    @property
    def items(self) -> pl.LazyFrame:
        return self.table("items")

    @property
    def moves(self) -> pl.LazyFrame:
        return self.table("moves")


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
    raise InputError(f"{problem} Run the command that made it again to {cure} it.")
