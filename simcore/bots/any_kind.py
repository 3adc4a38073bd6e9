"""The bot of whichever kind a profile describes."""

from typing import Any

from simcore.bots import heuristic, network, random
from simcore.bots.network import outlook
from simcore.bots.protocol import Bots, PackedProfile
from simcore.kernel.compiler import inlined
from simcore.kernel.protocol import Engine, LiveGame

__all__ = ["outlook", "rate_moves"]


@inlined
def rate_moves(game: Engine, bots: Bots, live: LiveGame, rules: Any, profile: PackedProfile, count: int) -> int:
    if profile.network:
        return network.rate_moves(game, bots, live, rules, profile, count)
    if profile.plan_count:
        return heuristic.rate_moves(game, bots, live, rules, profile, count)
    return random.rate_moves(game, bots, live, rules, profile, count)
