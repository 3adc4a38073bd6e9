"""Notebook in, article out. The names in `__all__` are public; see docs/studies.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from simcore.results.wording import (
    clearly,
    listed,
    number,
    ordinal,
    percent,
    percentage_points,
    quoted,
    rounds,
    span,
    vp,
)

if TYPE_CHECKING:
    from simcore.reporting.article import Article

__all__ = [
    "Article",
    "clearly",
    "listed",
    "number",
    "ordinal",
    "percent",
    "percentage_points",
    "quoted",
    "rounds",
    "span",
    "vp",
]


def __getattr__(name: str) -> Any:
    """The command line reads the catalog without waiting for numba and polars."""
    if name != "Article":
        raise AttributeError(f"module 'simcore.reporting' has no attribute {name!r}")
    return import_module("simcore.reporting.article").Article
