"""Templates, and a game's table as SVG."""

from datetime import datetime
from functools import lru_cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from simcore.plots import scene
from simcore.positions.advice import summary
from simcore.positions.replay import by_round
from simcore.web.log import sources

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


def render(template: str, **values: Any) -> str:
    return TEMPLATES.get_template(template).render(values)


TEMPLATES.filters |= {
    "svg": svg,
    "short": lambda number: f"{round(float(number), 1):g}",
    "time": lambda nanoseconds: f"{datetime.fromtimestamp(nanoseconds / 1e9):%Y-%m-%d %H:%M}",
    "percent": lambda share: f"{share:.0%}",
    "points": lambda share: f"{round(100 * share, 1) + 0:.1f}".replace("-", "−"),
}
TEMPLATES.globals |= {"scene": scene, "sources": sources, "by_round": by_round, "summary": summary}
