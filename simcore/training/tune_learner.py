"""One profile's weights under CMA-ES: an optimiser for each plan, and one for the choice among them."""

from typing import Any

import numpy as np
from cmaes import SepCMA

from simcore.bots.profile import Profile
from simcore.bots.weights import named_weights
from simcore.games.game import Game
from simcore.kernel.records import Floats, Ints
from simcore.simulation.setup import pack_profiles

POPULATION = 48
# Each candidate of a block meets this many mixtures of the other blocks, so that it is not judged by its company.
MIXTURES = 8
# Fitness lost per squared step from the start. Weights that play does not feel would otherwise drift without end.
TETHER = 0.0003
AVERAGED = 0.25  # the result is the mean over this last share of the generations, which takes out much of their noise
FEWEST_SEATS = 2 * POPULATION  # with fewer, a block sits the generation out
LIMIT = 10_000

Credits = list[list[float]]  # block, candidate -> fitness


class Block:
    """A point holds the level of each weight and, unless the weight is steady, its tilt from early to late."""

    def __init__(self, game: Game, plans: list[str], picks_plan: bool, spread: float, seed: int) -> None:
        self.plan = None if picks_plan else game.plans.index(plans[0])
        # For each coordinate: the plan, the weight's place, and what one unit adds early and late.
        coordinates = [
            (game.plans.index(plan), place, early * weight.step, late * weight.step)
            for plan in plans
            for name, (place, weight) in named_weights(game.weights).items()
            if weight.picks_plan == picks_plan and name not in game.plan_marks.get(plan, ())
            for early, late in ([(1, 1)] if weight.steady else [(1, 1), (-1, 1)])
        ]
        self.plans, self.places, self.early, self.late = (np.array(column) for column in zip(*coordinates, strict=True))
        self.optimiser = SepCMA(np.zeros(len(coordinates)), spread, seed=seed, population_size=POPULATION)
        self.points = np.zeros((POPULATION, len(coordinates)))
        self.centres = [np.zeros(len(coordinates))]

    def add(self, profiles: Any, points: Floats) -> None:
        where = (np.arange(len(points))[:, None], self.plans, self.places)
        np.add.at(profiles["early"], where, points * self.early)
        np.add.at(profiles["late"], where, points * self.late)


class Population:
    """`assigned` is the share of entrants that are held to one plan, so that a plan out of favour still learns."""

    def __init__(self, game: Game, start: Profile, seed: int, spread: float, assigned: float = 0.0) -> None:
        self.game, self.start, self.assigned = game, start, assigned
        self.rng = np.random.default_rng(seed)
        plans = [plan for plan in game.plans if plan in start.plans]
        self.blocks = [Block(game, [plan], False, spread, int(self.rng.integers(2**32))) for plan in plans]
        if len(plans) > 1 and assigned < 1:
            self.blocks.append(Block(game, plans, True, spread, int(self.rng.integers(2**32))))
        self.base = pack_profiles(game, [start])
        self.members = np.zeros((len(self.blocks), 0), np.int64)  # block, entrant -> candidate
        self.held = np.arange(POPULATION * MIXTURES) < assigned * POPULATION * MIXTURES

    def ask(self) -> Any:
        """This generation's entrants, packed."""
        count = len(self.held)
        entrants = np.repeat(self.base, count)
        self.members = np.array([self.rng.permutation(count) % POPULATION for _ in self.blocks])
        for block, members in zip(self.blocks, self.members, strict=True):
            block.points = np.array([block.optimiser.ask() for _ in range(POPULATION)])
            block.add(entrants, block.points[members])
        plans = self.base["plans"][0, : self.base["plan_count"][0]]
        entrants["plan_count"][self.held] = 1
        entrants["plans"][self.held, 0] = np.resize(plans, self.held.sum())
        return entrants

    def credit(self, entrant: Ints, plan: Ints, fitness: Floats) -> Credits:
        """Each candidate's fitness, from the seats at which its block had a say."""
        held, credits = self.held[entrant], []
        for block, members in zip(self.blocks, self.members, strict=True):
            own = ~held if block.plan is None else plan == block.plan
            above = fitness[own]
            for group in (held[own], ~held[own]):  # being held to a plan is no fault of the candidate
                above[group] -= above[group].sum() / max(1, group.sum())
            totals, seats = (np.bincount(members[entrant[own]], each, POPULATION) for each in (above, None))
            # Drawn towards the mean, so that luck in a few games does not rank a candidate first.
            means = 2 * totals / np.maximum(1, seats + seats.mean())
            credits.append(means.round(6).tolist() if own.sum() >= FEWEST_SEATS else [])
        return credits

    def tell(self, credits: Credits) -> None:
        for block, fitness in zip(self.blocks, credits, strict=True):
            if fitness:
                losses = TETHER * (block.points**2).sum(axis=1) - np.array(fitness)
                block.optimiser.tell(list(zip(block.points, losses, strict=True)))
            block.centres.append(np.array(block.optimiser.mean))

    def current(self) -> Any:
        """The profile as it stands, packed."""
        packed = self.base.copy()
        for block in self.blocks:
            recent = block.centres[-max(1, int(AVERAGED * len(block.centres))) :]
            block.add(packed, np.mean(recent, axis=0, keepdims=True))
        return packed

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
