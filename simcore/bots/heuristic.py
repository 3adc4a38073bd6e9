"""The fast bot: take the move that the game's valuation rates highest."""

from math import inf
from typing import Any

from simcore.bots.protocol import BY_HEURISTIC, Bots, PackedProfile
from simcore.kernel.compiler import call, compiled
from simcore.kernel.protocol import Engine, LiveGame
from simcore.kernel.streams import stream, uniform

OVERLOOKED = 1000.0  # points: behind every move that was seen, yet still in order among themselves


@compiled
def rate_moves(game: Engine, bots: Bots, live: LiveGame, rules: Any, profile: PackedProfile, count: int) -> int:
    """Ties go to the first."""
    seat, values = live.seats[live.state.to_move], live.values
    if seat.memory.taste_key == 0:
        seat.memory.taste_key = stream(seat.key, 0)
    if profile.plan_count or not bots.valuation.rate_plainly(live.state, rules, live.moves, count, values):
        call(bots.parts[BY_HEURISTIC], live, rules, profile, count)
    best, most, overlooks = 0, -inf, profile.oversight > 0 and count > 2
    for i in range(count):
        value = values[i] + profile.noise * uniform(seat.key, seat.draws + i)
        if overlooks and uniform(seat.key, seat.draws + count + i) < profile.oversight:
            value -= OVERLOOKED
        values[i], best, most = value, best + (i - best) * (value > most), max(most, value)
    seat.draws += 2 * count
    return best
