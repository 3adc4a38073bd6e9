"""How the play loop seats a bot, and asks it for a move."""

from typing import Any

from simcore.bots import any_kind, random
from simcore.bots.network import credit_plan, outlook
from simcore.bots.protocol import Bots
from simcore.bots.search import search
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.protocol import OVER, Engine, LiveGame
from simcore.kernel.records import Ints, clear_record
from simcore.kernel.streams import FIRST_BOT, stream


@compiled
def take_over(bots: Bots, live: LiveGame, rules: Any, lineup: Ints) -> None:
    """A position from which games will branch."""
    for seat in range(bots.players):
        live.seats[seat].accumulator.owner = 0  # it may be left from another batch
        any_kind.look(bots, live, rules, bots.profiles[lineup[seat]], seat)


@compiled
def begin_game(bots: Bots, live: LiveGame, lineup: Ints, key: int, index: int, dealt: bool) -> None:
    """Game `index` of the batch, newly dealt or a branch from a position."""
    for number in range(bots.players):
        seat, profile = live.seats[number], bots.profiles[lineup[number]]
        seat.key, seat.game = stream(key, FIRST_BOT + number), index
        detour = bots.trace.detours[min(index, len(bots.trace.detours) - 1)]
        seat.random_turns, seat.stray_turn = detour[0], detour[1]
        seat.plan = seat.opening_plan = seat.judged = seat.last_step = 0
        seat.memory.plan, seat.memory.opening_plan, seat.plan_points = 0, 0, 0.0
        if profile.plan_count or profile.network:  # clearing it takes a twentieth of a random game
            clear_record(seat.memory)
        if dealt or profile.learning:
            seat.accumulator.owner = 0


@compiled
def note_plans(bots: Bots, live: LiveGame, rules: Any, lineup: Ints) -> None:
    """After each round, and at the end. A network declares no plan, so what it has built names one."""
    for number in range(bots.players):
        seat, profile = live.seats[number], bots.profiles[lineup[number]]
        if not profile.network:
            seat.opening_plan, seat.plan = seat.memory.opening_plan, seat.memory.plan
            continue
        if profile.learning and profile.leaning_steps:
            credit_plan(bots.features, live, rules, profile, bots.trace, number, bots.close_margin)
        has_finals = profile.learning and live.state.phase == OVER
        for forecast in range(bots.networks[profile.network - 1].forecast_count if has_finals else 0):
            bots.trace.finals[seat.game, number, forecast] = bots.features.measure(live.state, rules, number, forecast)
        most = -1.0
        for plan in range(bots.plan_count):
            points = bots.features.plan_points(live.state, rules, number, plan)
            if points > most:
                seat.plan, most = plan + 1, points
        seat.opening_plan = seat.opening_plan or seat.plan


@inlined
def choose(game: Engine, bots: Bots, live: LiveGame, rules: Any, who: int, count: int) -> int:
    profile = bots.profiles[who]
    # For a random bot, a draw is quicker than asking whether there is a choice.
    if profile.plan_count | profile.network | profile.search_budget == 0:
        return live.moves[random.draw_move(live.seats[live.state.to_move], count)]
    if count == 1:
        return live.moves[0]
    best = any_kind.rate_moves(game, bots, live, rules, profile, count)
    if profile.search_budget > 0:
        return search(game, bots, live, rules, profile, count, best)
    return live.moves[best]


@inlined
def win_chance(bots: Bots, live: LiveGame, who: int) -> float:
    """After `choose`, if the mover's seat has `judged`."""
    return outlook(bots, live, bots.profiles[who])[0]
