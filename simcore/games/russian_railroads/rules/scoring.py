"""Scoring: each round, and at the end."""

from typing import Any

from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.counts import count_of
from simcore.games.russian_railroads.rules.gains import award
from simcore.games.russian_railroads.rules.income import industry_income, line_income
from simcore.games.russian_railroads.rules.rulebook import EndBonusCard, Rules
from simcore.games.russian_railroads.rules.state import Player, State
from simcore.games.russian_railroads.rules.terms import LINE_COUNT, MAX_NUMBER
from simcore.kernel.bits import lowest
from simcore.kernel.compiler import compiled, inlined


@compiled
def score_round(state: State, rules: Rules) -> None:
    for seat in range(rules.players):
        player = state.players[seat]
        before = player.score
        for line in range(LINE_COUNT):
            award(player, line, line_income(player, rules, line))
        award(player, terms.FROM_INDUSTRY, industry_income(player, rules))
        player.income = player.score - before


@inlined
def card_points(card: EndBonusCard, count: int) -> int:
    if card.at_least == 0:
        return card.points * count
    if 0 < card.more_at_least <= count:
        return card.more_points
    return card.points if count >= card.at_least else 0


@compiled
def extra_engineers(player: Player, rules: Rules) -> int:
    count, cards = 0, player.end_bonuses
    while cards:
        card = rules.end_bonuses[lowest(cards)]
        count += card.points if card.counts == terms.FOR_MAJORITY else 0
        cards &= cards - 1
    return count


def majority_claim(engineers: Any, extra: Any, top: Any, needs_engineer: int) -> Any:
    """The higher claim wins, and 0 wins nothing. A tie in number goes to the highest-numbered engineer.

    It is plain arithmetic, so that whole columns of stored boards can be scored by it too.
    """
    return ((engineers + extra) * (MAX_NUMBER + 1) + top) * (engineers + extra * (1 - needs_engineer) > 0)


compiled_claim = inlined(majority_claim)


@inlined
def _claim_of(player: Player, rules: Rules) -> int:
    extra = extra_engineers(player, rules)
    return compiled_claim(player.engineer_count, extra, player.top_engineer, rules.majority_needs_engineer)


@compiled
def majority_points(state: State, rules: Rules, seat: int) -> int:
    claim, ahead = _claim_of(state.players[seat], rules), 0
    for other in range(rules.players):
        ahead += 1 if _claim_of(state.players[other], rules) > claim else 0
    return rules.engineer_majority[ahead] if claim > 0 else 0


@compiled
def score_game(state: State, rules: Rules) -> None:
    for pick in range(state.pick_count):
        item = state.ledger[state.picks[pick]]
        player, card = state.players[item.seat], rules.end_bonuses[item.thing]
        item.points = card_points(card, count_of(player, rules, card.counts))
        award(player, terms.FROM_END_BONUS, item.points)
    for seat in range(rules.players):
        award(state.players[seat], terms.FROM_MAJORITY, majority_points(state, rules, seat))
