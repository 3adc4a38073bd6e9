"""The fast bot: take the move that the game's valuation rates highest."""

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
    if profile.plan_count:
        call(bots.parts[BY_HEURISTIC], live, rules, profile, count)
    else:
        bots.valuation.rate_plainly(live.state, rules, live.moves, count, values)
    best = 0
    for i in range(count):
        values[i] += profile.noise * uniform(seat.key, seat.draws + i)
        if profile.oversight > 0 and count > 2 and uniform(seat.key, seat.draws + count + i) < profile.oversight:
            values[i] -= OVERLOOKED
        if values[i] > values[best]:
            best = i
    seat.draws += 2 * count
    return best
