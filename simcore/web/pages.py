"""Templates, and a game's table as SVG."""

from functools import lru_cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from simcore.plots import scene
from simcore.positions.position import Position
from simcore.positions.replay import by_round
from simcore.web.story import sources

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


def result(position: Position) -> dict[str, Any]:
    """What `result.html` shows of a finished game."""
    return {
        "scores": position.scores,
        "winners": position.winners,
        "sources": sources(position),
        "rounds": by_round(position.rounds),
    }


def render(template: str, **values: Any) -> str:
    return TEMPLATES.get_template(template).render(values)


TEMPLATES.filters |= {
    "svg": svg,
    "short": lambda number: f"{round(float(number), 1):g}",
    "percent": lambda share: f"{share:.0%}",
    "points": lambda share: f"{round(100 * share, 1) + 0:.1f}".replace("-", "−"),
}
TEMPLATES.globals |= {"scene": scene}
