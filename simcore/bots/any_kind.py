"""The bot of whichever kind a profile describes."""

from typing import Any

from simcore.bots import heuristic, random
from simcore.bots.protocol import BY_NETWORK, BY_NETWORK_1, Bots, PackedProfile
from simcore.kernel.compiler import call, compiled, inlined
from simcore.kernel.protocol import PLAYING, Engine, LiveGame

PLAUSIBLE_MARGINS = 0.16  # a network of format 1 that consults ratings is shown no move rated further below the best


@inlined
def _keep_plausible(live: LiveGame, count: int, least: float) -> int:
    """Bring the moves rated at least so high to the front, and return how many they are."""
    moves, values, kept = live.moves, live.values, 0
    for i in range(count):
        move, value, plausible = moves[i], values[i], values[i] >= least
        moves[i], values[i] = moves[kept], values[kept]
        moves[kept], values[kept] = move, value - heuristic.OVERLOOKED * (not plausible)
        kept += plausible
    return kept


@inlined
def _ask_network(bots: Bots, live: LiveGame, rules: Any, profile: PackedProfile, count: int, chosen: int) -> int:
    network, trace = bots.networks[profile.network - 1], bots.trace
    if profile.is_format_1:
        return call(bots.parts[BY_NETWORK_1], live, rules, profile, network, bots.scratches[1], trace, count, chosen)
    return call(bots.parts[BY_NETWORK], live, rules, profile, network, bots.scratches[0], trace, count, chosen)


@inlined
def _rate_as_network(game: Engine, bots: Bots, live: LiveGame, rules: Any, profile: PackedProfile, count: int) -> int:
    seat, chosen = live.seats[live.state.to_move], 0
    seat.judged = not bots.features.is_routine(live.state, live.moves, count)
    turn = live.state.turn
    if seat.judged and turn > 0 and (turn <= seat.random_turns or turn == seat.stray_turn):
        seat.stray_turn *= turn != seat.stray_turn  # only the turn's first move strays
        return random.rate_moves(game, bots, live, rules, profile, count)
    if profile.consults or profile.imitates or not seat.judged:
        chosen = heuristic.rate_moves(game, bots, live, rules, profile, count)
    if profile.is_format_1 and profile.consults and seat.judged and not profile.imitates:
        window = PLAUSIBLE_MARGINS * bots.close_margin * (1 + profile.leaning_steps)
        count, chosen = _keep_plausible(live, count, live.values[chosen] - window), 0
        seat.judged = count > 1
    return _ask_network(bots, live, rules, profile, count, chosen) if seat.judged else chosen


@compiled
def look(bots: Bots, live: LiveGame, rules: Any, profile: PackedProfile, seat: int) -> None:
    """Bring a seat's accumulator up to the position, so that each branch from here has little to add."""
    if profile.network and not profile.learning and live.state.phase == PLAYING:
        mover, live.state.to_move = live.state.to_move, seat
        _ask_network(bots, live, rules, profile, 0, 0)
        live.state.to_move = mover


@inlined
def rate_moves(game: Engine, bots: Bots, live: LiveGame, rules: Any, profile: PackedProfile, count: int) -> int:
    """Write the worth of each of `live.moves` into `live.values`, in points, and return the place of its choice."""
    if profile.network:
        return _rate_as_network(game, bots, live, rules, profile, count)
    if profile.plan_count:
        return heuristic.rate_moves(game, bots, live, rules, profile, count)
    return random.rate_moves(game, bots, live, rules, profile, count)
