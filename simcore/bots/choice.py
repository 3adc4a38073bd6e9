"""How the play loop seats a bot, and asks it for a move."""

from typing import Any

from simcore.bots import any_kind
from simcore.bots.network import credit_plan, outlook
from simcore.bots.protocol import Bots
from simcore.bots.search import search, sit_down
from simcore.bots.trace import GAME
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.protocol import Engine, LiveGame
from simcore.kernel.records import Ints
from simcore.kernel.streams import FIRST_BOT, stream


@compiled
def begin_game(bots: Bots, live: LiveGame, key: int, index: int) -> None:
    """Game `index` of the batch."""
    bots.trace.totals[GAME] = index
    for seat in range(bots.players):
        sit_down(live.seats[seat], stream(key, FIRST_BOT + seat), seat)


@compiled
def note_plans(bots: Bots, live: LiveGame, rules: Any, lineup: Ints) -> None:
    """After each round, and at the end. A network declares no plan, so what it has built names one."""
    for number in range(bots.players):
        seat, profile = live.seats[number], bots.profiles[lineup[number]]
        if not profile.network:
            seat.opening_plan, seat.plan = seat.memory.opening_plan, seat.memory.plan
            continue
        if profile.learning and profile.leaning_steps:
            credit_plan(bots, live, rules, profile, number)
        most = -1.0
        for plan in range(bots.plan_count):
            points = bots.features.plan_points(live.state, rules, number, plan)
            if points > most:
                seat.plan, most = plan + 1, points
        seat.opening_plan = seat.opening_plan or seat.plan


@inlined
def choose(game: Engine, bots: Bots, live: LiveGame, rules: Any, who: int, count: int) -> int:
    if count == 1:
        return live.moves[0]
    profile = bots.profiles[who]
    best = any_kind.rate_moves(game, bots, live, rules, profile, count)
    if profile.search_budget > 0 and bots.valuation.worth_searching(live.state):
        return search(game, bots, live, rules, profile, count)
    return live.moves[best]


@inlined
def win_chance(bots: Bots, live: LiveGame, who: int) -> float:
    """After `choose`, if the mover's seat has `judged`."""
    return outlook(bots, live, bots.profiles[who])[0]
