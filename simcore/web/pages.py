"""Templates, and a game's table as SVG."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from simcore.games.views import View
from simcore.plots import scene
from simcore.positions.advice import summary
from simcore.positions.story import points_by_round, sources

Row = Mapping[str, Any]
MARK = 16  # the side of a mistake's mark on the chart
TEMPLATES = Environment(
    loader=PackageLoader("simcore.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


@lru_cache(maxsize=20_000)
def svg(shape: scene.Shape) -> Markup:
    macros = TEMPLATES.get_template("shapes.html").module
    return getattr(macros, type(shape).__name__.lower())(shape)


@lru_cache(maxsize=10_000)
def part(macro: str, *values: Hashable) -> Markup:
    """Of parts.html. A move changes little of the page, so the rest is not rendered again."""
    return getattr(TEMPLATES.get_template("parts.html").module, macro)(*values)


def shapes(panel: scene.Panel) -> Markup:
    return Markup("".join(map(svg, panel.shapes)))


def spots(panel: scene.Panel, view: View, decision: str | None, options: Mapping[str, tuple[str, str]]) -> Markup:
    """One can be clicked if exactly one of its moves is on offer, and then lies on top."""
    explained, offered = [], []
    for box, moves in panel.spots:
        tip, legal = view.tip(*moves), [choice for asked, choice in moves if asked == decision and choice in options]
        if len(legal) == 1:
            name, detail = options[legal[0]]
            offered.append(part("spot", box, name, tip.text if tip else detail, legal[0]))
        elif tip:
            explained.append(part("spot", box, tip.title, tip.text, ""))
    return Markup("".join([*explained, *offered]))


def marks(
    mistakes: Sequence[Row], chances: Sequence[Row], x: Callable[[int], str], y: Callable[[float], str]
) -> list[tuple[Row, float, float]]:
    """Each mistake on its seat's line, or nearer the middle of the chart if it would cover a costlier one."""
    shares = {(row["move"], row["seat"]): row["win_chance"] for row in chances}
    placed: list[tuple[Row, float, float]] = []
    for row in mistakes:
        share = shares[row["move"], row["seat"]]
        across, down = float(x(row["move"])), float(y(share))
        while any(abs(across - left) < MARK and abs(down - top) < MARK for _, left, top in placed):
            down += 1 if share > 0.5 else -1
        placed.append((row, across, down))
    return placed


def render(template: str, **values: Any) -> str:
    return TEMPLATES.get_template(template).render(values)


TEMPLATES.filters |= {
    "short": lambda number: f"{round(float(number), 1):g}",
    "time": lambda nanoseconds: f"{datetime.fromtimestamp(nanoseconds / 1e9):%Y-%m-%d %H:%M}",
    "percent": lambda share: f"{share:.0%}",
    "tenths": lambda number: f"{number:z.1f}".replace("-", "−"),
}
TEMPLATES.globals |= {"scene": scene, "part": part, "shapes": shapes, "spots": spots, "marks": marks}
TEMPLATES.globals |= {"sources": sources, "points_by_round": points_by_round, "summary": summary}
