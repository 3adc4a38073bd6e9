"""The worth of engineers, of the majority race and of end-bonus cards."""

from math import sqrt

from simcore.games.russian_railroads.heuristic.counts import growth
from simcore.games.russian_railroads.heuristic.memory import Memory
from simcore.games.russian_railroads.heuristic.promise import engineer_promise
from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.counts import count_of
from simcore.games.russian_railroads.rules.rulebook import Rules
from simcore.games.russian_railroads.rules.scoring import card_points, extra_engineers
from simcore.games.russian_railroads.rules.state import State
from simcore.kernel.bits import has
from simcore.kernel.compiler import compiled


@compiled
def _expected_prize(state: State, rules: Rules, memory: Memory, count: int, top: int) -> float:
    """Rivals count with the engineers that they show: their cards are secret."""
    doubt = 0.1 + abs(memory.weights.majority_doubt) * (rules.rounds - state.round_number)
    none, one, two, three = 1.0, 0.0, 0.0, 0.0  # the chance that so many rivals end ahead
    for i in range(rules.players - 1):
        rival = state.players[i + int(i >= state.to_move)]
        lead = (rival.engineer_count - count + int(rival.top_engineer >= top) - 0.5) / doubt
        ahead = 0.5 + 0.5 * lead / sqrt(1 + lead * lead)
        behind = 1 - ahead
        none, one, two, three = (
            none * behind,
            one * behind + none * ahead,
            two * behind + one * ahead,
            three * behind + two * ahead,
        )
    prizes = rules.engineer_majority
    return none * prizes[0] + one * prizes[1] + two * prizes[2] + three * prizes[3]


@compiled
def majority_gain(state: State, rules: Rules, memory: Memory, more: int, number: int) -> float:
    """Of `more` engineers, the highest of them with that number; 0 for an end-bonus card."""
    player = state.players[state.to_move]
    count, top = player.engineer_count + extra_engineers(player, rules), player.top_engineer
    if rules.majority_needs_engineer and player.engineer_count == 0:  # cards count only once there is an engineer
        if number == 0:
            hired = _expected_prize(state, rules, memory, count + 1, top)
            return memory.hope * (_expected_prize(state, rules, memory, count + 1 + more, top) - hired)
        count, more = 0, count + more
    after = _expected_prize(state, rules, memory, count + more, max(top, number))
    return after - _expected_prize(state, rules, memory, count, top)


@compiled
def engineer_worth(state: State, rules: Rules, memory: Memory, engineer: int) -> float:
    if engineer == terms.NOTHING:
        return 0.0
    weights, action = memory.weights, rules.actions[engineer]
    uses = (
        weights.engineer_use * memory.rounds * engineer_promise(state.players[state.to_move], rules, memory, engineer)
    )
    uses += weights.engineer_round * memory.rounds + weights.engineer_number * action.number * memory.hope
    if not has(memory.races_known, engineer):
        memory.races[engineer] = majority_gain(state, rules, memory, 1, action.number)
        memory.races_known |= 1 << engineer
    race = weights.majority * memory.races[engineer]
    units, rise = memory.card_units, max(0, action.number - state.players[state.to_move].top_engineer)
    counted = units[terms.PER_ENGINEER] + action.number * units[terms.PER_ENGINEER_NUMBER]
    counted += rise * units[terms.PER_TOP_ENGINEER]
    return weights.engineer * memory.hope + uses + race + counted


@compiled
def end_bonus_worth(state: State, rules: Rules, memory: Memory, choice: int) -> float:
    if choice == rules.end_bonus_count:
        return float(rules.declined_card_points)
    card = rules.end_bonuses[choice]
    if card.counts == terms.FOR_MAJORITY:
        return majority_gain(state, rules, memory, card.points, 0)
    count = count_of(state.players[state.to_move], rules, card.counts)
    expected = count + growth(memory, card.counts, count)
    if card.at_least:
        return float(card_points(card, int(expected + 0.5)))
    most = (
        rules.gaps
        if card.counts == terms.PER_FACTORY
        else terms.LINE_COUNT
        if card.counts == terms.PER_FINISHED_LINE
        else 1000
    )
    return card.points * min(expected, most)
