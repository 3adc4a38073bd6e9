"""The race for the country majorities."""

from math import sqrt

from simcore.games.dynasties.heuristic.memory import Memory, chance
from simcore.games.dynasties.rules.rulebook import Rules
from simcore.games.dynasties.rules.state import State
from simcore.kernel.bits import has, how_many
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.protocol import MAX_SEATS

TYPICAL_TILE = 20.0
PIECE_POINTS = 3.0  # roughly what a piece in a country, or a scoring card, will bring


@compiled
def size_up_race(state: State, rules: Rules, memory: Memory) -> None:
    """How sure a lead is by now, and how much each seat's loss is worth to the others."""
    weights, mean = memory.weights, 0.0
    memory.sureness = 1.0 / (0.05 + abs(weights.race_doubt) + abs(weights.race_drift) * sqrt(memory.rival_turns))
    if state.round_number < rules.rounds:
        for seat in range(MAX_SEATS):
            memory.threat[seat] = max(0.0, weights.denial)
        return
    for seat in range(rules.players):
        player = state.players[seat]
        pieces = player.presence[0] + player.presence[1] + player.presence[2] + player.presence[3]
        memory.threat[seat] = (player.score + PIECE_POINTS * (pieces + how_many(player.scoring_cards))) / 10
        mean += memory.threat[seat] / rules.players
    for seat in range(rules.players):
        memory.threat[seat] = max(0.0, weights.denial + weights.envy * (memory.threat[seat] - mean))


@inlined
def presence_worth(
    state: State, rules: Rules, memory: Memory, seat: int, country: int, have: int
) -> tuple[float, float, float]:
    """The worth to a seat of one more presence than `have`, and its chances of first and second place as it is.

    Each rival is taken to finish ahead or not on their own, by a chance that follows from the lead and the time left.
    Drawing level wins a place; only going ahead takes one from the rival.
    """
    weights, tile, sureness = memory.weights, rules.country_tiles[state.country_tile[country]], memory.sureness
    most, next_most = 0, 0
    for rival in range(rules.players - 1):
        presence = state.players[rival + (rival >= seat)].presence[country]
        most, next_most = max(most, presence), max(next_most, min(most, presence))
    first_stake, second_stake = tile.first - tile.second, tile.second  # what a rival in each place would lose
    first, second, first_after, second_after, denied = float(min(have, 1)), 0.0, 1.0, 0.0, 0.0
    for rival in range(rules.players - 1):
        other = rival + (rival >= seat)
        presence = state.players[other].presence[country]
        lead = have + 0.5 - presence
        level, after = chance(lead * sureness), chance((lead + 1.0) * sureness)
        first, second = first * level, second * level + first * (1.0 - level)
        first_after, second_after = first_after * after, second_after * after + first_after * (1.0 - after)
        stake = (first_stake if presence == most else second_stake) * (presence >= max(next_most, 1))
        denied += memory.threat[other] * stake * (level - chance((lead - 1.0) * sureness))
    raised = has(state.players[seat].upgraders, country)
    first_prize = tile.first + raised * (rules.upgrader_points + tile.first_raise)
    second_prize = tile.second + raised * (rules.upgrader_points + tile.second_raise)
    gain = (first_after - first) * first_prize + (second_after - second) * second_prize
    lasting = weights.presence * (tile.first + tile.second) / TYPICAL_TILE * min(1.0, memory.rival_turns)
    return memory.far * (weights.majority * gain + denied + lasting), first, second
