"""The worth of an effect that is carried out now, and of the industry and factories that lead to more effects."""

from math import inf

from simcore.games.russian_railroads.heuristic.engineers import engineer_worth
from simcore.games.russian_railroads.heuristic.lines import doublers_worth, line_factor, locomotive_worth, nearness
from simcore.games.russian_railroads.heuristic.memory import AHEAD, INDUSTRY_AHEAD, Memory
from simcore.games.russian_railroads.heuristic.promise import gift_worth, promise
from simcore.games.russian_railroads.heuristic.shares import only_if
from simcore.games.russian_railroads.rules import bag as bags
from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.counts import add_rates
from simcore.games.russian_railroads.rules.income import track_points
from simcore.games.russian_railroads.rules.legal import card_engineer, doubler_room, marker_room, option_effect
from simcore.games.russian_railroads.rules.moves import black_step_repeats, factory_number, open_options, tiles_on_offer
from simcore.games.russian_railroads.rules.rulebook import FEW_KINDS, Action, Effect, Rules
from simcore.games.russian_railroads.rules.state import Player, State
from simcore.games.russian_railroads.rules.terms import BLACK, NOTHING
from simcore.games.russian_railroads.rules.track import reach
from simcore.kernel.bits import has, lowest
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.records import copy_record


@inlined
def _kind_worth(memory: Memory, kind: int, count: int) -> float:
    worths = memory.kinds[kind]
    if kind == bags.AGAIN:
        return max(memory.kinds[BLACK, 1], memory.kinds[bags.INDUSTRY, 1])
    if count <= AHEAD:
        return worths[count]
    if kind < bags.ANY_COLOUR:
        return worths[AHEAD] * count / AHEAD
    if kind == bags.ANY_COLOUR:
        return worths[2] * count / 2
    if kind == bags.BLACK_OR_GRAY:
        return worths[AHEAD]
    return worths[min(count, INDUSTRY_AHEAD)] if kind == bags.INDUSTRY else count * worths[1]


@compiled
def _unusual_worth(state: State, rules: Rules, memory: Memory, effect: Effect) -> float:
    player, weights = state.players[state.to_move], memory.weights
    worth = gift_worth(player, rules, memory, effect) + effect.repeats * memory.best_repeat
    if effect.hire:
        worth += engineer_worth(state, rules, memory, state.for_hire)
    if effect.card_engineer:
        worth += engineer_worth(state, rules, memory, card_engineer(state, rules))
    if effect.extra_locomotive:
        worth += locomotive_worth(player, rules, memory, rules.extra_locomotive)
    if effect.black_worker:
        worth += (weights.worker + weights.black_worker * rules.black_worker_steps) * memory.rounds
        worth += memory.card_units[terms.PER_EXTRA_WORKER]
    if effect.second_marker and player.markers == 1:
        worth += memory.hope * (
            weights.second_marker + weights.second_marker_use * player.factory_count * memory.rounds
        )
    if effect.revaluation and not player.revalued:
        worth += weights.revaluation * memory.hope * memory.rounds + memory.card_units[terms.IF_REVALUED]
        for line in range(terms.LINE_COUNT):
            reached = reach(player, line)
            more = track_points(player, rules, line, reached, 1) - track_points(player, rules, line, reached, 0)
            worth += more * line_factor(player, rules, line) * memory.rounds
    if effect.medal and not player.medal:
        worth += memory.card_units[terms.IF_MEDAL]
    specials = rules.round_specials if effect.medal and not player.medal else 0
    while specials:
        special = rules.specials[lowest(specials)]
        specials &= specials - 1
        steps, short = (
            special.space - player.track[special.line, special.colour],
            special.reach - reach(player, special.line),
        )
        worth += (
            special.needs_medal * special.round_points * memory.rounds * nearness(memory, weights.medal, steps, short)
        )
    return worth


