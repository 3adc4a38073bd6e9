"""A stored run, for reading. Its tables open without the engine."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import polars as pl

from simcore.errors import InputError, first_line, unknown
from simcore.runs.errors import EngineChangedError
from simcore.runs.store import Store
from simcore.stats.rates import win_rates
from simcore.text import counted

if TYPE_CHECKING:
    import pandas as pd

    from simcore.runs.setup import Setup

ON_REQUEST = ("games", "rounds", "items", "moves")


class StoredRun:
    """Games 0 to `game_count` − 1 of a run's folder."""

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

    @cached_property
    def setup(self) -> "Setup":
        from simcore.runs.networks import stored_weights
        from simcore.runs.setup import restore_setup

        networks = [stored_weights(self.path, self.description.game, digest) for digest in self.description.networks]
        try:
            return restore_setup(self.description.setup, networks)
        except (ValueError, TypeError, KeyError) as error:
            raise EngineChangedError(
                f"This version cannot read the rules or bots of {self.path}, which simcore "
                f"{self.description.simcore_version} played. Its tables still open."
            ) from error

    def table(self, name: str) -> pl.LazyFrame:
        return self.scan(name, range(self.game_count))

    def scan(self, name: str, games: range) -> pl.LazyFrame:
        """Only the shards of these games are opened: a filter on the whole table would read every shard's footer."""
        if name not in self.tables:
            if name in ON_REQUEST:
                wanted = ",".join([*self.tables, name])
                raise InputError(f"{self.path} has no {name} table. Play it into a new folder with --tables {wanted}.")
            raise unknown("table", name, self.tables)
        return self.store.scan(name, games)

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
        """Observed win rates with 95% limits, clustered by game. `where` is a polars expression, or SQL.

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
