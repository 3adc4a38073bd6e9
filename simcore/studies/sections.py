"""A study's results: findings, charts and tables. A notebook shows a Section, and a report is made of them."""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any, Self

import matplotlib
import polars as pl
from matplotlib.figure import Figure
from PIL import Image

from simcore.plots.theme import render
from simcore.runs.setup import Setup
from simcore.studies import markup
from simcore.studies.progress import building
from simcore.studies.wording import BLANK, number
from simcore.text import csv_text, printable

SECTION_TYPE = "application/vnd.simcore.section+json"


class Verdict(str):
    """A finding that also opens the report. Its details are listed under it."""

    details: Sequence[str]

    def __new__(cls, text: str, details: Sequence[str] = ()) -> Self:
        verdict = super().__new__(cls, text)
        verdict.details = details
        return verdict


class Headline(Verdict):
    """A verdict that also goes on the page of all findings."""


def _csv(data: pl.DataFrame) -> bytes:
    return csv_text(data.with_columns(pl.col(pl.Float64).round(6))).encode()


@dataclass(frozen=True)
class Chart:
    name: str  # of its files; unique in its report
    figure: Figure
    data: pl.DataFrame

    def files(self) -> dict[str, bytes]:
        """Reports are kept in git, so the PNG has a palette and the SVG holds text rather than outlines."""
        png = BytesIO()
        drawn = Image.open(BytesIO(render(self.figure, ".png"))).convert("RGB")
        drawn.quantize(256, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE).save(png, "PNG")
        self.figure.set_layout_engine("none")  # it has just been laid out
        with matplotlib.rc_context({"svg.fonttype": "none"}):
            svg = render(self.figure, ".svg").replace(b"'DejaVu Sans'", b"'DejaVu Sans', Verdana, sans-serif")
        return {f"{self.name}.png": png.getvalue(), f"{self.name}.svg": svg, f"{self.name}.csv": _csv(self.data)}

    def markdown(self) -> str:
        links = " · ".join(f"[{suffix.upper()}]({self.name}.{suffix})" for suffix in ("svg", "csv"))
        return f"![{markup.escape(self.figure.get_label())}]({self.name}.png)\n\n{links}"


@dataclass(frozen=True)
class Table:
    name: str  # of its CSV; unique in its report
    caption: str
    shown: pl.DataFrame  # its column names are the headers
    data: pl.DataFrame | None = None  # for the CSV, where `shown` has turned numbers into text

    def files(self) -> dict[str, bytes]:
        return {f"{self.name}.csv": _csv(self.shown if self.data is None else self.data)}

    def markdown(self) -> str:
        rows = ([_cell(value) for value in row] for row in self.shown.iter_rows())
        return f"{markup.escape(self.caption)} [CSV]({self.name}.csv)\n\n{markup.table(self.shown.columns, rows)}"


def _cell(value: object) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return number(value, 0 if isinstance(value, int) else 1)
    return BLANK if value is None else printable(value)


@dataclass(frozen=True)
class Section:
    """All text is plain, and is escaped when shown. With a `setup`, its game's name and caveat go with the verdicts."""

    findings: Sequence[str] = ()
    exhibits: Sequence[Chart | Table] = ()
    notes: Sequence[str] = ()  # paragraphs, after the exhibits
    setup: Setup | None = None
    command: str = ""
    facts: Mapping[str, Any] = field(default_factory=dict)  # for findings.json

    def markdown(self) -> str:
        findings = markup.bullets((text, getattr(text, "details", ())) for text in self.findings)
        parts = [findings, *(exhibit.markdown() for exhibit in self.exhibits)]
        parts += [*(markup.escape(note) for note in self.notes), markup.code_block(self.command)]
        return "\n\n".join(filter(None, parts))

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        files = {name: content for exhibit in self.exhibits for name, content in exhibit.files().items()}
        if not building():
            return {"text/html": markup.fragment(self.markdown(), files), "text/plain": "\n".join(self.findings)}
        about = {
            "game": self.setup and self.setup.game.title,
            "caveat": self.setup and self.setup.game.caveat(self.setup.rules),
        }
        findings = [
            {"text": str(text), "details": list(text.details), "headline": isinstance(text, Headline), **about}
            for text in self.findings
            if isinstance(text, Verdict)
        ]
        encoded = {name: base64.b64encode(content).decode() for name, content in files.items()}
        section = {"markdown": self.markdown(), "findings": findings, "files": encoded, "facts": dict(self.facts)}
        return {SECTION_TYPE: section, "text/plain": ""}
