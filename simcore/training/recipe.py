"""How a game's networks are trained. Each game's own values are in its data/training.toml."""

import tomllib

from pydantic import BaseModel, ConfigDict

from simcore.errors import InputError
from simcore.games.game import Game

Span = tuple[float, float]  # at the start of training and at its end


class Recipe(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    games: int  # for a shipped expert
    imitation_games: int  # at the start of a new network, of the heuristic bots
    consults: str = ""  # the heuristic bot whose ratings the network is told
    guests: list[str]  # heuristic bots that it meets

    rate: Span
    decay: Span
    entropy: Span
    win: float
    lead: Span
    plan: float
    value: float

    self_play: float  # shares of the games: with itself alone, and with earlier selves; guests have the rest
    earlier_selves: float
    leaning: Span  # the share of its seats that lean towards a plan
    random_openings: float
    random_turns: int
    gifts: float  # the share of games in which a seat is granted something
    other_player_counts: float

    going_on: float  # a trained network goes through this last share of each span


def recipe_of(game: Game) -> Recipe:
    path = game.folder / "training.toml"
    if not path.exists():
        raise InputError(f"{game.title} shows no features to a network, so none can be trained for it.")
    return Recipe(**tomllib.loads(path.read_text("utf-8")))


def along(span: Span, progress: float) -> float:
    return span[0] + (span[1] - span[0]) * progress
