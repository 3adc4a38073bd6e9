"""Console output in which nothing is read as markup."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from simcore.text import printable

if TYPE_CHECKING:
    import polars as pl


def say(text: object = "") -> None:
    print(printable(text), flush=True)


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]], left: int = 1) -> None:
    """The first `left` columns are aligned left, and the others right."""
    from rich import box
    from rich.cells import cell_len
    from rich.console import Console
    from rich.table import Table

    console, lines = Console(markup=False, emoji=False, highlight=False), [list(map(printable, row)) for row in rows]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for place, header in enumerate(map(printable, headers)):
        word = max(map(cell_len, " ".join([header, *(line[place] for line in lines)]).split()), default=0)
        table.add_column(header, justify="left" if place < left else "right", overflow="fold", min_width=word)
    for line in lines:
        table.add_row(*line)
    # A table that is too wide gives up padding first, then wraps between words; a name or number is never split.
    table.collapse_padding = (
        console.measure(table, options=console.options.update_width(10_000)).maximum > console.width
    )
    console.print(table, crop=False)


def print_win_rates(rates: "pl.DataFrame", by: Sequence[str]) -> None:
    print_table(
        [*by, "games", "win rate", "95% interval", "mean score"],
        (
            [
                *("none" if row[column] is None else row[column] for column in by),
                f"{row['games']:,}",
                f"{row['win_rate']:.2%}",
                f"{row['low']:.2%} to {row['high']:.2%}",
                f"{row['mean_score']:.1f}",
            ]
            for row in rates.iter_rows(named=True)
        ),
        left=len(by),
    )
