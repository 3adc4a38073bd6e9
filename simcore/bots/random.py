"""The bot that takes any legal move."""

from typing import Any

from simcore.bots.protocol import Bots, PackedProfile
from simcore.kernel.compiler import inlined
from simcore.kernel.protocol import Engine, LiveGame
from simcore.kernel.streams import draw


@inlined
def rate_moves(game: Engine, bots: Bots, live: LiveGame, rules: Any, profile: PackedProfile, count: int) -> int:
    for i in range(count if profile.search_budget else 0):  # nothing else reads them
        live.values[i] = 0.0
    seat = live.seats[live.state.to_move]
    seat.draws += 1
    return draw(seat.key, seat.draws, count)
