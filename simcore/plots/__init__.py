"""Plain frames in, matplotlib Axes out. The names in `__all__` are public; see docs/analysis.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from simcore.plots.cells import heatmap
    from simcore.plots.series import histogram, intervals, lines

__all__ = ["heatmap", "histogram", "intervals", "lines"]

# Imported on first use: the games import `scene`, and must not wait for matplotlib.
_HOMES = {"heatmap": "cells", "histogram": "series", "intervals": "series", "lines": "series"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'simcore.plots' has no attribute {name!r}")
    return getattr(import_module(f"simcore.plots.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
