"""What a training is asked for, and the recipe that it follows: each game's is its data/training.toml."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from operator import or_
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, PositiveInt

from simcore.bots.profile import Profile
from simcore.errors import InputError
from simcore.games.game import Game
from simcore.simulation.setup import Setup
from simcore.training.checkpoint import request_of

Span = tuple[float, float]  # at the start of training and at its end


class Recipe(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    games: int  # for a new network
    imitation_games: int  # at the start of a new network, of the heuristic bots
    consults: str = ""  # the heuristic bot whose ratings the network is told
    priors: dict[str, float] = {}  # what a new network's heads put out, by name; the others begin at 0
    guests: dict[str, PositiveInt] = Field(min_length=1)  # heuristic bots that it meets, and how often

    rate: Span
    decay: Span
    entropy: Span
    barrier: Span = (0.0, 0.0)
    win: float
    lead: Span
    plan: float
    plan_factors: dict[str, float] = {}  # for a plan whose points are too few to tempt it
    value: float
    forecast: float = 0.0

    self_play: Span  # shares of the games: with itself alone, and with earlier selves; guests have the rest
    earlier_selves: float
    leaning: Span  # the share of its seats that lean towards a plan
    opening_turns: int

    # Shares of the games, off the beaten track.
    variants: Span = (0.0, 0.0)  # under random rules; not in a fine-tuning
    random_openings: Span
    strays: float = 0.0  # with one random move, in one of the first so many turns
    stray_turns: int = 0
    gifts: float
    bans: float = 0.0
    other_player_counts: float

    going_on: Span  # a trained network goes through this last share of each span: in few games, and in `games`
    later_stages: list[dict[str, Any]] = []  # for the shipped experts: each goes on with some other values

    def stage(self, number: int) -> "Recipe":
        """Counted from 0. Each keeps the values of the one before, but for those that it names."""
        stages = list(accumulate(self.later_stages, or_, initial=self.model_dump(exclude={"later_stages"})))
        return Recipe.model_validate(stages[number])


def recipe_of(game: Game) -> Recipe:
    path = game.folder / "training.toml"
    if not path.exists():
        raise InputError(f"{game.title} shows no features to a network, so none can be trained for it.")
    return Recipe(**tomllib.loads(path.read_text("utf-8")))


@dataclass(frozen=True)
class TrainingRun:
    setups: Sequence[Setup]  # one for each number of players, the usual one first
    start: Profile  # one without a network is imitated by a new one
    games: int | None
    minutes: float | None
    seed: int
    rival: Profile | None = None  # to exploit: it has all seats but one
    seat: int | None = None  # and that one, counted from 0
    meets_guests: bool = True
    stage: int = 0  # of the recipe

    @property
    def recipe(self) -> Recipe:
        """A trained network goes on as the experts ended."""
        return recipe_of(self.setups[0].game).stage(-1 if self.is_fine_tuning else self.stage)

    @property
    def is_fine_tuning(self) -> bool:
        return bool(self.start.network) and self.stage == 0

    def request(self) -> str:
        game, setups = self.setups[0].game, [setup.describe() for setup in self.setups]
        bots = [bot and bot.model_dump() for bot in (self.start, self.rival)]
        length = [self.games, self.minutes, self.seed, self.seat, self.meets_guests]
        return request_of(game, setups, bots, length, self.recipe.model_dump())


def along(span: Span, progress: float) -> float:
    return span[0] + (span[1] - span[0]) * progress
