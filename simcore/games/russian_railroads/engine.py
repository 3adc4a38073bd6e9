"""The game as the kernel sees it: see `kernel.protocol.Engine`."""

from simcore.games.russian_railroads import terms
from simcore.games.russian_railroads.choices import list_moves
from simcore.games.russian_railroads.grants import grant
from simcore.games.russian_railroads.hidden import redeal
from simcore.games.russian_railroads.results import write_game, write_items, write_round, write_seat
from simcore.games.russian_railroads.rounds import next_round, set_up
from simcore.games.russian_railroads.state import State
from simcore.games.russian_railroads.turn import apply_move
from simcore.games.russian_railroads.valuation.rating import rate_moves
from simcore.kernel.compiler import inlined

__all__ = [
    "apply_move",
    "grant",
    "list_moves",
    "next_round",
    "rate_moves",
    "redeal",
    "set_up",
    "write_game",
    "write_items",
    "write_round",
    "write_seat",
]

CLOSE_MARGIN = 60.0


@inlined
def score(state: State, seat: int) -> int:
    return state.players[seat].score


@inlined
def tie_break(state: State, seat: int) -> int:
    """Players level on points share the win."""
    return 0


@inlined
def worth_searching(state: State) -> bool:
    decision = state.decision
    return decision <= terms.MOVE_ON or decision >= terms.TOKEN
