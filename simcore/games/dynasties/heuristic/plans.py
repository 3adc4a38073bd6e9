"""The plans, and the choice between them at the start of each round."""

from simcore.bots.protocol import PackedProfile
from simcore.games.dynasties.heuristic.memory import Memory
from simcore.games.dynasties.rules import terms
from simcore.games.dynasties.rules.rulebook import Rules
from simcore.games.dynasties.rules.state import State
from simcore.games.dynasties.rules.terms import CROWN, PRINCE, PRINCESS
from simcore.kernel.bits import how_many, lowest
from simcore.kernel.compiler import compiled
from simcore.kernel.records import blend_record

PLAN_NAMES = ("crowns", "weddings", "cards", "balanced")
CROWNS, WEDDINGS, CARDS, BALANCED = range(len(PLAN_NAMES))

# The weights that make each plan what it is. Tuning leaves them alone, or it would make one plan of them all.
PLAN_MARKS = {"crowns": ("crown",), "weddings": ("wedding",), "cards": ("goal", "scoring_draw")}


@compiled
def _commitment(state: State, rules: Rules, seat: int, plan: int) -> float:
    """How far a player has gone a plan's way, from what lies open."""
    player = state.players[seat]
    if plan == CROWNS:
        return float(how_many(player.cities & rules.with_symbol[CROWN]))
    if plan == WEDDINGS:
        return 0.5 * how_many(player.cities & state.married)
    return 0.5 * how_many(player.scoring_cards) if plan == CARDS else 0.0


@compiled
def _opening(state: State, rules: Rules, plan: int) -> float:
    """The chances that the board and the bot's own cards offer a plan."""
    player, chances = state.players[state.to_move], 0.0
    vacant = (state.vacant[PRINCE] | state.vacant[PRINCESS]) & ~player.cities
    if plan == BALANCED:
        return 0.0
    if plan == WEDDINGS:
        return 0.25 * how_many((state.vacant[PRINCE] ^ state.vacant[PRINCESS]) & ~player.cities)
    wanted, cards = 0, player.scoring_cards
    while cards:
        card = rules.scoring_cards[lowest(cards)]
        cards &= cards - 1
        if card.goal == terms.CITIES:
            wanted |= card.cities
    if plan == CROWNS:
        chances, wanted = 0.5 * how_many(wanted & vacant & rules.with_symbol[CROWN]), rules.with_symbol[CROWN]
    cards = player.hand & rules.with_action[terms.GOLD_PLACE]
    while cards:
        chances += min(1, wanted & vacant & rules.specials[lowest(cards)].cities)
        cards &= cards - 1
    return chances


@compiled
def choose_plan(state: State, rules: Rules, profile: PackedProfile, memory: Memory) -> None:
    late = (state.round_number - 1) / rules.rounds
    weights, best, most = memory.weights, 0, 0.0
    for i in range(profile.plan_count):
        plan = profile.plans[i]
        blend_record(weights, profile.early[plan], profile.late[plan], 1.0 - late, late)
        crowding = 0.0
        for other in range(rules.players):
            if other != state.to_move:
                crowding += _commitment(state, rules, other, plan) / (rules.players - 1)
        fit = _commitment(state, rules, state.to_move, plan) + _opening(state, rules, plan)
        appeal = weights.appeal + weights.appeal_fit * fit - weights.appeal_crowding * crowding
        if memory.plan == plan + 1:
            appeal += weights.loyalty
        if i == 0 or appeal > most:
            best, most = plan, appeal
    memory.plan, memory.planned_round, memory.foresight = best + 1, state.round_number, profile.foresight
    if memory.opening_plan == 0:
        memory.opening_plan = memory.plan


@compiled
def follow_plan(profile: PackedProfile, memory: Memory, progress: float) -> None:
    """Set the weights for a point in the game, from 0 at its start to 1 at its end."""
    blend_record(
        memory.weights, profile.early[memory.plan - 1], profile.late[memory.plan - 1], 1.0 - progress, progress
    )
