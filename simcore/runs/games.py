"""Finished games as tables, whoever played them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

import polars as pl

from simcore.errors import InputError, first_line, unknown
from simcore.results.footer import Played, footer
from simcore.stats.rates import rate_cases, rates_of_cases
from simcore.stats.streaming import in_blocks

if TYPE_CHECKING:
    import pandas as pd

Tables = Callable[[str], pl.LazyFrame]  # by name


class Games(ABC):
    game_count: int
    caveat: str | None

    @property
    @abstractmethod
    def players(self) -> int: ...

    @property
    @abstractmethod
    def played(self) -> Sequence[Played]: ...

    @abstractmethod
    def table(self, name: str) -> pl.LazyFrame: ...

    @property
    def footer(self) -> str:
        return footer(self)

    @property
    def seats(self) -> pl.LazyFrame:
        return self.table("seats")

    def in_blocks(self, rows: Callable[[Tables], pl.LazyFrame]) -> Iterator[pl.DataFrame]:
        """What `rows` makes of the tables, some whole games at a time."""
        return in_blocks(rows(self.table))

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
        columns = list(dict.fromkeys(columns))
        row_per_seat = table == "seats" or (table == "rounds" and "round" in columns)  # in a game and group
        try:
            cases = self.in_blocks(lambda tables: rate_cases(picked_rows(tables, table, where), columns, "final_score"))
            return rates_of_cases(cases, columns, repeats=not row_per_seat)
        except pl.exceptions.PolarsError as error:
            asked = f"by {by}" + ("" if where is None else f" where {where}")
            raise InputError(f"Cannot give win rates {asked}: {first_line(error)}") from error


def picked_rows(tables: Tables, table: str, where: pl.Expr | str | None) -> pl.LazyFrame:
    """The rows behind `win_rates`."""
    rows = _with_results(tables, table)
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


def _with_results(tables: Tables, table: str) -> pl.LazyFrame:
    seats = tables("seats").with_columns(final_score="score")
    if table == "seats":
        return seats
    rows = tables(table)
    own = rows.collect_schema().names()
    keys = ["game", "seat"] if "seat" in own else ["game"]
    return rows.join(seats.drop(set(own) - set(keys), strict=False), on=keys, maintain_order="left")
