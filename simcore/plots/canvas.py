"""What every public plot shares: the user's Axes and style or else ours, the title, the legend and the footer."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text
from matplotlib.transforms import ScaledTranslation, blended_transform_factory
from rich.cells import cell_len

from simcore.errors import InputError
from simcore.plots.theme import EDGE, MARKERS, PALETTE, SETTINGS, WIDTH, font_families, wrapped
from simcore.text import printable

TITLE_PAD = 6  # points
LETTER, BOLD_LETTER = 0.54 / 72, 0.63 / 72  # inches of width for each point of size
OWN_LOOK: dict[Any, Any] = {**SETTINGS, "axes.titleweight": "bold"}
_COLOURS = [key for key in OWN_LOOK if key.endswith(("color", "prop_cycle"))]


class ChartAxes(Axes):
    """Alone on a figure of our own."""

    legend_height = 0.0  # points

    def set_title(self, label: str, fontdict: Any = None, loc: Any = None, pad: Any = None, **look: Any) -> Text:
        """Flush with the figure's edge and above the legend, also when the user sets another."""
        pad = TITLE_PAD + self.legend_height if pad is None else pad
        title = super().set_title(label, fontdict, loc or "center", pad, **look)
        if loc is None:
            raised = ScaledTranslation(0, pad / 72, self.figure.dpi_scale_trans)
            title.set(transform=_flush(self) + raised, x=EDGE, ha="left")
        return title

    def _repr_png_(self) -> bytes:
        """Its figure is not pyplot's, so a notebook shows it only when asked."""
        buffer, figure = BytesIO(), self.get_figure(root=True)
        assert figure is not None
        figure.savefig(buffer, format="png", dpi=100)
        return buffer.getvalue()


def _flush(axes: Axes) -> Any:
    return blended_transform_factory(axes.figure.transFigure, axes.transAxes)


def _look() -> dict[Any, Any]:
    """Our settings, for those that the user has left alone. Colours go together, so one of theirs rules out ours."""
    theirs = {key for key in OWN_LOOK if matplotlib.rcParams[key] != matplotlib.rcParamsDefault[key]}
    if theirs.intersection(_COLOURS):
        return {"text.parse_math": False}
    return {key: value for key, value in OWN_LOOK.items() if key not in theirs}


def ink() -> Any:
    return matplotlib.rcParams["text.color"]


def series_style(place: int) -> dict[str, Any]:
    colours = matplotlib.rcParams["axes.prop_cycle"].by_key().get("color", PALETTE)
    # Shifted on each lap, so that no two series look alike.
    return {"color": colours[place % len(colours)], "marker": MARKERS[(place + place // len(colours)) % len(MARKERS)]}


def fitted(text: str, inches: float, size: float | None = None, letter: float = LETTER) -> str:
    """Broken into lines of that length."""
    letters = max(12, int(inches / (letter * (size or matplotlib.rcParams["font.size"]))))
    return "\n".join(line for part in str(text).splitlines() for line in wrapped(part, letters))


def say_empty(axes: Axes) -> None:
    axes.text(0.5, 0.5, "No game gave a case", transform=axes.transAxes, ha="center")


def inches(axes: Axes) -> tuple[float, float]:
    return axes.bbox.width / axes.figure.dpi, axes.bbox.height / axes.figure.dpi


@contextmanager
def canvas(ax: Axes | None, height: float, title: str | None, footer: str | None) -> Iterator[Axes]:
    """Axes to draw on, `height` inches high if they are new. What is drawn with a label gets a legend."""
    if not isinstance(ax, Axes | None):
        raise InputError(f"ax must be one matplotlib Axes, not a {type(ax).__name__}.")
    with matplotlib.rc_context(_look()):
        axes = ax or Figure((WIDTH, height), 100, layout="constrained").add_subplot(axes_class=ChartAxes)
        yield axes
        (_dress_theirs if ax else _dress_ours)(axes, title or "", footer or "")
        families = font_families()
        for text in axes.findobj(Text) if ax else axes.figure.findobj(Text):
            text.set(parse_math=False, family=families)  # a name with two dollar signs is not a formula


def _legend(axes: Axes, width: float, anchor: Any) -> float:
    """Above the plot, where it hides nothing. Returns its height in points."""
    handles, labels = axes.get_legend_handles_labels()
    if not handles:
        return 0
    labels, size = [printable(label).strip() for label in labels], 0.9 * matplotlib.rcParams["font.size"]
    lengths = [cell_len(label) + 8 for label in labels]
    room = int(width / (LETTER * size))
    columns = len(labels) if sum(lengths) <= room else max(1, room // max(lengths))
    spacing = {"borderaxespad": 0, "columnspacing": 1.3, "handletextpad": 0.4}
    legend = axes.legend(handles, [""] * len(labels), loc="lower left", ncols=columns, fontsize=size, **spacing)
    for text, label in zip(legend.get_texts(), labels, strict=True):
        text.set_text(label)  # matplotlib would drop a name that begins with an underscore
    legend.set_bbox_to_anchor((0, 1), anchor)
    legend.set_in_layout(False)
    return float(size * (0.4 + 1.55 * -(-len(labels) // columns)))


def _texts(title: str, footer: str, width: float) -> tuple[str, str, dict[str, Any], float]:
    """Both broken into lines, the footer's look, and their height in points."""
    size = FontProperties(size=matplotlib.rcParams["axes.titlesize"]).get_size_in_points()
    small = 0.8 * matplotlib.rcParams["font.size"]
    title, footer = fitted(title, width, size, BOLD_LETTER), fitted(footer, width, small)
    height = 1.25 * (size * len(title.splitlines()) + small * len(footer.splitlines()))
    return title, footer, {"size": small, "color": ink(), "alpha": 0.75, "ha": "left"}, height


def _dress_ours(axes: Any, title: str, footer: str) -> None:
    """The figure grows to hold its texts."""
    figure, width = axes.figure, WIDTH - 0.2
    heading, footer, look, height = _texts(title, footer, width)
    axes.legend_height = _legend(axes, width, _flush(axes))
    axes.set_title(heading or " ")  # the layout leaves room for the legend only under a title
    if footer:
        figure.supxlabel(footer, x=EDGE, **look)
    figure.set(label=title, figheight=figure.get_figheight() + (height + TITLE_PAD + axes.legend_height) / 72)
    figure.get_layout_engine().set(w_pad=0.1, h_pad=0.07)


def _dress_theirs(axes: Axes, title: str, footer: str) -> None:
    """The texts keep to the width of the Axes, and the rest of the figure is left alone."""
    width = inches(axes)[0]
    heading, footer, look, _ = _texts(title or axes.get_title(), footer, width)
    if (legend := _legend(axes, width, axes.transAxes)) or title:
        axes.set_title(heading or " ", pad=TITLE_PAD + legend)
    if footer:
        axes.annotate(footer, (0, 0), (0, -5), ("axes fraction", axes.xaxis.label), "offset points", va="top", **look)
