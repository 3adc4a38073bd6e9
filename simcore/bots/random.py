"""The bot that takes any legal move."""

from typing import Any

from simcore.bots.protocol import Bots, PackedProfile, Seat
from simcore.kernel.compiler import inlined
from simcore.kernel.protocol import Engine, LiveGame
from simcore.kernel.streams import draw


@inlined
def draw_move(seat: Seat, count: int) -> int:
    seat.draws += count > 1
    return draw(seat.key, seat.draws, count)


@inlined
def rate_moves(game: Engine, bots: Bots, live: LiveGame, rules: Any, profile: PackedProfile, count: int) -> int:
    for i in range(count):
        live.values[i] = 0.0
    return draw_move(live.seats[live.state.to_move], count)
