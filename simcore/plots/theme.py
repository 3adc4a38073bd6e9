"""The one look of all charts: legible at 700 pixels, with colour blindness, and in grey print."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from textwrap import wrap
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from rich.cells import cell_len

from simcore.text import printable

WIDTH = 7.0  # inches: at 700 pixels, 10-point text is 14 pixels high
DPI = 200
EDGE = 0.1 / WIDTH
MANY_SCRIPTS = (
    "DejaVu Sans$|Noto Sans( CJK| [A-Z]{2}$| Arabic$| Hebrew$| Thai$| Devanagari$|$)|WenQuanYi|Droid Sans|IPA|"  # Linux
    "Segoe UI$|Microsoft YaHei$|Yu Gothic$|Malgun Gothic$|Nirmala UI$|"  # Windows
    "PingFang|Hiragino Sans|Apple SD Gothic|Arial Unicode"  # macOS
)

INK, MUTED, GRID = "#1a1a1a", "#595959", "#e3e3e3"
# The first three differ clearly in grey too. Give each series its marker or line style as well.
PALETTE = ("#004488", "#ddaa33", "#bb5566", "#88ccee", "#111111", "#44aa99")
MARKERS = ("o", "s", "^", "D", "v", "P")
LINE_STYLES = ("-", "--", "-.", ":", (0, (5, 1)), (0, (3, 1, 1, 1, 1, 1)))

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


# Many fonts have no bold, which is not worth a line on the console.
logging.getLogger("matplotlib.font_manager").addFilter(lambda record: "font weight" not in str(record.msg))


def font_families() -> list[str]:
    """The user's own, and after them the installed ones from which matplotlib takes the letters that those lack."""
    fallbacks = sorted({font.name for font in fontManager.ttflist if re.match(MANY_SCRIPTS, font.name)})
    return [*matplotlib.rcParams["font.family"], *fallbacks]


@contextmanager
def themed() -> Iterator[None]:
    """matplotlib's settings for the length of a `with` block, or of a function: `@themed()`."""
    with matplotlib.rc_context({**SETTINGS, "font.family": font_families()}):
        yield


class _ThemedFigure(Figure):
    def _repr_png_(self) -> bytes:
        """Notebooks show it even without `%matplotlib inline`."""
        return render(self, ".png", dpi=100)


def new_figure(title: str, footer: str, height: float) -> Figure:
    """For several plots, under `themed`. `height` is theirs, in inches."""
    above, below = wrapped(title, 62), wrapped(footer, 105)
    figure = _ThemedFigure((WIDTH, height + 0.25 * len(above) + 0.16 * len(below)), 100, layout="constrained")
    figure.set(label=title, facecolor="white")
    figure.suptitle("\n".join(above), x=EDGE, ha="left", size=12, weight="bold")
    figure.supxlabel("\n".join(below), x=EDGE, ha="left", size=8, color=MUTED)
    return figure


def wrapped(text: str, width: int) -> list[str]:
    """Chinese and Japanese letters are twice as wide as Latin ones."""
    tries = (wrap(printable(text), letters) for letters in range(width, 0, -1))
    return next(lines for lines in tries if all(cell_len(line) <= width for line in lines))


def render(figure: Figure, suffix: str, dpi: int = DPI) -> bytes:
    """A file's bytes, without a date or software version in them."""
    unstamped = {
        ".png": {"Software": None},
        ".svg": {"Date": None, "Creator": None},
        ".pdf": {"CreationDate": None, "Creator": None, "Producer": None},
    }
    buffer = BytesIO()
    with themed():
        figure.savefig(buffer, format=suffix[1:], dpi=dpi, facecolor="white", metadata=unstamped[suffix])
    return buffer.getvalue()
