"""Monte Carlo search: play the best-rated moves out to the end, in worlds that the player cannot tell apart."""

from math import sqrt
from typing import Any

from simcore.bots.any_kind import look, rate_moves
from simcore.bots.network import outlook
from simcore.bots.protocol import Bots, PackedProfile
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.protocol import OVER, ROUND_SCORED, Engine, LiveGame, branch
from simcore.kernel.records import clear_record
from simcore.kernel.streams import CHANCE, FIRST_BOT, stream

# The rating counts as much as this many play-outs, so that a small budget does not chase noise.
RATING_PLAYOUTS = 1.5
LEAD_SHARE = 1.0  # beside the win, where a network judges: the lead tells moves apart in fewer play-outs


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
    """How well the move ends, from about -1 to 1."""
    spare, players = bots.spare, bots.players
    state, me = spare.state, live.state.to_move
    branch(spare, bots.root, players)
    game.redeal(state, rules, me, stream(key, CHANCE))
    for seat in range(players):
        spare.seats[seat].key = stream(key, FIRST_BOT + seat)
    game.apply_move(state, rules, move)
    while state.phase != OVER:
        if state.phase == ROUND_SCORED:
            game.next_round(state, rules)
            continue
        count = game.list_moves(state, rules, spare.moves)
        place = rate_moves(game, bots, spare, rules, profile, count) if count > 1 else 0
        judged = count > 1 and state.to_move == me and spare.seats[me].judged
        if judged and 0 < profile.search_turns <= state.turn - live.state.turn:
            chance, lead = outlook(bots, spare, profile)
            return 2 * chance - 1 + LEAD_SHARE * lead
        game.apply_move(state, rules, spare.moves[place])
    rival = -(2**40)
    for seat in range(players):
        if seat != me:
            rival = max(rival, game.score(state, seat))
    lead = (game.score(state, me) - rival) / bots.close_margin
    if profile.search_turns:
        return (1.0 if lead > 0 else -1.0 if lead < 0 else 0.0) + LEAD_SHARE * lead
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
def search(game: Engine, bots: Bots, live: LiveGame, rules: Any, profile: PackedProfile, count: int) -> int:
    """Successive halving over moves that the bot has rated. All candidates meet the same worlds."""
    seat = live.seats[live.state.to_move]
    key = stream(seat.key, seat.draws)
    alive = min(count, profile.search_width)
    _bring_best_forward(live, count, alive)
    while profile.search_window and live.values[0] - live.values[alive - 1] > profile.search_window * bots.close_margin:
        alive -= 1
    for i in range(alive):
        live.values[i] *= RATING_PLAYOUTS / bots.close_margin
    halvings = 1
    while 1 << halvings < alive:
        halvings += 1
    world = 0
    if alive > 1:
        _prepare_root(bots, live, rules, profile)
    while alive > 1:
        for _ in range(max(1, profile.search_budget // (halvings * alive))):
            world += 1
            for i in range(alive):
                move = live.moves[i]
                live.values[i] += _play_out(game, bots, live, rules, profile, move, stream(key, world))
        _bring_best_forward(live, alive, (alive + 1) // 2)
        alive = (alive + 1) // 2
    return live.moves[0]
