"""How far each seat is from fair at any setting of the parameters, estimated from the noisy trials so far.

It is a Gaussian process: a straight line in each parameter, a bend in each, and a small term for their interplay.
A setting is a row of indices, one into each parameter's values.
"""

from collections.abc import Callable, Sequence
from itertools import product

import numpy as np
from scipy.linalg import cho_factor, cho_solve

from simcore.experiments.parameters import Parameter
from simcore.kernel.records import Floats, Ints

SLOPES = (0.01, 0.03, 0.1, 0.3)  # in win rate, over a parameter's whole range
BENDS = (0.03, 0.1, 0.3, 1.0)  # as a share of the slope
LENGTH_SCALES = (0.3, 0.8)  # how far a bend extends, as a share of the range
WHOLE_GRID = 20_000  # a larger grid is searched by descent
SAMPLED, DESCENTS = 2000, 4


class Model:
    def __init__(self, parameters: Sequence[Parameter]) -> None:
        self.parameters = parameters
        self.counts = np.array([len(parameter.values) for parameter in parameters])
        self.start = np.array([parameter.values.index(parameter.current) for parameter in parameters])
        self._distances = [self._distance_table(parameter) for parameter in parameters]
        self.settings: list[Ints] = []
        self._gaps: list[Floats] = []
        self._noise: list[float] = []

    @staticmethod
    def _distance_table(parameter: Parameter) -> Floats:
        if not parameter.numeric:
            return 1 - np.eye(len(parameter.values))
        values = np.array(parameter.values, float)
        return np.abs(values[:, None] - values) / (np.ptp(values) or 1)

    def size(self, settings: Ints) -> Floats:
        """Of the change: the sum over the parameters of how far each moved, as a share of its range."""
        return np.sum([table[settings[:, i], self.start[i]] for i, table in enumerate(self._distances)], axis=0)

    def _covariance(self, a: Ints, b: Ints, slope: float, bend: float, length_scale: float) -> Floats:
        """Between settings that broadcast against each other."""
        lines, bends, together = np.zeros(1), np.zeros(1), np.ones(1)
        for i, table in enumerate(self._distances):
            from_start, apart = table[self.start[i]], table[a[..., i], b[..., i]]
            lines = lines + (from_start[a[..., i]] ** 2 + from_start[b[..., i]] ** 2 - apart**2) / 2
            near = np.exp(-((apart / length_scale) ** 2) / 2)
            bends, together = bends + near, together * near
        return np.asarray(0.2**2 + slope**2 * (lines + bend**2 * (bends + together)))

    def add(self, setting: Ints, gaps: Floats, error: float) -> None:
        """A trial: each seat's win rate less its fair share, and their standard error."""
        self.settings.append(setting)
        self._gaps.append(gaps)
        self._noise.append(max(error, 1e-4) ** 2)
        tried, seen, best = np.array(self.settings), np.array(self._gaps), np.inf
        for shape in product(SLOPES, BENDS, LENGTH_SCALES):
            factor = cho_factor(self._covariance(tried[:, None], tried[None], *shape) + np.diag(self._noise))
            weights = cho_solve(factor, seen)
            misfit = (seen * weights).sum() / 2 + seen.shape[1] * np.log(np.diag(factor[0])).sum()
            if misfit < best:
                best, self._fit = misfit, (shape, factor, weights)

    def predict(self, settings: Ints) -> tuple[Floats, Floats]:
        """The largest gap of any seat, and the standard error of a gap."""
        shape, factor, weights = self._fit
        known = self._covariance(settings[:, None], np.array(self.settings)[None], *shape)
        variance = self._covariance(settings, settings, *shape) - (known * cho_solve(factor, known.T).T).sum(axis=1)
        return np.abs(known @ weights).max(axis=1), np.sqrt(variance.clip(0))

    def _neighbours(self, setting: Ints, random: np.random.Generator) -> Ints:
        steps = [setting + random.integers(-1, 2, (300, len(setting))), setting + np.arange(-8, 9)[:, None]]
        for i, count in enumerate(self.counts):
            steps.append(np.where(np.arange(len(setting)) == i, np.arange(count)[:, None], setting))
        return np.concatenate(steps).clip(0, self.counts - 1)

    def ranked(self, cost: Callable[[Ints], Floats], random: np.random.Generator) -> Ints:
        """Promising settings, the cheapest first."""
        if np.prod(self.counts, dtype=float) <= WHOLE_GRID:
            found = np.indices(tuple(self.counts)).reshape(len(self.counts), -1).T
        else:
            found = np.concatenate([self.settings, random.integers(0, self.counts, (SAMPLED, len(self.counts)))])
            for setting in [self.start, *found[np.argsort(cost(found))[:DESCENTS]]]:
                while True:
                    near = np.concatenate([[setting], self._neighbours(setting, random)])
                    costs = cost(near)
                    if costs.min() > costs[0] - 1e-9:
                        break
                    setting = near[costs.argmin()]
                found = np.concatenate([found, near])
        return found[np.argsort(cost(found), kind="stable")]
