"""Checks on the frames that users hand in."""

from typing import Any

import polars as pl

from simcore.errors import InputError, unknown
from simcore.forks import refuse_stuck_fork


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
