"""A chart as the files that a user asked for."""

from collections.abc import Iterable
from pathlib import Path
from typing import cast

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from simcore.errors import unknown
from simcore.plots.theme import render
from simcore.storage.files import user_path
from simcore.storage.outputs import Output

FORMATS = (".png", ".svg", ".pdf")


def chart_output(kind: str, path: str | Path, replace: bool) -> Output:
    """A .png, .svg or .pdf; a path without a suffix stands for both a PNG and an SVG."""
    if not (given := user_path(path)).suffix and not given.is_dir():
        return Output(kind, Path(path).parent, [f"{given.name}.png", f"{given.name}.svg"], replace)
    if given.suffix and given.suffix.lower() not in FORMATS:
        raise unknown("chart format", given.suffix, FORMATS)
    return Output.file(kind, path, replace)


def rendered(chart: Axes | Figure, names: Iterable[str]) -> dict[str, bytes]:
    figure = cast(Figure, chart.figure)
    return {name: render(figure, Path(name).suffix.lower()) for name in names}
