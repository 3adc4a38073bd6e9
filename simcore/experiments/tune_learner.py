"""One profile's weights under CMA-ES."""

from collections.abc import Callable
from typing import Any

import numpy as np
from cmaes import SepCMA

from simcore.bots.profile import Profile
from simcore.bots.weights import Weight, named_weights
from simcore.games.game import Game
from simcore.games.setup import pack_profiles
from simcore.kernel.records import Floats

POPULATION = 48
SPREAD = 0.5  # of the first generation, in each weight's own steps
# Fitness lost per squared step from the start. Weights that play does not feel would otherwise drift without end.
TETHER = 0.0004
AVERAGED = 0.25  # the result is the mean over this last share of the generations, which takes out much of their noise
LIMIT = 10_000


class Learner:
    """A point holds the level of each tuned weight and, unless it is steady, its tilt from early to late."""

    def __init__(
        self,
        game: Game,
        start: Profile,
        seed: int,
        tuned: Callable[[Weight], bool] | None = None,
        spread: float = SPREAD,
    ) -> None:
        self.game, self.start = game, start
        # For each coordinate: the plan, the weight's place, and what one unit adds early and late.
        coordinates = [
            (game.plans.index(plan), place, early * weight.step, late * weight.step)
            for plan in start.plans
            for name, (place, weight) in named_weights(game.weights).items()
            if name not in game.plan_marks.get(plan, ())
            if (tuned(weight) if tuned else len(start.plans) > 1 or not weight.picks_plan)
            for early, late in ([(1, 1)] if weight.steady else [(1, 1), (-1, 1)])
        ]
        self.plans, self.places, self.early, self.late = (np.array(column) for column in zip(*coordinates, strict=True))
        self.base = pack_profiles(game, [start])
        self.optimiser = SepCMA(np.zeros(len(coordinates)), spread, seed=seed % 2**32, population_size=POPULATION)
        self.points = np.zeros((POPULATION, len(coordinates)))
        self.centres = [np.zeros(len(coordinates))]

    def packed(self, points: Floats) -> Any:
        profiles = np.repeat(self.base, len(points))
        where = (np.arange(len(points))[:, None], self.plans, self.places)
        np.add.at(profiles["early"], where, points * self.early)
        np.add.at(profiles["late"], where, points * self.late)
        return profiles

    def ask(self) -> Any:
        """This generation's candidates, packed."""
        self.points = np.array([self.optimiser.ask() for _ in range(POPULATION)])
        return self.packed(self.points)

    def tell(self, fitness: Floats) -> None:
        losses = TETHER * (self.points**2).sum(axis=1) - fitness
        self.optimiser.tell(list(zip(self.points, losses, strict=True)))
        self.centres.append(np.array(self.optimiser.mean))

    def current(self) -> Any:
        """The profile as it stands, packed."""
        recent = self.centres[-max(1, int(AVERAGED * len(self.centres))) :]
        return self.packed(np.mean(recent, axis=0, keepdims=True))

    def profile(self) -> Profile:
        packed = self.current()[0]
        early, late = (np.clip(packed[when], -LIMIT, LIMIT).round(3) for when in ("early", "late"))
        plans = {
            plan: {
                name: (float(early[index, place]), float(late[index, place]))
                for name, (place, _) in named_weights(self.game.weights).items()
            }
            for index, plan in enumerate(self.game.plans)
            if plan in self.start.plans
        }
        return self.start.model_copy(update={"plans": plans})
