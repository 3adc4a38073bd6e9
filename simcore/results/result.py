"""What every analysis returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING, Any

import polars as pl

from simcore import plots
from simcore.errors import InputError
from simcore.results.footer import Played, footer
from simcore.stats.frames import lazy_frame

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SHOWN_ROWS = 60


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """A `table`, its `plot()`, and the `footer` that says what they rest on."""

    table: pl.DataFrame
    chart: str = "intervals"  # a function of `simcore.plots`
    options: Mapping[str, Any] = field(default_factory=dict)  # its arguments
    played: tuple[Played, ...] = ()

    @property
    def footer(self) -> str:
        return footer(self.played)

    @property
    def drawn(self) -> pl.DataFrame:
        """The frame that `plot` draws."""
        return self.table

    def plot(self, ax: "Axes | None" = None, title: str | None = None, **options: Any) -> "Axes":
        """Further arguments go to the function of `simcore.plots` that draws it."""
        given = {"footer": self.footer, **self.options, **options, **({} if title is None else {"title": title})}
        axes: Axes = getattr(plots, self.chart)(self.drawn, ax=ax, **given)
        return axes

    def _shown(self) -> pl.Config:
        return pl.Config(
            tbl_rows=SHOWN_ROWS,
            tbl_cols=-1,
            fmt_str_lengths=60,
            float_precision=3,
            tbl_hide_column_data_types=True,
            tbl_hide_dataframe_shape=self.table.height <= SHOWN_ROWS,
            ascii_tables=True,  # for any console
        )

    def __repr__(self) -> str:
        with self._shown():
            return f"{self.table}\n{self.footer}".rstrip()

    def _repr_html_(self) -> str:
        with self._shown():
            return f"{self.table._repr_html_()}<p><small>{escape(self.footer)}</small></p>"


def stack(frames: Mapping[Any, Any], column: str = "bots") -> pl.DataFrame:
    """Frames, or the tables of results, under each other, with the dict's keys in a first column."""
    if not isinstance(frames, Mapping) or not frames:
        raise InputError('Give a dict of frames or results by name, such as {"expert": run.seats}.')
    parts = {key: lazy_frame(part.table if isinstance(part, Result) else part) for key, part in frames.items()}
    if any(column in part.collect_schema() for part in parts.values()):
        raise InputError(f"The frames already have a column {column!r}. Give another name for their keys.")
    keyed = [part.select(pl.repeat(key, pl.len()).alias(column), pl.all()) for key, part in parts.items()]
    return pl.concat(keyed, how="diagonal_relaxed").collect()
