"""A stored run, for reading: its tables, which open even if its rules no longer do, and its games one by one."""

import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from simcore.arguments import whole_number
from simcore.errors import InputError, first_line, unknown
from simcore.positions.replay import Replay
from simcore.results.footer import Played
from simcore.runs.blocks import Block, blocks_of
from simcore.runs.description import read_description
from simcore.runs.engine import check_same_engine
from simcore.runs.errors import IncompleteRunError
from simcore.runs.notable import find_game
from simcore.runs.store import Store
from simcore.simulation.setup import Setup
from simcore.stats.rates import win_rates
from simcore.storage.files import user_path
from simcore.text import counted

if TYPE_CHECKING:
    import pandas as pd


class Run:
    """Games 0 to `game_count` − 1 of a run's folder. Get one from `simulate` or `open_run`."""

    def __init__(self, store: Store, game_count: int) -> None:
        self.store = store
        self.description = store.description
        self.path = store.folder
        self.game_count = game_count
        self.seed = store.description.seed
        self.players = store.description.players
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
    def setup(self) -> Setup:
        return self.store.setup

    @property
    def played(self) -> tuple[Played, ...]:
        return (Played(self.setup, self.game_count, self.seed),)

    def blocks(self) -> list[Block]:
        return blocks_of(self.store, self.game_count)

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
    def seats(self) -> pl.LazyFrame:
        return self.table("seats")

    @property
    def rounds(self) -> pl.LazyFrame:
        return self.table("rounds")

    @property
    def items(self) -> pl.LazyFrame:
        return self.table("items")

    @property
    def moves(self) -> pl.LazyFrame:
        return self.table("moves")

    def to_pandas(self, table: str = "seats") -> "pd.DataFrame":
        """A whole table, in memory."""
        return self.table(table).collect().to_pandas()

    def win_rates(
        self, by: str | Sequence[str] = "seat", *, table: str = "seats", where: pl.Expr | str | None = None
    ) -> pl.DataFrame:
        """Observed win rates with 95% confidence intervals, clustered by game. `where` is a polars expression, or SQL.

        `by` and `where` may use the columns of `table`, and those of `seats` that it lacks.
        """
        columns = [by] if isinstance(by, str) else list(by) if isinstance(by, Iterable) else [by]
        if not all(isinstance(column, str) for column in columns):
            raise InputError(f"by must be the name of a column, or a list of names, not {by!r}.")
        try:
            return win_rates(self.rows(table, where), columns, score="final_score", game_count=self.game_count)
        except pl.exceptions.PolarsError as error:
            asked = f"by {by}" + ("" if where is None else f" where {where}")
            raise InputError(f"Cannot give win rates {asked}: {first_line(error)}") from error

    def rows(self, table: str, where: pl.Expr | str | None) -> pl.LazyFrame:
        """The rows behind `win_rates`."""
        rows = self._with_results(table)
        if where is None:
            return rows
        if not isinstance(where, str | pl.Expr):
            raise InputError(f"where must be a polars expression or SQL, not {where!r}.")
        condition = pl.sql_expr(where) if isinstance(where, str) else where
        columns = [column for column in rows.collect_schema() if column != "final_score"]
        for column in condition.meta.root_names():
            if column not in columns:
                raise unknown(f"column of {table}", column, columns)
        return rows.filter(condition)

    def _with_results(self, table: str) -> pl.LazyFrame:
        seats = self.seats.with_columns(final_score="score")
        if table == "seats":
            return seats
        rows = self.table(table)
        own = rows.collect_schema().names()
        keys = ["game", "seat"] if "seat" in own else ["game"]
        return rows.join(seats.drop(set(own) - set(keys), strict=False), on=keys)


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
