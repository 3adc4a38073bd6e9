"""The one kind of thing that every experiment and analysis returns."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from simcore import plots
from simcore.errors import InputError
from simcore.forks import refuse_stuck_fork
from simcore.results.footer import Played, caveat, footer
from simcore.results.tables import Table, interval_columns
from simcore.stats.frames import lazy_frame
from simcore.text import as_sentence

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SHOWN_ROWS = 400
Sections = Iterable[str | Table | None]


class Chart:
    """A call of the function `kind` of `simcore.plots`, which is made when the result is plotted."""

    def __init__(self, kind: str, frame: pl.DataFrame, **options: Any) -> None:
        self.kind, self.frame, self.options = kind, frame, options


class Result:
    """A `table`, its `summary` and `plot()`, and the `footer` and `caveat` that say what they rest on."""

    table: pl.DataFrame
    summary: str
    chart: Chart
    played: Sequence[Played]
    notes: Sequence[str] = ()  # what a reader must know to read the table rightly
    files: Sequence[Path] = ()

    if not TYPE_CHECKING:  # or any misspelt member would pass

        def __getattribute__(self, name):
            if not name.startswith("_"):  # most figures are worked out when first asked for
                refuse_stuck_fork()
            return super().__getattribute__(name)

    @property
    def footer(self) -> str:
        return footer(self.played)

    @property
    def caveat(self) -> str | None:
        return caveat(self.played)

    def plot(self, ax: "Axes | None" = None, title: str | None = None, **options: Any) -> "Axes":
        """Further arguments go to the function of `simcore.plots` that draws it."""
        texts = {"footer": self.footer, "title": self.summary if title is None else title}
        return getattr(plots, self.chart.kind)(self.chart.frame, ax=ax, **texts | self.chart.options | options)

    def sections(self) -> Sections:
        """What is shown above the summary."""
        return [Table(self.table)]

    def fields(self) -> dict[str, Any]:
        """Its own keys in `--json`."""
        return {"table": self.table}

    def _shown(self) -> list[str | Table]:
        return paragraphs([*self.sections(), as_sentence(self.summary), *self.notes, self.footer])

    def __repr__(self) -> str:
        return as_text(self._shown())

    def _repr_html_(self) -> str:
        return "".join(part.html() if isinstance(part, Table) else f"<p>{escape(part)}</p>" for part in self._shown())


@dataclass(eq=False, repr=False)
class Estimates(Result):
    """A result that is worked out whole."""

    table: pl.DataFrame
    summary: str
    chart: Chart
    played: Sequence[Played] = ()

    def sections(self) -> Sections:
        shares = ("mean", "baseline", "variant", "difference", "fair", "win_rate", "observed_rate", "share", "gap")
        percent = {*shares} & {*self.table.columns} if self.chart.options.get("percent") else None
        return [Table(self.table, percent=percent, signed=["difference"])]


def paragraphs(sections: Sections) -> list[str | Table]:
    """Very long tables are cut short, and the last table with intervals says what they are."""
    shown: list[str | Table] = []
    for part in filter(None, sections):
        if isinstance(part, Table) and part.frame.height > SHOWN_ROWS:
            shown.append(replace(part, frame=part.frame.head(SHOWN_ROWS)))
            shown.append(f"Those are {SHOWN_ROWS} of {len(part.frame):,} rows.")
        elif isinstance(part, str) or part.frame.height:
            shown.append(part)
    explained = [
        at for at, part in enumerate(shown) if isinstance(part, Table) and interval_columns(part.frame.columns)
    ]
    if explained:
        shown.insert(explained[-1] + 1, "In brackets: 95% confidence intervals.")
    return shown


def as_text(parts: Iterable[str | Table]) -> str:
    return "\n\n".join(map(str, parts))


def stack(frames: Mapping[Any, Any], column: str = "bots") -> pl.DataFrame:
    """Frames, or the tables of results, under each other, with the dict's keys in a first column."""
    if not isinstance(frames, Mapping) or not frames:
        raise InputError('Give a dict of frames or results by name, such as {"expert": run.seats}.')
    parts = {key: lazy_frame(part.table if isinstance(part, Result) else part) for key, part in frames.items()}
    if any(column in part.collect_schema() for part in parts.values()):
        raise InputError(f"The frames already have a column {column!r}. Give another name for their keys.")
    keyed = [part.select(pl.repeat(key, pl.len()).alias(column), pl.all()) for key, part in parts.items()]
    return pl.concat(keyed, how="diagonal_relaxed").collect()
