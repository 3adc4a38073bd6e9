"""Keeping the names that users chose as text, in spreadsheets and terminals."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import polars as pl

# A spreadsheet would run such a cell as a formula. Leading apostrophes count, so that the guard can be undone.
_FORMULA = re.compile(r"'*(\s*[=+\-@]|[\t\r])")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def guard_cell(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would take for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguard_cell(text: str) -> str:
    """Undo `guard_cell`."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def printable(text: object) -> str:
    """Spell out control characters, which a terminal would obey."""
    return _CONTROL.sub(lambda found: f"\\x{ord(found[0]):02x}", str(text))


def csv_text(frame: "pl.DataFrame") -> str:
    """Numbers stay numbers and text stays text, in the header too. A list becomes one cell."""
    import polars as pl

    columns = []
    for column in frame:
        if isinstance(column.dtype, pl.List):
            column = column.cast(pl.List(pl.String)).list.join(" ")
        if column.dtype in (pl.String, pl.Categorical, pl.Enum):
            column = column.cast(pl.String).str.replace(f"^({_FORMULA.pattern})", "'${1}")
        columns.append(column.alias(guard_cell(column.name)))
    return pl.DataFrame(columns).write_csv()


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def as_sentence(text: str) -> str:
    return text + "." * (text[-1:] not in ".?!")


def in_words(key: str) -> str:
    """An id or a column's name as a label: `start_bonus` is "Start bonus"."""
    words = key.replace("_", " ")
    return words[:1].upper() + words[1:]
