"""How the play loop seats a bot, and asks it for a move."""

from typing import Any

from simcore.bots import any_kind
from simcore.bots.protocol import Bots
from simcore.bots.search import search, sit_down
from simcore.kernel.compiler import inlined
from simcore.kernel.protocol import Engine, LiveGame

__all__ = ["choose", "sit_down"]


@inlined
def choose(game: Engine, bots: Bots, live: LiveGame, rules: Any, who: int, count: int) -> int:
    if count == 1:
        return live.moves[0]
    profile = bots.profiles[who]
    best = any_kind.rate_moves(game, bots, live, rules, profile, count)
    if profile.search_budget > 0 and bots.valuation.worth_searching(live.state):
        return search(game, any_kind, bots, live, rules, profile, count)
    return live.moves[best]
