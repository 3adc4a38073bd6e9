"""Who sits at a learner's tables, and how their games begin."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache
from random import Random
from typing import Any, NamedTuple

import numpy as np

from simcore.bots.files import load_profile
from simcore.bots.layers import LEANING_STEPS
from simcore.bots.profile import Profile
from simcore.errors import InputError
from simcore.kernel.records import Ints
from simcore.simulation.interventions import Intervention, ban, grant
from simcore.simulation.networks import encoding_for
from simcore.simulation.setup import Setup, pack_profiles
from simcore.training.boards import Board, board_of, variant_of
from simcore.training.recipe import Recipe, TrainingRun, along

ONE_KIND, ITEM_GIFTS = 0.75, 0.6
GAMES_PER_GIFT = 12  # at most, on average; packing one takes time
GAMES_PER_VARIANT, VARIANTS_AT_HAND = 800, 40
RARE_TABLE = 8  # a variant for another player count comes up seldom, so it is kept this much longer


class Seating(NamedTuple):
    """Some games, ready to play. The learner is network 1, and a visiting network is 2."""

    board: Board
    profiles: Any
    lineups: Ints
    detours: Ints  # as a trace takes them
    arms: Sequence[tuple[Intervention, ...]]

    def part(self, games: slice) -> "Seating":
        return self._replace(lineups=self.lineups[games], detours=self.detours[games], arms=self.arms[games])


class League:
    def __init__(self, run: TrainingRun, recipe: Recipe, learner: Profile) -> None:
        self.run, self.recipe, self.learner, self.game = run, recipe, learner, run.setups[0].game
        self.heading = learner.network.weights.heading  # type: ignore[union-attr]
        tables = [replace(setup, fixed_seats=True) for setup in run.setups]
        self.boards = [board_of(setup, encoding_for(setup, self.heading.format), self.heading) for setup in tables]
        self._variant = lru_cache(4 * VARIANTS_AT_HAND)(self._make_variant)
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

    def _board(self, rng: np.random.Generator, progress: float, played: int) -> Board:
        """A variant takes as long to make as ten games to play, so each comes up several times."""
        others = len(self.boards) > 1 and rng.random() < self.recipe.other_player_counts
        table = 1 + int(rng.integers(len(self.boards) - 1)) if others else 0
        if self.run.is_fine_tuning or self.run.rival or rng.random() >= along(self.recipe.variants, progress):
            return self.boards[table]
        number = played // GAMES_PER_VARIANT + int(rng.integers(VARIANTS_AT_HAND))
        return self._variant(table, number // RARE_TABLE if others else number)

    def _make_variant(self, table: int, number: int) -> Board:
        return board_of(*variant_of(self.boards[table].setup, f"{self.run.seed} {number}"), self.heading)

    def _detours(self, rng: np.random.Generator, games: int, progress: float) -> Ints:
        recipe = self.recipe
        at_random = rng.random((games, 2)) < [along(recipe.random_openings, progress), recipe.strays]
        # Early turns stray most: those are the ones that users force.
        turns = 1 + rng.random((games, 2)) ** [1, 2] * [recipe.opening_turns, recipe.stray_turns]
        return np.where(at_random, turns, 0).astype(np.int64)

    def _interventions(self, dice: Random, setup: Setup) -> tuple[Intervention, ...]:
        """A gift or a ban, unless the run has interventions of its own."""
        names = setup.vocabulary
        if setup.interventions:
            return setup.interventions
        seat, when = dice.randint(1, setup.players), dice.choice([1, dice.randint(1, setup.rounds)])
        if dice.random() * (self.recipe.gifts + self.recipe.bans) < self.recipe.bans:
            decision = dice.choice([*names.choices, *["action"] * len(names.choices) * ("action" in names.choices)])
            choices, anyone, always = names.choices[decision], dice.choice([seat, None]), dice.choice([when, None])
            return (ban(seat=anyone, decision=decision, choice=dice.choice(choices), round=always),) if choices else ()
        items = [(kind, item) for kind, of_kind in names.items.items() for item in of_kind]
        if items and dice.random() < ITEM_GIFTS:
            kind_of_item, item = dice.choice(items)
            return (grant(seat=seat, kind=kind_of_item, item=item, round=when),)
        with suppress(InputError):  # not every effect can be granted under every set of rules
            gift = (grant(seat=seat, effect=self.game.random_effect(dice), round=when),)
            return gift if len(setup.with_interventions(gift).packed_interventions) else ()
        return ()

    def imitation(self, rng: np.random.Generator, games: int, played: int) -> Seating:
        board, teachers = self._board(rng, 0, played), self._watched_teachers
        lineups = rng.integers(len(teachers), size=(games, board.setup.players))
        return Seating(board, teachers, lineups, self._detours(rng, games, 0), [board.setup.interventions] * games)

    def exploitation(self, rng: np.random.Generator, games: int, played: int) -> Seating:
        board = self._board(rng, 0, played)
        lineups = np.ones((games, board.setup.players), np.int64)
        seats = rng.integers(board.setup.players, size=games) if self.run.seat is None else self.run.seat
        lineups[np.arange(games), seats] = 0
        return Seating(board, self.cast, lineups, np.zeros((games, 2), np.int64), [board.setup.interventions] * games)

    def self_play(self, rng: np.random.Generator, games: int, played: int, progress: float) -> Seating:
        board, recipe = self._board(rng, progress, played), self.recipe
        setup, dice = board.setup, Random(int(rng.integers(2**62)))
        shape, first_guest = (games, setup.players), len(self.cast) - len(self.guests)
        leaning = along(recipe.leaning, progress) * bool(setup.game.plans)
        own = rng.integers(2, max(3, first_guest), shape) * (rng.random(shape) < leaning)
        kind = rng.random((games, 1)) - along(recipe.self_play, progress)
        # Guests of one kind bring a convention of their own, in which the learner must find a place.
        guests = rng.integers(first_guest, len(self.cast), shape)
        guests = np.where(rng.random((games, 1)) < ONE_KIND, guests[:, :1], guests)
        # A second network is slow to pack, so it visits a whole batch or none.
        visitors = np.where(rng.random() * (1 - along(recipe.self_play, progress)) < recipe.earlier_selves, 1, guests)
        visited = rng.random(shape).argsort(axis=1) < np.minimum(
            rng.integers(1, setup.players + 1, (games, 1)), setup.players - 1
        )
        lineups = np.where(visited & (kind >= 0), visitors, own)
        share = recipe.gifts + recipe.bans
        odd = [self._interventions(dice, setup) for _ in range(1 + int(share * games / GAMES_PER_GIFT))]
        arms = [odd[at % len(odd)] if dice.random() < share else setup.interventions for at in range(games)]
        # A gift is measured among networks, and what is best done with it among guests can be the worst there.
        no_guests = np.array([[arm != setup.interventions or not self.run.meets_guests] for arm in arms])
        lineups = np.where(no_guests & (lineups >= first_guest), own, lineups)
        return Seating(board, self.cast, lineups, self._detours(rng, games, progress), arms)
