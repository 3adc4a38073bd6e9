"""What a notebook puts on a page. Each call shows a block at once; a build collects the blocks."""

import os
import pickle
import re
from base64 import b64encode
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import Any

import polars as pl
from IPython.core.getipython import get_ipython
from IPython.display import display
from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image

from simcore.errors import InputError
from simcore.plots.theme import render
from simcore.reporting import markup
from simcore.reporting.claims import merged
from simcore.results.result import Result
from simcore.results.tables import Table
from simcore.text import csv_text

JOURNAL = "SIMCORE_JOURNAL"  # in a build, the file with a line for each block: a cell's outputs can be lost
WITH_SVG = "SIMCORE_SVG"  # set in a build whose charts are wanted as SVG too
FILE_NAME = re.compile(r"[a-z0-9][a-z0-9-]*\.[a-z]+")
COLOURS = 128
CLAIMS = ("verdict", "tier")  # columns that too few games do not support


@dataclass(frozen=True)
class Block:
    kind: str  # advice, heading, paragraph, chart, table or file; the others are not shown
    markdown: str = ""
    in_appendix: bool = False
    files: Mapping[str, bytes] = field(default_factory=dict)
    facts: Mapping[str, Any] = field(default_factory=dict)

    def show(self, plain: str = "", markdown: str | None = None) -> None:
        """`plain` is for a terminal, and `markdown` for a notebook, where that differs from the page."""
        for name in self.files:
            if not FILE_NAME.fullmatch(name):
                raise InputError(f"{name!r} cannot name a file of an article. Use small letters, digits and hyphens.")
        if journal := os.environ.get(JOURNAL):
            self.append_to(Path(journal))
        if not (text := markdown or self.markdown):
            return
        if not get_ipython():
            print(plain)
        elif self.kind == "chart":
            png = b64encode(self.files[self.facts["chart"]]).decode()
            display({"image/png": png, "text/plain": plain}, metadata={"image/png": {"width": markup.WIDTH}}, raw=True)
        else:
            display({"text/html": markup.fragment(text, self.files), "text/plain": plain}, raw=True)

    def append_to(self, journal: Path) -> None:
        with journal.open("ab") as file:
            file.write(b64encode(pickle.dumps(self)) + b"\n")


def _csv(frame: pl.DataFrame) -> bytes:
    return csv_text(frame.with_columns(pl.col(pl.Float32, pl.Float64).round(4))).encode()


def _png(figure: Figure) -> bytes:
    """With a palette, at a third of the size: articles are kept in git. A colour scale would come out uneven."""
    drawn, png = Image.open(BytesIO(render(figure, ".png"))).convert("RGB"), BytesIO()
    if all(axes.get_label() != "<colorbar>" for axes in figure.axes):
        drawn = drawn.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    drawn.save(png, "PNG", optimize=True)
    return png.getvalue()


def _title(figure: Figure) -> str:
    titles = [axes.get_title(side) for axes in figure.axes for side in ("left", "center")]
    return next(filter(None, [str(figure.get_label()), figure.get_suptitle(), *titles]), "")


class Page:
    """All text is plain, and is escaped when shown."""

    def __init__(self, in_appendix: bool, enough: bool) -> None:
        self._in_appendix, self._enough = in_appendix, enough
        self._begin_section()

    def _begin_section(self, finding: str | None = None, stands: bool = True) -> None:
        """In one whose claim does not stand, nothing more is concluded."""
        self._finding, self._stands = finding, stands

    def _withdraw(self, text: str) -> None:
        told = f"Withdrawn, as these games do not support it: {text}" * self._enough
        Block("withdrawn", facts={"text": text}).show(told, told and f"*{markup.escape(told)}*")

    def _supported(self, frame: pl.DataFrame) -> pl.DataFrame:
        return frame if self._enough else frame.drop(CLAIMS, strict=False)

    def heading(self, text: str) -> None:
        self._begin_section()
        Block("heading", f"## {markup.escape(text)}", self._in_appendix).show(text)

    def say(self, text: str, holds: object = True) -> None:
        """A paragraph, unless its check fails or its section's claim has."""
        passes, by_bot = merged(holds)  # type: ignore[arg-type]
        if self._stands and passes and (by_bot is None or (by_bot and all(by_bot.values()))):
            Block("paragraph", markup.escape(text), self._in_appendix).show(text)
        elif self._stands:
            self._withdraw(text)

    def chart(
        self, name: str, chart: Result | Axes | Figure, table: pl.DataFrame | None = None, **options: Any
    ) -> None:
        """As NAME.png, with the `table` behind it as NAME.csv.

        A result brings its table, and is drawn with the `options`. Its title is the section's claim, while that stands.
        """
        if isinstance(chart, Result):
            if chart.table.is_empty():
                return
            title = options.pop("title", self._finding)
            table = chart.table if table is None else table
            chart = chart.plot(title=title if self._stands else None, **options)
        figure = chart.figure if isinstance(chart, Axes) else chart
        if not isinstance(figure, Figure):
            raise InputError(f"A chart is a result, or a matplotlib Axes or Figure, not {type(chart).__name__}.")
        files, title = {f"{name}.png": _png(figure)}, _title(figure) or name
        text = f"![{markup.escape(title)}]({name}.png)"
        if os.environ.get(WITH_SVG):
            files[f"{name}.svg"] = render(figure, ".svg")
            text += f"\n[SVG]({name}.svg)"
        if table is not None:
            files[f"{name}.csv"] = _csv(self._supported(table))
            text += f"\n[Data]({name}.csv)"
        pyplot.close(figure)  # or a notebook would show it twice
        Block("chart", text, self._in_appendix, files, {"chart": f"{name}.png"}).show(f"[{title}]")

    def table(
        self, name: str, frame: pl.DataFrame, caption: str = "", *, percent: Collection[str] | None = None
    ) -> None:
        """In full as NAME.csv. `percent` names the columns that are shares: by default, any rate or share."""
        frame = self._supported(frame)
        rows = markup.table(*Table(frame, percent=percent).cells())
        text = f"{markup.escape(caption)} [Data]({name}.csv)\n\n{rows}".strip()
        shown = f"{markup.escape(caption)}\n\n{rows}"
        Block("table", text, self._in_appendix, {f"{name}.csv": _csv(frame)}).show(f"{caption}\n{frame}", shown)

    def attach(self, name: str, content: str | bytes, text: str) -> None:
        """A file beside the page, and a link to it."""
        files = {name: content.encode() if isinstance(content, str) else content}
        unlinked = markup.escape(text) * bool(os.environ.get(JOURNAL))  # a build's outputs may be stored
        Block("file", f"[{markup.escape(text)}]({name})", self._in_appendix, files).show(text, unlinked)
