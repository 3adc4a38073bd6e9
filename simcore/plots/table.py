"""A game's table, drawn with matplotlib."""

from collections.abc import Iterator
from typing import Any

from matplotlib import patches
from matplotlib.axes import Axes
from matplotlib.collections import PatchCollection
from matplotlib.figure import Figure
from matplotlib.text import Text as Label

from simcore.plots import theme
from simcore.plots.scene import WIDTH, Box, Panel, Polygon, Scene, Text

COLUMNS, SPACING = 2, 8
FULL_WIDTH = COLUMNS * (WIDTH + SPACING) - SPACING
ALIGNMENT = {"start": "left", "middle": "center", "end": "right"}


class _ScaledLabel(Label):
    """Its size is in the table's lengths, so that it fits its tile on Axes of any size."""

    length = 10.0

    def draw(self, renderer: Any) -> None:
        (left, _), (right, _) = self.get_transform().transform([(0, 0), (self.length, 0)])
        self.set_fontsize((right - left) / renderer.points_to_pixels(1))
        super().draw(renderer)


def _placed(scene: Scene) -> Iterator[tuple[Panel, float, float]]:
    """Each stack goes under the shortest column."""
    ends = [0.0] * COLUMNS
    for stack in scene:
        column = ends.index(min(ends))
        for panel in stack:
            yield panel, column * (WIDTH + SPACING), ends[column]
            ends[column] += panel.height + SPACING


def _height(scene: Scene) -> float:
    return max(top + panel.height for panel, _, top in _placed(scene))


def _patch(shape: Box | Polygon, left: float, top: float) -> patches.Patch:
    look: dict[str, Any] = {"facecolor": shape.fill, "edgecolor": shape.edge, "linewidth": 0.5}
    if isinstance(shape, Polygon):
        return patches.Polygon([(left + x, top + y) for x, y in shape.points], **look)
    corners = patches.BoxStyle.Round(0, shape.radius)
    if shape.width == shape.height == 2 * shape.radius:
        return patches.Circle((left + shape.x + shape.radius, top + shape.y + shape.radius), shape.radius, **look)
    return patches.FancyBboxPatch((left + shape.x, top + shape.y), shape.width, shape.height, corners, **look)


def _label(text: Text, left: float, top: float) -> Label:
    label = _ScaledLabel(left + text.x, top + text.y + 0.35 * text.size, text.words, color=text.ink, parse_math=False)
    label.set(horizontalalignment=ALIGNMENT[text.anchor], fontweight="bold" if text.bold else "normal", in_layout=False)
    label.length = text.size
    return label


def draw_table(axes: Axes, scene: Scene) -> None:
    shapes = [(shape, left, top) for panel, left, top in _placed(scene) for shape in panel.shapes]
    filled = [_patch(shape, left, top) for shape, left, top in shapes if not isinstance(shape, Text)]
    axes.add_collection(PatchCollection(filled, match_original=True))
    families = theme.font_families()
    for label in (_label(shape, left, top) for shape, left, top in shapes if isinstance(shape, Text)):
        axes.add_artist(label).set(family=families)
    axes.set(xlim=(0, FULL_WIDTH if len(scene) > 1 else WIDTH), ylim=(_height(scene), 0), aspect="equal")
    axes.set_axis_off()


def table_figure(scene: Scene, title: str, subtitle: str | None = None, caveat: str | None = None) -> Figure:
    height = (theme.WIDTH - 0.2) * _height(scene) / FULL_WIDTH + 0.12
    with theme.themed():
        figure = theme.new_figure(title, ". ".join(filter(None, [subtitle, caveat])), height)
        draw_table(figure.subplots(), scene)
    return figure
