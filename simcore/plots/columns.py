"""Reading a plot's columns from a frame."""

from typing import Any

import polars as pl

from simcore.errors import InputError
from simcore.stats.frames import lazy_frame, require_numbers
from simcore.text import in_words, printable

MOST_ESTIMATES = 2_000
LONGEST_NAME = 44


def estimates(frame: Any, value: str, percent: bool, **keys: str | None) -> pl.DataFrame:
    """`value`, `low` and `high` as they are to be drawn, and each key's column under the key's name.

    The interval is `<value>_low` and `<value>_high`, or else `low` and `high`; a frame need not have one.
    """
    rows = lazy_frame(frame, value, *keys.values())
    known = rows.collect_schema().names()
    ends = {end: name for end in ("low", "high") for name in (end, f"{value}_{end}") if name in known}
    require_numbers(rows, value, *ends.values())
    numbers = {
        "value": pl.col(value),
        **{end: pl.col(ends[end]) if end in ends else None for end in ("low", "high")},
    }
    found = rows.select(
        **{key: pl.col(column) if column else pl.lit(None) for key, column in keys.items()},
        **{name: pl.coalesce(number).cast(pl.Float64).fill_nan(None) for name, number in numbers.items()},
    )
    table = found.head(MOST_ESTIMATES + 1).with_columns(pl.col(*numbers) * (100 if percent else 1)).collect()
    places = [key for key in keys if key != "note"]
    if table.height > MOST_ESTIMATES or table.select(places).is_duplicated().any():
        named = " and ".join(str(keys[key]) for key in places if keys[key])
        raise InputError(
            f"A plot takes one row for each {named}, and at most {MOST_ESTIMATES:,} rows. "
            "Filter the frame, name the column that tells its rows apart, or sum it up with simcore.analysis.mean."
        )
    return table


def name_of(column: str | None, value: Any) -> str:
    """A bare number says too little, so seat 1 is "Seat 1"."""
    text = printable(
        value if isinstance(value, str) else f"{in_words(column or '')} {'none' if value is None else value}"
    )
    return text if len(text) <= LONGEST_NAME else f"{text[: LONGEST_NAME // 2]}…{text[-LONGEST_NAME // 2 :]}"


def axis_label(given: str | None, column: str, percent: bool) -> str:
    return in_words(column) + " (%)" * percent if given is None else given
