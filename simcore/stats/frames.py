"""Checks on the frames that users hand in."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import polars as pl

from simcore.errors import InputError, first_line, unknown
from simcore.forks import refuse_stuck_fork

Columns = str | Sequence[str]


def column_list(columns: Columns) -> list[str]:
    return [columns] if isinstance(columns, str) else list(dict.fromkeys(columns))


def group_keys(by: Sequence[str], results: Iterable[str]) -> dict[str, str]:
    """The groups by names of our own, which no step of the sums can clash with."""
    if clash := set(by) & {"games", "low", "high", *results}:
        raise InputError(f"Cannot group by {clash.pop()!r}, which is a column of the result. Rename it first.")
    return {f"group_{place}": column for place, column in enumerate(by)}


@contextmanager
def as_input_error(failure: str) -> Iterator[None]:
    """Around the use of a user's expression, whose mistakes polars finds only then."""
    try:
        yield
    except pl.exceptions.PolarsError as error:
        raise InputError(f"{failure}: {first_line(error)}") from None


def lazy_frame(frame: Any, *columns: str | None) -> pl.LazyFrame:
    """From a polars or pandas frame, which must have these columns."""
    refuse_stuck_fork()
    if not isinstance(frame, pl.DataFrame | pl.LazyFrame):
        if not hasattr(frame, "to_dict") or not hasattr(frame, "columns"):
            raise InputError(
                f"Give a polars or pandas frame, such as run.seats or result.table, not a {type(frame).__name__}."
            )
        frame = pl.from_pandas(frame)
    rows: pl.LazyFrame = frame.lazy()
    known = rows.collect_schema().names()
    for column in columns:
        if column is not None and column not in known:
            raise unknown("column", str(column), known)
    return rows


def require_numbers(rows: pl.LazyFrame, *columns: str) -> None:
    schema = rows.collect_schema()
    for column in columns:
        if not (schema[column].is_numeric() or schema[column] in (pl.Boolean, pl.Null)):
            raise InputError(f"The column {column!r} must hold numbers, not {schema[column]}.")
