"""The bot of whichever kind a profile describes."""

from typing import Any

from simcore.bots import heuristic, network, random
from simcore.bots.protocol import Bots, PackedProfile
from simcore.kernel.compiler import inlined
from simcore.kernel.protocol import Engine, LiveGame


@inlined
def rate_moves(game: Engine, bots: Bots, live: LiveGame, rules: Any, profile: PackedProfile, count: int) -> int:
    """Write the worth of each of `live.moves` into `live.values`, in points, and return the place of its choice."""
    if profile.network:
        return network.rate_moves(game, bots, live, rules, profile, count)
    if profile.plan_count:
        return heuristic.rate_moves(game, bots, live, rules, profile, count)
    return random.rate_moves(game, bots, live, rules, profile, count)
