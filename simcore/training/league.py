"""Who sits at a learner's tables, and how their games begin."""

from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from simcore.bots.files import load_profile
from simcore.bots.layers import LEANING_STEPS
from simcore.bots.profile import Profile
from simcore.kernel.records import Ints
from simcore.simulation.interventions import Intervention, grant
from simcore.simulation.setup import Setup, pack_profiles
from simcore.training.recipe import Recipe, TrainingRun, along

ONE_KIND, GIFTS_AT_ONCE = 0.75, 0.8


class Seating(NamedTuple):
    """Some games, ready to play. The learner is network 1, and a visiting network is 2."""

    setup: Setup
    profiles: Any
    lineups: Ints
    random_turns: Ints


class League:
    def __init__(self, run: TrainingRun, recipe: Recipe, learner: Profile) -> None:
        self.run, self.recipe, self.learner, self.game = run, recipe, learner, run.setups[0].game
        self.setups = [replace(setup, fixed_seats=True) for setup in run.setups]
        known = {name: load_profile(self.game, name) for name in recipe.guests}
        self.guests = [known[name] for name, times in recipe.guests.items() for _ in range(times)]
        self.teachers = [run.start] if run.start.plans and not run.start.network else list(known.values())

    @cached_property
    def cast(self) -> Any:
        """The learner, a visiting network, the learner with each leaning, and the guests."""
        leanings, visitor = len(self.game.plans) * LEANING_STEPS, self.run.rival or self.learner
        cast = pack_profiles(self.game, [self.learner, visitor, *self.guests])
        cast = cast[[0, 1, *[0] * leanings, *range(2, len(cast))]]
        own = np.r_[0, 2 : 2 + leanings]
        for name, value in {"network": 1, "learning": 1, "temperature": 1.0, "leaning_steps": 0}.items():
            cast[name][own] = value
        cast["leans_to"][own[1:]], cast["leaning_steps"][own[1:]] = np.add(
            np.divmod(range(leanings), LEANING_STEPS), [[0], [1]]
        )
        cast["network"][1] = 2 if visitor.network else 0
        return self._with_plan_rewards(cast)

    def _with_plan_rewards(self, profiles: Any) -> Any:
        factors = np.array([self.recipe.plan_factors.get(plan, 1.0) for plan in self.game.plans] or [0])
        profiles["plan_reward"] = factors[profiles["leans_to"]] * profiles["leaning_steps"] / LEANING_STEPS
        return profiles

    @cached_property
    def _watched_teachers(self) -> Any:
        """Each twice. The first time, a teacher with one plan shows the learner what to lean towards."""
        teachers = pack_profiles(self.game, [*self.teachers, *self.teachers])
        teachers["network"], teachers["learning"], teachers["imitates"] = 1, 1, 1
        shown = teachers[: len(self.teachers)]
        shown["leans_to"], shown["leaning_steps"] = shown["plans"][:, 0], LEANING_STEPS * (shown["plan_count"] == 1)
        return self._with_plan_rewards(teachers)

    def _setup(self, rng: np.random.Generator) -> Setup:
        others = len(self.setups) > 1 and rng.random() < self.recipe.other_player_counts
        return self.setups[1 + int(rng.integers(len(self.setups) - 1)) if others else 0]

    def _random_turns(self, rng: np.random.Generator, games: int, progress: float) -> Ints:
        at_random = rng.random(games) < along(self.recipe.random_openings, progress)
        return rng.integers(1, self.recipe.opening_turns + 1, games) * at_random

    def _gift(self, rng: np.random.Generator, setup: Setup) -> Intervention:
        """The first seat gets more than its share: it has the most to lose by being led astray."""
        items = {kind: names for kind, names in setup.vocabulary.items.items() if names}
        drills = [
            drill
            for drill in self.recipe.drills
            if drill.seat <= setup.players and drill.item in items.get(drill.kind, ())
        ]
        if drills and rng.random() < self.recipe.drilled:
            return grant(**drills[rng.integers(len(drills))]._asdict())
        shares = np.array([self.recipe.gift_kinds.get(kind, 1.0) for kind in items])
        kind = str(rng.choice(list(items), p=shares / shares.sum()))
        when = 1 if rng.random() < GIFTS_AT_ONCE else int(rng.integers(setup.rounds)) + 1
        seat = max(1, int(rng.integers(setup.players + 1)))
        return grant(seat=seat, kind=kind, item=str(rng.choice(items[kind])), round=when)

    def _handicapped(self, rng: np.random.Generator, setup: Setup) -> Setup:
        usual = setup.rules.seat_handicap  # type: ignore[attr-defined]
        points = np.maximum(usual, np.sort(rng.integers(self.recipe.most_handicap + 1, size=len(usual))))
        return replace(setup, rules=setup.rules.model_copy(update={"seat_handicap": points.tolist()}))

    def imitation(self, rng: np.random.Generator, games: int) -> Seating:
        setup, teachers = self._setup(rng), self._watched_teachers
        lineups = rng.integers(len(teachers), size=(games, setup.players))
        return Seating(setup, teachers, lineups, self._random_turns(rng, games, 0))

    def exploitation(self, rng: np.random.Generator, games: int) -> Seating:
        setup = self._setup(rng)
        lineups = np.ones((games, setup.players), np.int64)
        seats = rng.integers(setup.players, size=games) if self.run.seat is None else self.run.seat
        lineups[np.arange(games), seats] = 0
        return Seating(setup, self.cast, lineups, np.zeros(games, np.int64))

    def self_play(self, rng: np.random.Generator, games: int, progress: float) -> Seating:
        setup, recipe = self._setup(rng), self.recipe
        shape, first_guest = (games, setup.players), len(self.cast) - len(self.guests)
        leaning = along(recipe.leaning, progress) * bool(setup.game.plans)
        own = rng.integers(2, max(3, first_guest), shape) * (rng.random(shape) < leaning)
        kind = rng.random((games, 1)) - along(recipe.self_play, progress)
        # Guests of one kind bring a convention of their own, in which the learner must find a place.
        guests = rng.integers(first_guest, len(self.cast), shape)
        guests = np.where(rng.random((games, 1)) < ONE_KIND, guests[:, :1], guests)
        visitors = np.where(kind < recipe.earlier_selves, 1, guests)
        visited = rng.random(shape).argsort(axis=1) < np.minimum(
            rng.integers(1, setup.players + 1, (games, 1)), setup.players - 1
        )
        lineups = np.where(visited & (kind >= 0), visitors, own)
        if with_gift := rng.random() < recipe.gifts:
            setup = setup.with_interventions(setup.interventions or [self._gift(rng, setup)])
        elif rng.random() * (1 - recipe.gifts) < recipe.handicaps:
            setup = self._handicapped(rng, setup)
        # A gift is measured among networks, and what is best done with it among guests can be the worst there.
        if with_gift or not self.run.meets_guests:
            lineups = np.where(lineups >= first_guest, own, lineups)
        return Seating(setup, self.cast, lineups, self._random_turns(rng, games, progress))