@inlined
def rouble_worth(state: State, rules: Rules, memory: Memory, held: int, count: int) -> float:
    """Of `count` roubles on top of those held. In the last round they are just workers, unless a card counts them."""
    weights, last_round, kept = memory.weights, state.round_number == rules.rounds, memory.card_units[terms.PER_ROUBLE]
    spent = weights.temporary_worker if last_round else weights.rouble
    worth = count * (max(spent, kept) if kept else spent)
    return worth + only_if((held == 0) & (count > 0) & (not last_round), memory.first_rouble)


@compiled
def _fixed_worth(state: State, rules: Rules, memory: Memory, effect: Effect) -> float:
    worth, bag = float(effect.point), effect.bag
    while bag:
        kind = lowest(bag) // bags.BITS
        count = bags.held(bag, kind)
        worth += _kind_worth(memory, kind, count)
        bag -= count * bags.one(kind)
    if effect.doubler:
        player = state.players[state.to_move]
        worth += doublers_worth(player, rules, memory, min(effect.doubler, doubler_room(state, rules, player)))
    if effect.rouble:
        worth += rouble_worth(state, rules, memory, state.players[state.to_move].pieces[terms.ROUBLE], effect.rouble)
    if effect.unusual:
        worth += _unusual_worth(state, rules, memory, effect)
    return worth


@compiled
def _counted_worth(state: State, rules: Rules, memory: Memory, effect: Effect) -> float:
    copy_record(memory.counted_now, effect)
    add_rates(memory.counted_now, state.players[state.to_move], rules, effect)
    return _fixed_worth(state, rules, memory, memory.counted_now)


@compiled
def _varying_worth(state: State, rules: Rules, memory: Memory, effect: Effect) -> float:
    """An `or` is worth its best option, among those that can be done in full if there are any."""
    if not effect.options:
        return _counted_worth(state, rules, memory, effect)
    best, options = -inf, open_options(state, rules, state.players[state.to_move], effect.options) or effect.options
    while options:
        best = max(best, _counted_worth(state, rules, memory, option_effect(state, rules, lowest(options))))
        options &= options - 1
    return best


@inlined
def effect_worth(state: State, rules: Rules, memory: Memory, effect: Effect) -> float:
    return _varying_worth(state, rules, memory, effect) if effect.varies else _fixed_worth(state, rules, memory, effect)


@inlined
def simple_worth(memory: Memory, action: Action) -> float:
    """`effect_worth`, without a branch, for one of `Rules.simple_actions`."""
    worth = float(action.effect.point)
    for at in range(FEW_KINDS):
        worth += memory.kinds[action.kinds[at], action.amounts[at]]
    return worth


@inlined
def black_worker_step_worth(rules: Rules, memory: Memory) -> float:
    return rules.black_worker_steps * memory.kinds[BLACK, AHEAD] / AHEAD


@compiled
def value_repeat(state: State, rules: Rules, memory: Memory) -> None:
    player = state.players[state.to_move]
    best, targets = 0.0, player.repeatable
    while targets:
        action, simple = rules.actions[lowest(targets)], has(rules.simple_actions, lowest(targets))
        worth = simple_worth(memory, action) if simple else effect_worth(state, rules, memory, action.effect)
        if has(black_step_repeats(player, rules), lowest(targets)):
            worth += black_worker_step_worth(rules, memory)
        best = max(best, worth)
        targets &= targets - 1
    memory.best_repeat = best


@inlined
def _rise_behind(rules: Rules, step: int) -> int:
    """How much the income rises on the step after this one."""
    last = rules.industry_limit[rules.gaps]
    return rules.industry_points[min(step + 1, last)] - rules.industry_points[step]


