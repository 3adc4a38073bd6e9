"""The facts about a move that weights of format 1 were trained on. Stored runs need them just as they are."""

from typing import Annotated, Any

from simcore.bots.features import Scale
from simcore.games.russian_railroads.features.view import (
    SECRET_CARD,
    View,
    is_routine,
    majority_prize,
    observe,
    plan_points,
)
from simcore.games.russian_railroads.rules import bag as bags
from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.counts import add_rates, count_of, two_best_locomotives
from simcore.games.russian_railroads.rules.income import line_income
from simcore.games.russian_railroads.rules.legal import (
    card_engineer,
    option_effect,
)
from simcore.games.russian_railroads.rules.moves import open_options
from simcore.games.russian_railroads.rules.rulebook import Effect, Rules
from simcore.games.russian_railroads.rules.scoring import card_points, extra_engineers
from simcore.games.russian_railroads.rules.state import Player, State
from simcore.games.russian_railroads.rules.terms import (
    BLACK,
    COLOUR_COUNT,
    LINE_COUNT,
    NOTHING,
    SLOTS,
    TRANSSIB,
)
from simcore.games.russian_railroads.rules.track import is_met, reach
from simcore.kernel.bits import lowest
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.records import Ints, clear_record, copy_record

__all__ = ["MoveView", "View", "describe_move", "is_routine", "observe", "plan_points", "prepare"]

# About what things are worth, to pick the option that stands for an `or`. First the kinds of the bag.
ROUGH_POINTS = (6, 6, 9, 12, 15, 9, 7, 9, 9, 15, 15, 15)
ROUGH_PIECE, ROUGH_PRIZE = 8, 30
OPTION_STRESS = 2  # an option that is new to a network has no head of its own, so its facts must say all


class MoveView:
    steps: Annotated[Ints, bags.KINDS, Scale(2)]
    doublers: int
    roubles: int
    workers: int
    temporary_workers: int
    tokens: int
    end_bonuses: int
    repeats: int
    engineer_number: Annotated[int, Scale(10)]
    points: Annotated[int, Scale(10)]  # at once, or for an end-bonus card as things stand
    income: Annotated[int, Scale(20)]  # summed over the rounds left
    later: Annotated[Ints, bags.KINDS, Scale(2)]  # from an engineer or a factory that the move brings
    later_doublers: int
    later_points: Annotated[int, Scale(10)]
    later_repeats: int
    cost: int
    rouble_cost: int
    own_engineer: int
    leaves_nothing: int
    unlocks: int
    beyond_reach: int
    nears_reward: int  # the marker is then two steps or less from a special space
    rise: Annotated[int, Scale(4)]  # of a line's reach
    displaced: Annotated[int, Scale(4)]
    same_marker: int


@compiled
def prepare(state: State, rules: Rules, view: View, notes: Any, forecasts: Any) -> View:
    player = state.players[state.to_move]
    if not (state.decision == terms.ACTION or state.decision == terms.MOVE_ON or state.decision >= terms.REPEAT):
        return view
    for colour in range(1, COLOUR_COUNT):
        rise = rules.track_points[player.revalued, colour] - rules.track_points[player.revalued, colour - 1]
        view.step_gains[colour] = 0
        for line in range(LINE_COUNT):
            space = player.track[line, colour] + 1
            if view.room[line, colour] and space <= reach(player, line):
                doubled = line == TRANSSIB and space <= player.doublers
                view.step_gains[colour] = max(view.step_gains[colour], rise * (1 + doubled))
    return view


@inlined
def _tally(player: Player, rules: Rules, view: View, effect: Effect) -> int:
    if not effect.unusual:
        return effect.point
    best_two = two_best_locomotives(player) if effect.locomotive_points else 0
    return effect.point + effect.engineer_points * view.engineer_numbers + best_two


@compiled
def _roughly(player: Player, rules: Rules, view: View, effect: Effect) -> int:
    points = _tally(player, rules, view, effect)
    points += ROUGH_PIECE * (effect.doubler + effect.rouble + effect.temporary_worker + 2 * effect.repeats)
    prizes = effect.worker + effect.black_worker + effect.hire + effect.card_engineer + effect.extra_locomotive
    prizes += effect.token + effect.card + effect.end_bonus + effect.second_marker + effect.medal + effect.revaluation
    for kind in range(bags.KINDS):
        points += ROUGH_POINTS[kind] * bags.held(effect.bag, kind)
    return points + ROUGH_PRIZE * prizes


