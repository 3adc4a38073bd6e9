"""Colour scales on which equal steps look equal: straight lines in the Oklab space (Ottosson 2020)."""

from typing import Any

import numpy as np
from matplotlib.colors import ListedColormap

# Lightness, and the two axes of hue. The ends are equally dark and equally far from the middle.
MIDDLE, ORANGE, BLUE = (0.97, 0.0, 0.0), (0.55, 0.075, 0.09), (0.55, -0.04, -0.11)
TO_CONES = np.array([[1, 0.3963378, 0.2158038], [1, -0.1055613, -0.0638542], [1, -0.0894842, -1.2914855]])
TO_RGB = np.array(
    [[4.0767417, -3.3077116, 0.2309699], [-1.268438, 2.6097574, -0.3413194], [-0.0041961, -0.7034186, 1.7076147]]
)
STEPS = 128


def _towards(end: tuple[float, float, float]) -> Any:
    light = (np.linspace(MIDDLE, end, STEPS) @ TO_CONES.T) ** 3 @ TO_RGB.T
    return np.where(light > 0.0031308, 1.055 * np.abs(light) ** (1 / 2.4) - 0.055, 12.92 * light).clip(0, 1)


RISING = ListedColormap(_towards(BLUE))
DIVERGING = ListedColormap(np.concatenate([_towards(ORANGE)[:0:-1], _towards(BLUE)]))
