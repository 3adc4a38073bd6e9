"""The game as the kernel sees it: see `kernel.protocol.Engine`."""

from simcore.games.russian_railroads.rules.decisions import apply_move
from simcore.games.russian_railroads.rules.flow import next_round, set_up
from simcore.games.russian_railroads.rules.grants import grant, grant_effect
from simcore.games.russian_railroads.rules.hidden import redeal
from simcore.games.russian_railroads.rules.moves import list_moves
from simcore.games.russian_railroads.rules.results import write_game, write_items, write_round, write_seat
from simcore.games.russian_railroads.rules.state import State
from simcore.kernel.compiler import inlined

__all__ = [
    "apply_move",
    "grant",
    "grant_effect",
    "list_moves",
    "next_round",
    "redeal",
    "set_up",
    "write_game",
    "write_items",
    "write_round",
    "write_seat",
]


@inlined
def score(state: State, seat: int) -> int:
    return state.players[seat].score


@inlined
def tie_break(state: State, seat: int) -> int:
    """Players level on points share the win."""
    return 0