@compiled
def _work_out(state: State, rules: Rules, view: View, effect: Effect) -> None:
    """Facts are amounts. So a rate shows as what it gives now, and an `or` as its richest option that is open."""
    player, best, most = state.players[state.to_move], effect, -(2**40)
    options = open_options(state, rules, player, effect.options) or effect.options
    while options:
        option = option_effect(state, rules, lowest(options))
        options &= options - 1
        copy_record(state.counted, option)
        add_rates(state.counted, player, rules, option)
        points = _roughly(player, rules, view, state.counted)
        if points > most:
            best, most = option, points
    copy_record(state.counted, best)
    add_rates(state.counted, player, rules, best)
    state.counted.varies = 1  # for `describe_move` to take it back


@inlined
def _as_shown(state: State, rules: Rules, view: View, effect: Effect) -> Effect:
    """Good until the next call."""
    if not effect.varies:
        return effect
    _work_out(state, rules, view, effect)
    return state.counted


@compiled
def _brings(state: State, rules: Rules, view: View, written: Effect, times: int, facts: MoveView) -> None:
    player, effect = state.players[state.to_move], _as_shown(state, rules, view, written)
    bag = effect.bag
    while bag:
        kind = lowest(bag) // bags.BITS
        facts.later[kind] += times * bags.held(bag, kind)
        bag -= bags.held(bag, kind) * bags.one(kind)
    facts.later_doublers += times * effect.doubler
    facts.later_repeats += times * effect.repeats
    facts.later_points += times * (_tally(player, rules, view, effect) + SECRET_CARD * effect.end_bonus)


@compiled
def _gives(state: State, rules: Rules, view: View, written: Effect, facts: MoveView) -> None:
    player, effect = state.players[state.to_move], _as_shown(state, rules, view, written)
    bag = effect.bag
    while bag:
        kind = lowest(bag) // bags.BITS
        count = bags.held(bag, kind)
        facts.steps[kind] += count
        if 0 < kind < COLOUR_COUNT and state.decision != terms.EFFECT and state.decision != terms.PLACE_LOCOMOTIVE:
            facts.income += count * view.step_gains[kind] * view.scorings
        bag -= count * bags.one(kind)
    facts.doublers += effect.doubler
    facts.roubles += effect.rouble
    facts.points += _tally(player, rules, view, effect)
    # In the printed game a move's points hardly vary, so a network has learned to weigh income far better.
    if state.decision == terms.OPTION:
        facts.income += OPTION_STRESS * _roughly(player, rules, view, effect)
    elif written.varies:
        facts.income += effect.point
    if effect.doubler:
        doublers, player.doublers = player.doublers, min(player.doublers + effect.doubler, rules.doubler_spaces)
        facts.income += (line_income(player, rules, TRANSSIB) - view.own.incomes[TRANSSIB]) * view.scorings
        player.doublers = doublers
    if effect.unusual:
        facts.workers += effect.worker + effect.black_worker
        facts.temporary_workers += effect.temporary_worker
        facts.tokens += effect.token
        facts.end_bonuses += effect.end_bonus
        facts.repeats += effect.repeats
        if effect.revaluation or effect.medal:
            revalued, medal = player.revalued, player.medal
            player.revalued, player.medal = revalued | effect.revaluation, medal | effect.medal
            for line in range(LINE_COUNT):
                facts.income += (line_income(player, rules, line) - view.own.incomes[line]) * view.scorings
            player.revalued, player.medal = revalued, medal
        engineer = state.for_hire if effect.hire else card_engineer(state, rules) if effect.card_engineer else NOTHING
        if engineer != NOTHING:
            facts.engineer_number = rules.actions[engineer].number
            _brings(state, rules, view, rules.actions[engineer].effect, 1, facts)


