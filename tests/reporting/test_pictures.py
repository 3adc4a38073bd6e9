"""The charts as an article stores them."""

from io import BytesIO

import numpy as np
import polars as pl
from PIL import Image

from simcore import plots
from simcore.reporting.page import _png, render


def test_a_heat_map_keeps_every_colour_of_its_scale():
    cells = pl.DataFrame({"round": [1, 2, 3] * 2, "card": [*"aaabbb"], "gain": [0.5, 0.8, 1.1, -4, 6, 13]})
    figure = plots.heatmap(cells, "round", "card", "gain", fair=0).figure
    render(figure, ".png")  # the layout settles in the first drawing
    stored, drawn = (Image.open(BytesIO(png)).convert("RGB") for png in (_png(figure), render(figure, ".png")))
    assert np.array_equal(np.unique(np.asarray(stored)[..., 0]), np.unique(np.asarray(drawn)[..., 0]))
