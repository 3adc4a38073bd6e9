"""Adam, in the axes along which a layer's gradients vary independently (SOAP, Vyas et al. 2024)."""

from typing import Any

import numpy as np

from simcore.kernel.records import Singles

MOMENTUM, MEMORY = 0.9, 0.99
NEW_AXES = 20  # steps


class Optimiser:
    """For one layer. Its columns are always rotated; its rows only with `both_sides`, since that costs their square."""

    def __init__(self, shape: tuple[int, ...], both_sides: bool) -> None:
        self.sides = (0, 1) if both_sides else (1,)
        self.state: dict[str, Any] = {name: np.zeros(shape, np.float32) for name in ("mean", "square")}
        for side in self.sides:
            self.state[f"spread_{side}"] = np.zeros((shape[side], shape[side]), np.float32)
            self.state[f"axes_{side}"] = np.eye(shape[side], dtype=np.float32)

    def _turned(self, values: Singles, back: bool = False) -> Singles:
        for side in self.sides:
            axes = self.state[f"axes_{side}"].T if back else self.state[f"axes_{side}"]
            values = values @ axes if side else axes.T @ values
        return values

    def _renew_axes(self, gradient: Singles, step: int) -> None:
        state, renewing = self.state, step % NEW_AXES == 1
        for side in self.sides if renewing or step % 4 == 1 or step < NEW_AXES else ():
            state[f"spread_{side}"] *= 0.95
            state[f"spread_{side}"] += gradient.T @ gradient if side else gradient @ gradient.T
        for side in self.sides if renewing else ():
            axes = np.linalg.eigh(state[f"spread_{side}"])[1]
            turn = state[f"axes_{side}"].T @ axes
            for name, factor in (("mean", turn), ("square", turn * turn)):
                state[name] = state[name] @ factor if side else factor.T @ state[name]
            state[f"axes_{side}"] = axes

    def change(self, gradient: Singles, step: int, rate: float) -> Singles:
        """What to add to the weights. Steps count from 1."""
        self._renew_axes(gradient, step)
        turned, mean, square = self._turned(gradient) + 1e-12, self.state["mean"], self.state["square"]  # no denormals
        mean *= MOMENTUM
        mean += turned
        turned *= turned
        square *= MEMORY
        square += turned
        np.sqrt(square, out=turned)
        turned += 1e-3
        np.divide(mean, turned, out=turned)
        turned *= -rate * (1 - MOMENTUM) / (1 - MOMENTUM**step) * ((1 - MEMORY**step) / (1 - MEMORY)) ** 0.5
        return self._turned(turned, back=True)
