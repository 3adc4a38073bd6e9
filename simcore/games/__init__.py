"""The registry of games. A game's module is imported only when it is asked for."""

from importlib import import_module
from typing import TYPE_CHECKING

from simcore.errors import unknown

if TYPE_CHECKING:
    from simcore.games.game import Game

GAMES = {
    "russian-railroads": "simcore.games.russian_railroads",
    "dynasties": "simcore.games.dynasties",
}


def get_game(name: str) -> "Game":
    if not isinstance(name, str) or name not in GAMES:
        raise unknown("game", name, GAMES)
    return import_module(f"{GAMES[name]}.game").GAME
