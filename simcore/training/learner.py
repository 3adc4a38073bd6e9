"""A network in training: its weights as floats, and their optimisers."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from simcore.bots.encoding import Mixes
from simcore.bots.layers import NARROW, UNUSED, WIDE, WIN, WIN_BY_LEAD
from simcore.bots.network_file import LARGEST, ONES, Heading, Weights, as_stored
from simcore.kernel.records import Floats, Singles
from simcore.training.optimiser import Optimiser

RATES = (0.5, 1.0, 1.0)  # by layer: hundreds of inputs are on at once, so each moves less
# In a new network's first steps, biases are moved until each unit is on at this share of the decisions.
SHARE_ON, BIAS_STEP, THINNING = (0.08, 0.2), 0.06, 100
WARM_UP = 20  # steps


class BatchGradient(NamedTuple):
    """The gradient from some games. They add up."""

    first: Singles
    second: Singles
    heads: Singles
    times_on: Floats  # by named input, with its amount; input 0 is on at every step
    units_on: Floats  # likewise, by unit of the first layer


def _new_layers(heading: Heading, seed: int, priors: Mapping[str, float]) -> list[Any]:
    rng = np.random.default_rng(seed)
    first, second = rng.normal(0, 0.04, (len(heading.inputs), WIDE)), rng.normal(0, 0.09, (WIDE, NARROW))
    heads = np.zeros((len(heading.heads), NARROW))
    heads[[WIN, WIN_BY_LEAD], 0] = -1.0, 0.5
    for name, prior in priors.items():
        heads[heading.heads.index(name), 0] = prior
    first[[name.startswith("rules ") for name in heading.inputs]] = 0
    return [layer.astype(np.float32) for layer in (first, second, heads)]


class Learner:
    def __init__(self, heading: Heading, start: Weights | None, seed: int, priors: Mapping[str, float]) -> None:
        self.heading, self.steps, self.is_new = heading, 0, start is None
        self.layers: list[Any] = (
            start.layers_for(*(Mixes({name: 1} for name in names) for names in (heading.inputs, heading.heads)))
            if start
            else _new_layers(heading, seed, priors)
        )
        self.optimisers = [Optimiser(layer.shape, both_sides=layer is self.layers[1]) for layer in self.layers]
        self.share_on = np.zeros(len(heading.inputs), np.float32)
        self.met: Any = np.abs(self.layers[0]).any(axis=1) if start else self.share_on > 0

    def learn(self, batch: BatchGradient, rate: float) -> None:
        """Inputs are taken as centred on their mean, or those that are nearly always on would all act as one bias."""
        self.steps += 1
        self.met |= batch.times_on != 0
        self.share_on += (batch.times_on / batch.times_on[0] - self.share_on) / min(self.steps, 50)
        self.share_on[abs(self.share_on) < 1e-9] = self.share_on[0] = 0
        gradients = [batch.first - np.outer(self.share_on, batch.first[0]), batch.second, batch.heads]
        rate *= min(1, self.steps / WARM_UP)
        by_layer = zip(self.layers, ONES, RATES, self.optimisers, gradients, strict=True)
        for layer, one, factor, optimiser, gradient in by_layer:
            change = optimiser.change(gradient, self.steps, rate * factor)
            if layer is self.layers[0]:
                change[0] -= self.share_on @ change
            np.clip(layer + change, -LARGEST / one, LARGEST / one, out=layer)
        if self.is_new and self.steps <= THINNING:
            self._thin_out(batch)

    def _thin_out(self, batch: BatchGradient) -> None:
        """Units that are off cost nothing, and a network stays about as sparse as it begins."""
        shares = np.log(1e-3 + batch.units_on / batch.times_on[0])
        shares[list(UNUSED)] = np.log(SHARE_ON[0])
        self.layers[0][0] -= BIAS_STEP * np.clip(shares - np.clip(shares, *np.log(SHARE_ON)), -0.3, 1)

    def weights(self) -> Weights:
        """An input that was never on keeps no noise."""
        return as_stored(self.heading, self.layers[0] * self.met[:, None], self.layers[1], self.layers[2])

    def arrays(self) -> dict[str, Any]:
        """All that changes, by name."""
        own = {"steps": np.array(self.steps), "share_on": self.share_on, "met": self.met}
        for index, optimiser in enumerate(self.optimisers):
            own |= {f"layer_{index}": self.layers[index]}
            own |= {f"optimiser_{index}_{name}": array for name, array in optimiser.state.items()}
        return own

    def restore(self, arrays: Any) -> None:
        self.steps, self.share_on, self.met = int(arrays["steps"]), arrays["share_on"], arrays["met"]
        for index, optimiser in enumerate(self.optimisers):
            self.layers[index] = arrays[f"layer_{index}"]
            optimiser.state = {name: arrays[f"optimiser_{index}_{name}"] for name in optimiser.state}
