"""Monte Carlo search: play the best-rated moves on, in worlds that the player cannot tell apart."""

from math import inf, sqrt
from typing import Any

from simcore.bots.any_kind import look, rate_moves
from simcore.bots.network import LOGIT_MARGINS, outlook
from simcore.bots.protocol import Bots, PackedProfile
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.protocol import OVER, ROUND_SCORED, Engine, LiveGame, branch
from simcore.kernel.records import clear_record
from simcore.kernel.streams import CHANCE, FIRST_BOT, stream

# Halving. The rating counts as much as this many play-outs, so that a small budget does not chase noise.
RATING_PLAYOUTS = 1.5
WINDOW_1 = 0.6  # a network of format 1 plays out no move that is so many close margins behind the best

# Elimination.
GAP = 0.35  # a move is dropped once its sum trails by this much, times the root of its play-outs
DECIDED = 0.01  # with less of a chance to win or to lose, the first choice stands

# By the format of the weights: what the lead counts beside the win, and how much of a play-out's weight each of the
# mover's turns passes on to the later ones.
LEAD_SHARE, DECAY = 2.5, 0.8
LEAD_SHARE_1, DECAY_1 = 1.0, 1.0


@inlined
def _halves(profile: PackedProfile) -> bool:
    """Heuristic bots and networks of format 1 search by halving, and later networks by elimination."""
    return bool(profile.is_format_1 or not profile.network)


@inlined
def _prepare_root(bots: Bots, live: LiveGame, rules: Any, profile: PackedProfile) -> None:
    """Rivals are taken to think as this bot does, from a blank memory."""
    branch(bots.root, live, bots.players)
    for number in range(bots.players):
        seat = bots.root.seats[number]
        seat.draws = seat.random_turns = seat.stray_turn = 0
        if number != live.state.to_move:
            clear_record(seat.memory)
        look(bots, bots.root, rules, profile, number)


@compiled
def _play_out(
    game: Engine, bots: Bots, live: LiveGame, rules: Any, profile: PackedProfile, move: int, key: int
) -> float:
    """How well the move ends: from -1 for a loss to 1 for a win, and with `search_turns` a share of the lead."""
    lead_share, decay = (LEAD_SHARE_1, DECAY_1) if _halves(profile) else (LEAD_SHARE, DECAY)
    spare, players = bots.spare, bots.players
    state, me = spare.state, live.state.to_move
    branch(spare, bots.root, players)
    game.redeal(state, rules, me, stream(key, CHANCE))
    for seat in range(players):
        spare.seats[seat].key = stream(key, FIRST_BOT + seat)
    game.apply_move(state, rules, move)
    total, weight, turn = 0.0, 1.0, live.state.turn
    while state.phase != OVER:
        if state.phase == ROUND_SCORED:
            game.next_round(state, rules)
            continue
        count = game.list_moves(state, rules, spare.moves)
        place = rate_moves(game, bots, spare, rules, profile, count) if count > 1 else 0
        judged = count > 1 and state.to_move == me and spare.seats[me].judged
        if judged and profile.search_turns and state.turn > turn:
            chance, lead = outlook(bots, spare, profile)
            value, turn = 2 * chance - 1 + lead_share * lead, state.turn
            if turn - live.state.turn >= profile.search_turns:
                return total + weight * value
            total, weight = total + weight * (1 - decay) * value, weight * decay
        game.apply_move(state, rules, spare.moves[place])
    rival = -(2**40)
    for seat in range(players):
        if seat != me:
            rival = max(rival, game.score(state, seat))
    lead = (game.score(state, me) - rival) / bots.close_margin
    if profile.search_turns:
        return total + weight * ((1.0 if lead > 0 else -1.0 if lead < 0 else 0.0) + lead_share * lead)
    return lead / sqrt(1 + lead * lead)


@compiled
def _bring_best_forward(live: LiveGame, count: int, wanted: int) -> None:
    moves, values = live.moves, live.values
    for place in range(wanted):
        best = place
        for i in range(place + 1, count):
            if values[i] > values[best]:
                best = i
        moves[place], moves[best] = moves[best], moves[place]
        values[place], values[best] = values[best], values[place]


@compiled
def _keep_within(live: LiveGame, count: int, wanted: int, window: float) -> int:
    """Bring up to `wanted` moves forward, none of them more than `window` behind the best, and return how many."""
    kept = min(count, wanted)
    _bring_best_forward(live, count, kept)
    while live.values[0] - live.values[kept - 1] > window:
        kept -= 1
    return kept


@compiled
def _try_world(
    game: Engine, bots: Bots, live: LiveGame, rules: Any, profile: PackedProfile, alive: int, world: int
) -> None:
    """All candidates meet the same worlds, which count from 1."""
    seat = live.seats[live.state.to_move]
    key = stream(stream(seat.key, seat.draws), world)
    if world == 1:
        _prepare_root(bots, live, rules, profile)
    for i in range(alive):
        live.values[i] += _play_out(game, bots, live, rules, profile, live.moves[i], key)


@compiled
def _by_halving(game: Engine, bots: Bots, live: LiveGame, rules: Any, profile: PackedProfile, count: int) -> int:
    window = WINDOW_1 * bots.close_margin if profile.network else inf
    alive = _keep_within(live, count, profile.search_width, window)
    for i in range(alive):
        live.values[i] *= RATING_PLAYOUTS / bots.close_margin
    halvings, world = 1, 0
    while 1 << halvings < alive:
        halvings += 1
    while alive > 1:
        for _ in range(max(1, profile.search_budget // (halvings * alive))):
            world += 1
            _try_world(game, bots, live, rules, profile, alive, world)
        alive = _keep_within(live, alive, (alive + 1) // 2, inf)
    return live.moves[0]


@compiled
def _by_elimination(game: Engine, bots: Bots, live: LiveGame, rules: Any, profile: PackedProfile, count: int) -> int:
    """A move at the edge of the window starts half a win behind. Most soon drop out, so the close calls get more."""
    chance, window = outlook(bots, live, profile)[0], bots.features.search_window(live.state)
    for i in range(count):
        live.values[i] /= window * LOGIT_MARGINS * bots.close_margin
    alive = _keep_within(live, count, profile.search_width if DECIDED <= chance <= 1 - DECIDED else 1, 1.0)
    world = spent = 0
    while alive > 1 and spent < profile.search_budget:
        world, spent = world + 1, spent + alive
        _try_world(game, bots, live, rules, profile, alive, world)
        alive = _keep_within(live, alive, alive, GAP * sqrt(world))
    return live.moves[0]


@inlined
def search(game: Engine, bots: Bots, live: LiveGame, rules: Any, profile: PackedProfile, count: int, best: int) -> int:
    """The move to make, of those that the bot has rated. Without a search it is the one at the place `best`."""
    if _halves(profile):
        if bots.valuation.worth_searching(live.state):
            return _by_halving(game, bots, live, rules, profile, count)
    elif live.seats[live.state.to_move].judged and bots.features.search_window(live.state) > 0:
        return _by_elimination(game, bots, live, rules, profile, count)
    return live.moves[best]
