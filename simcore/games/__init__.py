"""The registry of games. A game's module is imported only when it is asked for."""

import copyreg
from importlib.metadata import entry_points
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from simcore.errors import InputError, unknown

if TYPE_CHECKING:
    from simcore.games.game import Game

SHIPPED = {
    "russian-railroads": "simcore.games.russian_railroads.game:GAME",
    "dynasties": "simcore.games.dynasties.game:GAME",
}
GAMES = SHIPPED | {point.name: point.value for point in entry_points(group="simcore.games")} | SHIPPED


def get_game(name: str) -> "Game":
    if not isinstance(name, str) or name not in GAMES:
        raise unknown("game", name, GAMES)
    game = resolve_name(GAMES[name])
    if getattr(game, "name", None) != name:  # a stored run finds its game again by that name
        raise InputError(f"The entry point {name} leads to {GAMES[name]}, which is not a Game of that name.")
    copyreg.pickle(type(game), lambda game: (get_game, (game.name,)))
    return game
