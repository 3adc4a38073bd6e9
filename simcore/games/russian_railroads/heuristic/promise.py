"""The worth of an effect that will come later, on a board that is not known yet."""

from math import inf

from simcore.games.russian_railroads.heuristic.counts import growth
from simcore.games.russian_railroads.heuristic.memory import Memory
from simcore.games.russian_railroads.rules import bag as bags
from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.counts import add_rate, count_of, engineer_numbers, two_best_locomotives
from simcore.games.russian_railroads.rules.moves import unplaced_tokens
from simcore.games.russian_railroads.rules.rulebook import FEW_KINDS, Effect, Rules
from simcore.games.russian_railroads.rules.state import Player
from simcore.kernel.bits import has, lowest
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.records import copy_record

# For each kind in a bag, the kind whose promise it has.
STAND_IN = (0, 1, 2, 2, 2, 5, 1, 7, 7, 11, 11, 11)


@inlined
def gift_worth(player: Player, rules: Rules, memory: Memory, effect: Effect) -> float:
    """The parts of an effect that are worth the same now and later."""
    weights = memory.weights
    worth = effect.worker * (weights.worker * memory.rounds + memory.card_units[terms.PER_EXTRA_WORKER])
    worth += effect.end_bonus * weights.end_bonus + effect.card * weights.card
    worth += effect.end_bonus * memory.card_units[terms.PER_END_BONUS]
    worth += effect.temporary_worker * weights.temporary_worker
    if effect.token and unplaced_tokens(player, rules):
        worth += weights.token + memory.card_units[terms.PER_TOKEN]
    if effect.engineer_points:
        worth += engineer_numbers(player, rules)
    if effect.locomotive_points:
        worth += two_best_locomotives(player)
    return worth


@compiled
def _fixed_promise(player: Player, rules: Rules, memory: Memory, effect: Effect) -> float:
    weights, bag = memory.weights, effect.bag
    worth = effect.point + effect.doubler * weights.promise_doubler + effect.rouble * weights.rouble
    while bag:
        kind = lowest(bag) // bags.BITS
        count = bags.held(bag, kind)
        worth += count * weights.promise[STAND_IN[kind]]
        bag -= count * bags.one(kind)
    if effect.unusual:
        worth += gift_worth(player, rules, memory, effect) + effect.repeats * weights.promise_repeat
        worth += effect.engineer_points * weights.promise_engineers * memory.hope
        worth += effect.locomotive_points * weights.promise_locomotives * memory.hope
    return worth


@compiled
def _counted_promise(player: Player, rules: Rules, memory: Memory, effect: Effect) -> float:
    """Each count is taken as it should be halfway from now to the end."""
    copy_record(memory.counted_later, effect)
    for i in range(effect.rate_count):
        rate = effect.rates[i]
        count = count_of(player, rules, rate.counts)
        add_rate(memory.counted_later, rate, int(count + growth(memory, rate.counts, count) / 2 + 0.5))
    return _fixed_promise(player, rules, memory, memory.counted_later)


@compiled
def _varying_promise(player: Player, rules: Rules, memory: Memory, effect: Effect) -> float:
    if not effect.options:
        return _counted_promise(player, rules, memory, effect)
    best, options = -inf, effect.options
    while options:
        best = max(best, _counted_promise(player, rules, memory, rules.options[lowest(options)]))
        options &= options - 1
    return best


@inlined
def promise(player: Player, rules: Rules, memory: Memory, effect: Effect) -> float:
    if effect.varies:
        return _varying_promise(player, rules, memory, effect)
    return _fixed_promise(player, rules, memory, effect)


@inlined
def engineer_promise(player: Player, rules: Rules, memory: Memory, engineer: int) -> float:
    action = rules.actions[engineer]
    if not has(rules.simple_actions, engineer):
        return promise(player, rules, memory, action.effect)
    worth = float(action.effect.point)
    for at in range(FEW_KINDS):
        worth += action.amounts[at] * memory.weights.promise[STAND_IN[action.kinds[at]]]
    return worth