@compiled
def value_industry(state: State, rules: Rules, memory: Memory, ahead: int) -> None:
    player, weights = state.players[state.to_move], memory.weights
    for count in range(1, INDUSTRY_AHEAD + 1):  # for factories that give industry themselves
        memory.kinds[bags.INDUSTRY, count] = count * weights.promise[bags.INDUSTRY]
    for marker in range(2):
        room, total = min(marker_room(player, rules, marker), ahead), 0.0
        for count in range(1, room + 1):
            step = player.industry[marker] + count
            total += (rules.industry_points[step] - rules.industry_points[step - 1]) * memory.rounds
            total += memory.hope * (weights.second_step if marker else weights.industry_step)
            total += memory.card_units[terms.PER_FIRST_MARKER + marker]
            share = weights.industry_ahead * memory.hope * memory.rounds
            if rules.gap_at[step] != NOTHING:
                factory = rules.factories[player.factories[rules.gap_at[step]]]
                if factory.may_repeat:
                    value_repeat(state, rules, memory)
                total += effect_worth(state, rules, memory, factory) + share * _rise_behind(rules, step)
            if rules.gap_at[step - 1] != NOTHING:
                total -= 0.5 * share * _rise_behind(rules, step - 1)  # some of it was counted on entering
            if has(rules.rewarding_steps, step) and marker == 0:
                total += effect_worth(state, rules, memory, rules.industry_effects[step])
            memory.marker_steps[marker, count] = total
        for count in range(1, INDUSTRY_AHEAD + 1):
            memory.marker_steps[marker, count] = memory.marker_steps[marker, min(count, room)]
    for count in range(1, INDUSTRY_AHEAD + 1):
        best = memory.marker_steps[0, count]
        for second in range(1, count + 1 if player.markers == 2 else 0):
            best = max(best, memory.marker_steps[0, count - second] + memory.marker_steps[1, second])
        memory.kinds[bags.INDUSTRY, count] = best


@inlined
def _markers_before(player: Player, rules: Rules, gap: int) -> int:
    last_open = rules.industry_limit[gap]
    return int(player.industry[0] <= last_open) + (player.markers - 1) * (player.industry[1] <= last_open)


@compiled
def replacement_worth(player: Player, rules: Rules, memory: Memory, number: int, gap: int) -> float:
    new, old = rules.factories[number], rules.factories[player.factories[gap]]
    better = promise(player, rules, memory, new) - promise(player, rules, memory, old)
    return better * memory.weights.factory_use * memory.hope * _markers_before(player, rules, gap)


@compiled
def factory_worth(player: Player, rules: Rules, memory: Memory, number: int) -> float:
    weights, gap = memory.weights, player.factory_count
    if gap == rules.gaps:
        best = 0.0
        for built in range(gap):
            best = max(best, replacement_worth(player, rules, memory, number, built))
        return best
    step = rules.industry_limit[gap] + 1
    waiting = 1 / (1 + 0.5 * (step - 1 - player.industry[0]))
    opened = weights.factory_needed * _rise_behind(rules, step) * memory.rounds * waiting
    uses = (
        weights.factory_use * promise(player, rules, memory, rules.factories[number]) * (player.markers - 1 + waiting)
    )
    hoped = weights.factory + weights.further_factory * gap + opened + uses
    return memory.hope * hoped + memory.card_units[terms.PER_FACTORY]


@compiled
def value_tiles(state: State, rules: Rules, memory: Memory) -> None:
    player, choices = state.players[state.to_move], tiles_on_offer(state, rules) & ~(1 << terms.TAKE_LOCOMOTIVE)
    locomotive, factory = (locomotive_worth(player, rules, memory, state.top_tile), -inf) if state.piled else (0.0, 0.0)
    while choices:
        factory = max(factory, factory_worth(player, rules, memory, factory_number(rules, lowest(choices))))
        choices &= choices - 1
    for count in range(1, AHEAD + 1):
        memory.kinds[bags.LOCOMOTIVE, count], memory.kinds[bags.FACTORY, count] = count * locomotive, count * factory
        memory.kinds[bags.TILE, count] = count * max(locomotive, factory)
