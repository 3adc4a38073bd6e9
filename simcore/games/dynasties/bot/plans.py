"""The plans, and the choice between them at the start of each round."""

from simcore.bots.temperament import Temperament
from simcore.games.dynasties import terms
from simcore.games.dynasties.bits import lowest, size_of
from simcore.games.dynasties.bot.mind import Mind
from simcore.games.dynasties.rulebook import Rules
from simcore.games.dynasties.state import State
from simcore.games.dynasties.terms import CROWN, PRINCE, PRINCESS
from simcore.kernel.compiler import compiled
from simcore.kernel.records import blend_record

PLAN_NAMES = ("crowns", "weddings", "cards", "balanced")
CROWNS, WEDDINGS, CARDS, BALANCED = range(len(PLAN_NAMES))

# The least that each plan gives to its own theme. Without these, tuning would make one plan of the three.
LEAST_CROWN, LEAST_MAJORITY = 1.5, 1.3
LEAST_WEDDING = 3.0
LEAST_GOAL, LEAST_SCORING_DRAW = 1.4, 0.9


@compiled
def _commitment(state: State, rules: Rules, seat: int, plan: int) -> float:
    """How far a player has gone a plan's way, from what lies open."""
    player = state.players[seat]
    if plan == CROWNS:
        return float(size_of(player.cities & rules.with_symbol[CROWN]))
    if plan == WEDDINGS:
        return 0.5 * size_of(player.cities & state.married)
    return 0.5 * size_of(player.scoring_cards) if plan == CARDS else 0.0


@compiled
def _opening(state: State, rules: Rules, plan: int) -> float:
    """The chances that the board and the bot's own cards offer a plan."""
    player, chances = state.players[state.to_move], 0.0
    vacant = (state.vacant[PRINCE] | state.vacant[PRINCESS]) & ~player.cities
    if plan == BALANCED:
        return 0.0
    if plan == WEDDINGS:
        return 0.25 * size_of((state.vacant[PRINCE] ^ state.vacant[PRINCESS]) & ~player.cities)
    wanted, cards = 0, player.scoring_cards
    while cards:
        card = rules.scoring_cards[lowest(cards)]
        cards &= cards - 1
        if card.goal == terms.CITIES:
            wanted |= card.first | card.second
    if plan == CROWNS:
        chances, wanted = 0.5 * size_of(wanted & vacant & rules.with_symbol[CROWN]), rules.with_symbol[CROWN]
    cards = player.hand & rules.with_action[terms.GOLD_PLACE]
    while cards:
        chances += (wanted & vacant) >> rules.specials[lowest(cards)].city & 1
        cards &= cards - 1
    return chances


@compiled
def choose_plan(state: State, rules: Rules, profile: Temperament, mind: Mind) -> None:
    late = (state.round_number - 1) / (rules.rounds - 1) if rules.rounds > 1 else 1.0
    weights, best, most = mind.weights, 0, 0.0
    for i in range(profile.plan_count):
        plan = profile.plans[i]
        blend_record(weights, profile.early[plan], profile.late[plan], 1.0 - late, late)
        crowding = 0.0
        for other in range(rules.players):
            if other != state.to_move:
                crowding += _commitment(state, rules, other, plan) / (rules.players - 1)
        fit = _commitment(state, rules, state.to_move, plan) + _opening(state, rules, plan)
        appeal = weights.appeal + weights.appeal_fit * fit - weights.appeal_crowding * crowding
        if mind.plan == plan + 1:
            appeal += weights.loyalty
        if i == 0 or appeal > most:
            best, most = plan, appeal
    blend_record(weights, profile.early[best], profile.late[best], 1.0 - late, late)
    if best == CROWNS:
        weights.crown, weights.majority = max(weights.crown, LEAST_CROWN), max(weights.majority, LEAST_MAJORITY)
    elif best == WEDDINGS:
        weights.wedding = max(weights.wedding, LEAST_WEDDING)
    elif best == CARDS:
        weights.goal, weights.scoring_draw = (
            max(weights.goal, LEAST_GOAL),
            max(weights.scoring_draw, LEAST_SCORING_DRAW),
        )
    mind.plan, mind.planned_round, mind.foresight = best + 1, state.round_number, profile.foresight
    if mind.opening_plan == 0:
        mind.opening_plan = mind.plan