@compiled
def _line_changed(state: State, rules: Rules, view: View, line: int, specials: int, facts: MoveView) -> None:
    """With the move made on the player's own board."""
    player = state.players[state.to_move]
    facts.income += (line_income(player, rules, line) - view.own.incomes[line]) * view.scorings
    specials &= ~player.rewarded
    while specials:
        special = rules.specials[lowest(specials)]
        specials &= specials - 1
        if is_met(player, special):
            effect = _as_shown(state, rules, view, special.effect)
            facts.tokens += effect.token
            facts.workers += effect.worker
            facts.points += effect.point
        elif 0 <= special.space - player.track[line, special.colour] <= 2 and special.reach <= reach(player, line):
            facts.nears_reward = 1


@compiled
def _describe_effect(state: State, rules: Rules, view: View, move: int, facts: MoveView) -> None:
    player = state.players[state.to_move]
    if move < terms.FIRST_MARKER:
        line, colour = divmod(move, COLOUR_COUNT)
        player.track[line, colour] += 1
        space = player.track[line, colour]
        _line_changed(state, rules, view, line, rules.track_specials[line, colour], facts)
        player.track[line, colour] -= 1
        facts.beyond_reach, facts.same_marker = space > reach(player, line), view.room[line, colour] > 1
        facts.points += rules.end_points[line] if colour == BLACK and space == rules.length[line] else 0
        for later in range(1, COLOUR_COUNT if move == 0 else 0):
            facts.unlocks += rules.unlock_space[later] == space
    elif move <= terms.SECOND_MARKER:
        step = player.industry[move - terms.FIRST_MARKER] + 1
        facts.income = (rules.industry_points[step] - rules.industry_points[step - 1]) * view.scorings
        if rules.gap_at[step] != NOTHING:
            _gives(state, rules, view, rules.factories[player.factories[rules.gap_at[step]]], facts)
        elif move == terms.FIRST_MARKER:
            _gives(state, rules, view, rules.industry_effects[step], facts)
    elif move >= terms.NEW_FACTORY:
        _brings(state, rules, view, rules.factories[rules.tile_number[(move - terms.NEW_FACTORY) // 2]], 1, facts)


@compiled
def describe_move(state: State, rules: Rules, view: View, move: int, facts: MoveView) -> None:
    """A move is tried on the player's own board where that is simplest, and taken back."""
    player, decision = state.players[state.to_move], state.decision
    if decision == terms.EFFECT:
        _describe_effect(state, rules, view, move, facts)
    elif decision == terms.ACTION or decision == terms.MOVE_ON or decision == terms.REPEAT:
        if move < rules.action_count:
            action = rules.actions[move]
            _gives(state, rules, view, action.effect, facts)
            if decision == terms.ACTION:
                facts.cost, facts.rouble_cost = action.workers, action.roubles
                facts.own_engineer = (player.engineers >> move) & 1
                facts.rouble_cost += max(0, action.workers - view.own.in_hand + view.own.roubles)
                facts.leaves_nothing = action.workers + action.roubles == view.own.in_hand
    elif decision == terms.PLACE_LOCOMOTIVE:
        line, slot = divmod(move, SLOTS)
        facts.displaced, player.locomotives[line, slot] = player.locomotives[line, slot], state.now.locomotive
        _line_changed(state, rules, view, line, rules.line_specials[line], facts)
        facts.rise, player.locomotives[line, slot] = state.now.locomotive - facts.displaced, facts.displaced
    elif decision == terms.REPLACE_FACTORY:
        times = 0
        for marker in range(player.markers):
            times += player.industry[marker] <= rules.industry_limit[move]
        _brings(state, rules, view, rules.factories[state.now.factory], times, facts)
        _brings(state, rules, view, rules.factories[player.factories[move]], -times, facts)
    elif decision == terms.END_BONUS:
        facts.points = rules.declined_card_points
        if move < rules.end_bonus_count:
            card = rules.end_bonuses[move]
            facts.points = card_points(card, count_of(player, rules, card.counts))
            if card.counts == terms.FOR_MAJORITY:
                extra = extra_engineers(player, rules) + card.points
                facts.points = majority_prize(state, rules, state.to_move, extra) - view.majority
    elif decision == terms.OPTION:
        _gives(state, rules, view, option_effect(state, rules, move), facts)
    else:
        gifts = (
            rules.tokens if decision == terms.TOKEN else rules.cards if decision == terms.CARD else rules.start_bonuses
        )
        _gives(state, rules, view, gifts[move], facts)
    if state.counted.varies:
        clear_record(state.counted)
