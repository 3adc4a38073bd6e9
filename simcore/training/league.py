"""Who sits at a learner's tables, and a batch of their games as a gradient."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from simcore.bots.layers import LEANING_STEPS
from simcore.bots.profile import Profile
from simcore.bots.trace import GAME, fits, new_trace
from simcore.kernel.records import Ints, new_record
from simcore.simulation.batch import play_batch, wins
from simcore.simulation.interventions import Intervention, grant
from simcore.simulation.setup import Setup, pack_profiles
from simcore.training.gradient import Objective, gradient_of
from simcore.training.learner import BatchGradient
from simcore.training.recipe import Recipe, along

ONE_KIND, GIFTS_AT_ONCE = 0.75, 0.8
ROOM = (600, 20_000, 24_000, 5_000)  # in the trace, for one game; games that need more are played again


class Seating(NamedTuple):
    """Some games, ready to play. The learner is network 1, and a visiting network is 2."""

    setup: Setup
    profiles: Any
    lineups: Ints
    random_turns: Ints


@dataclass(frozen=True)
class League:
    setups: Sequence[Setup]  # one for each number of players, the usual one first
    recipe: Recipe
    learner: Profile
    guests: Sequence[Profile]
    teachers: Sequence[Profile]
    rival: Profile | None = None  # to exploit: it has all seats but one
    seat: int | None = None  # and that one, counted from 0
    meets_guests: bool = True

    @cached_property
    def cast(self) -> Any:
        """The learner, a visiting network, the learner with each leaning, and the guests."""
        game = self.setups[0].game
        leanings = len(game.plans) * LEANING_STEPS
        cast = pack_profiles(game, [self.learner, self.rival or self.learner, *self.guests])
        cast = cast[[0, 1, *[0] * leanings, *range(2, len(cast))]]
        own = np.r_[0, 2 : 2 + leanings]
        for name, value in {"network": 1, "learning": 1, "temperature": 1.0, "leaning_steps": 0}.items():
            cast[name][own] = value
        cast["leans_to"][own[1:]], cast["leaning_steps"][own[1:]] = np.add(
            np.divmod(range(leanings), LEANING_STEPS), [[0], [1]]
        )
        cast["network"][1] = 2 if (self.rival or self.learner).network else 0
        return self._with_plan_rewards(cast)

    def _with_plan_rewards(self, profiles: Any) -> Any:
        factors = np.array([self.recipe.plan_factors.get(plan, 1.0) for plan in self.setups[0].game.plans] or [0])
        profiles["plan_reward"] = factors[profiles["leans_to"]] * profiles["leaning_steps"] / LEANING_STEPS
        return profiles

    @cached_property
    def _watched_teachers(self) -> Any:
        """Each twice. The first time, a teacher with one plan shows the learner what to lean towards."""
        teachers = pack_profiles(self.setups[0].game, [*self.teachers, *self.teachers])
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
        lineups[np.arange(games), rng.integers(setup.players, size=games) if self.seat is None else self.seat] = 0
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
        if with_gift or not self.meets_guests:
            lineups = np.where(lineups >= first_guest, own, lineups)
        return Seating(setup, self.cast, lineups, self._random_turns(rng, games, progress))


def play_for_gradient(
    tables: Seating, networks: Any, sizes: tuple[int, int], seed: int, first_game: int, aims: dict[str, float]
) -> BatchGradient:
    """`sizes` are the numbers of inputs and heads, and `aims` the fields of an `Objective`."""
    setup, games = tables.setup, len(tables.lineups)
    steps, changes, terms, logits = (games * each for each in ROOM)
    while True:
        trace = new_trace(steps, changes, terms, logits, tables.random_turns)
        numbers = first_game + np.arange(games)
        batch = play_batch(
            setup, seed, numbers, profiles=tables.profiles, networks=networks, lineups=tables.lineups, trace=trace
        )
        if fits(trace):
            break
        steps, changes, terms, logits = trace.totals[:GAME].tolist()
    rivals = np.stack([np.delete(batch.scores, seat, axis=1) for seat in range(setup.players)], axis=1)
    leads = (batch.scores - (rivals.max(axis=2) + rivals.mean(axis=2)) / 2) / setup.game.close_margin
    objective = new_record(Objective)
    for name, value in aims.items():
        setattr(objective, name, value)
    found, (inputs, heads) = gradient_of(networks, trace, wins(batch), leads, objective), sizes
    figures = np.array([found.entropy, found.lead_error, found.units_on.sum()])
    return BatchGradient(
        found.first[:inputs], found.second, found.heads[:heads], found.times_on[:inputs], found.units_on, figures
    )
