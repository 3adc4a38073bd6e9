"""The race for the country majorities."""

from math import sqrt

from simcore.games.dynasties.bot.mind import Mind, chance
from simcore.games.dynasties.rulebook import Rules
from simcore.games.dynasties.state import State
from simcore.kernel.bits import has
from simcore.kernel.compiler import compiled

TYPICAL_TILE = 20.0


@compiled
def presence_worth(state: State, rules: Rules, mind: Mind, seat: int, country: int, have: int) -> tuple[float, float]:
    """The worth to a seat of one more presence than `have`, and its chance of a place as it is.

    Each rival is taken to finish ahead or not on their own, by a chance that follows from the lead and the time left.
    """
    weights, tile = mind.weights, rules.country_tiles[state.country_tile[country]]
    sureness = 1.0 / (0.05 + abs(weights.race_doubt) + abs(weights.race_drift) * sqrt(mind.rival_turns))
    first, second, first_after, second_after = 1.0, 0.0, 1.0, 0.0
    for other in range(rules.players):
        if other != seat:
            lead = have + 0.5 - state.players[other].presence[country]  # a tie is enough
            level, level_after = chance(lead * sureness), chance((lead + 1.0) * sureness)
            first, second = first * level, second * level + first * (1.0 - level)
            first_after, second_after = (
                first_after * level_after,
                second_after * level_after + first_after * (1.0 - level_after),
            )
    if have == 0:
        first, second = 0.0, 0.0
    extra = rules.upgrader_points if has(state.players[seat].upgraders, country) else 0
    gain = (first_after - first) * (tile.first + extra) + (second_after - second) * (tile.second + extra)
    lasting = weights.presence * (tile.first + tile.second) / TYPICAL_TILE * min(1.0, mind.rival_turns)
    return mind.far * (weights.majority * gain + lasting), first + second
