"""The one look of all charts: legible at 700 pixels, with colour blindness, and in grey print."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from textwrap import wrap
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text
from rich.cells import cell_len

from simcore.errors import InputError, unknown
from simcore.plots.fonts import add_fallbacks, any_weight, preferred_families
from simcore.storage.files import write_folder
from simcore.text import printable

WIDTH = 7.0  # inches: at 700 pixels, 10-point text is 14 pixels high
DPI = 200
FORMATS = (".png", ".svg", ".pdf")

INK, MUTED, GRID = "#1a1a1a", "#595959", "#e3e3e3"
# The first three differ clearly in grey too. Give each series its marker or line style as well.
PALETTE = ("#004488", "#ddaa33", "#bb5566", "#88ccee", "#111111", "#44aa99")
MARKERS = ("o", "s", "^", "D", "v", "P")
LINE_STYLES = ("-", "--", "-.", ":", (0, (5, 1)), (0, (3, 1, 1, 1, 1, 1)))
SEQUENTIAL, DIVERGING = "cividis", "PuOr"

SETTINGS: dict[Any, Any] = {
    "font.size": 10,
    "text.color": INK,
    "text.parse_math": False,
    "text.usetex": False,
    "axes.facecolor": "white",
    "axes.edgecolor": MUTED,
    "axes.labelcolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.prop_cycle": f"cycler(color={list(PALETTE)})",
    "grid.color": GRID,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
    "svg.hashsalt": "simcore",  # the same chart gives the same file
}
_MARGIN = 0.1  # inches


@contextmanager
def themed() -> Iterator[None]:
    """matplotlib's settings for the length of a `with` block, or of a function: `@themed()`."""
    with any_weight(), matplotlib.rc_context({**SETTINGS, "font.family": preferred_families()}):
        yield


class _ThemedFigure(Figure):
    def draw(self, renderer: Any) -> None:
        # A name with two dollar signs is not a formula, whenever and however its label was added.
        with themed():
            texts = self.findobj(Text)
            for text in texts:
                text.set_parse_math(False)
            add_fallbacks(texts)
            super().draw(renderer)

    def _repr_png_(self) -> bytes:
        """Notebooks show it even without `%matplotlib inline`."""
        return render(self, ".png", dpi=100)


def new_figure(
    title: str,
    *,
    subtitle: str | None = None,
    caveat: str | None = None,
    height: float = 3.4,
    rows: int = 1,
    columns: int = 1,
    **subplots: Any,
) -> tuple[Figure, Any]:
    """A figure and its axes, as from `subplots`. The title states the finding; `height` is the plot's, in inches."""
    above = [(title, 62, 12.0, "bold", INK), (subtitle, 92, 9.5, "normal", MUTED)]
    blocks = [(wrapped(text, width), size, weight, ink) for text, width, size, weight, ink in above if text]
    footer = wrapped(caveat or "", 100)
    top = _MARGIN + sum(_text_height(len(lines), size) for lines, size, _, _ in blocks)
    bottom = _text_height(len(footer), 8.5) + _MARGIN / 2 if footer else 0
    total = top + height + bottom
    with themed():
        layout = ConstrainedLayoutEngine(rect=(0, bottom / total, 1, height / total), w_pad=_MARGIN, h_pad=0.06)
        figure = _ThemedFigure(figsize=(WIDTH, total), dpi=100, facecolor="white", layout=layout)
        figure.set_label(title)
        left, down = _MARGIN / WIDTH, _MARGIN
        for lines, size, weight, colour in blocks:
            figure.text(left, 1 - down / total, "\n".join(lines), size=size, weight=weight, color=colour, va="top")
            down += _text_height(len(lines), size)
        if footer:
            figure.text(left, _MARGIN / total, "\n".join(footer), size=8.5, style="italic", color=MUTED, va="bottom")
        return figure, figure.subplots(rows, columns, **subplots)


def wrapped(text: str, width: int) -> list[str]:
    """Chinese and Japanese letters are twice as wide as Latin ones."""
    tries = (wrap(printable(text), letters) for letters in range(width, 0, -1))
    return next(lines for lines in tries if all(cell_len(line) <= width for line in lines))


def _text_height(lines: int, size: float) -> float:
    return lines * size * 1.25 / 72 + 0.05


def fair_line(axes: Axes, value: float, *, vertical: bool = True, label: str | None = None) -> None:
    """The dashed line at a fair share, or at no difference."""
    (axes.axvline if vertical else axes.axhline)(value, color=MUTED, linestyle="--", linewidth=1, label=label, zorder=1)


def chart_paths(path: Path) -> list[Path]:
    """A .png, .svg or .pdf; a path without a suffix stands for both a PNG and an SVG."""
    if path.name in ("", ".."):
        raise InputError(f"{path} is a folder. Give the name of a file.")
    paths = [path] if path.suffix else [path.with_suffix(".png"), path.with_suffix(".svg")]
    for target in paths:
        if target.suffix.lower() not in FORMATS:
            raise unknown("chart format", target.suffix, FORMATS)
        if target.is_dir():
            raise InputError(f"{target} is a folder. Give the name of a file.")
    return paths


def render(figure: Figure, suffix: str, dpi: int = DPI) -> bytes:
    """A file's bytes, without a date or software version in them."""
    unstamped = {
        ".png": {"Software": None},
        ".svg": {"Date": None, "Creator": None},
        ".pdf": {"CreationDate": None, "Creator": None, "Producer": None},
    }
    buffer = BytesIO()
    with themed(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # said once already, and with the cure
        figure.savefig(buffer, format=suffix[1:], dpi=dpi, facecolor="white", metadata=unstamped[suffix])
    return buffer.getvalue()


def save_figure(figure: Figure, path: Path) -> list[Path]:
    """Write the `chart_paths`, and return them."""
    paths = chart_paths(path)
    write_folder(path.parent, {target.name: render(figure, target.suffix.lower()) for target in paths})
    return paths
