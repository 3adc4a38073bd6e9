"""The worth of each choice, for every kind of decision."""

from simcore.bots.protocol import PackedProfile
from simcore.games.russian_railroads.heuristic.actions import rate_actions, rate_gains
from simcore.games.russian_railroads.heuristic.effects import (
    effect_worth,
    factory_worth,
    replacement_worth,
    value_industry,
    value_repeat,
    value_tiles,
)
from simcore.games.russian_railroads.heuristic.engineers import end_bonus_worth
from simcore.games.russian_railroads.heuristic.lines import chain_worth, doublers_worth, locomotive_worth, split_steps
from simcore.games.russian_railroads.heuristic.memory import AHEAD, INDUSTRY_AHEAD, Memory
from simcore.games.russian_railroads.heuristic.plans import take_stock
from simcore.games.russian_railroads.rules import bag as bags
from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.bag import held
from simcore.games.russian_railroads.rules.legal import option_effect
from simcore.games.russian_railroads.rules.moves import factory_number
from simcore.games.russian_railroads.rules.rulebook import Effect, Rules
from simcore.games.russian_railroads.rules.state import State
from simcore.games.russian_railroads.rules.terms import COLOUR_COUNT, GRAY
from simcore.games.russian_railroads.rules.track import line_and_colour
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.records import Floats, Ints

# Effects that do not compete are put in order by multiples of this: what opens the way goes first.
SOONER = 100.0


@inlined
def _step_worth(memory: Memory, waiting: int, choice: int) -> float:
    """The best average over the steps that this one could begin."""
    line, colour = line_and_colour(choice)
    own, wild = held(waiting, colour), held(waiting, bags.ANY_COLOUR)
    steps = own + wild + held(waiting, bags.BLACK_OR_GRAY) * (colour <= GRAY)
    first = best = memory.steps[line, colour, 1]
    for count in range(2, AHEAD + 1):
        if count <= steps:
            best = max(best, memory.steps[line, colour, count] / count)
    if wild + (1 if own else 0) > 1 or (colour + 1 < COLOUR_COUNT and held(waiting, colour + 1)):
        opened = memory.opened[line, colour]
        best = max(best, first + opened / 2 if own else (first + opened) / 2)
    return best + SOONER * ((COLOUR_COUNT - colour) * (own > 0))


@compiled
def _rate_effects(state: State, rules: Rules, memory: Memory, moves: Ints, count: int, values: Floats) -> None:
    player, waiting = state.players[state.to_move], state.now.required + state.now.optional
    industry = min(held(waiting, bags.INDUSTRY) + held(waiting, bags.AGAIN), INDUSTRY_AHEAD)
    if industry:
        split_steps(memory)
        value_industry(state, rules, memory, industry)
    for i in range(count):
        choice = moves[i]
        if choice < terms.FIRST_MARKER:
            values[i] = _step_worth(memory, waiting, choice)
        elif choice <= terms.SECOND_MARKER:
            marker, best = choice - terms.FIRST_MARKER, -SOONER
            for steps in range(1, industry + 1):
                best = max(best, memory.marker_steps[marker, steps] + memory.marker_steps[1 - marker, industry - steps])
            values[i] = best + (6 * SOONER if held(waiting, bags.INDUSTRY) else 0.0)
        elif choice == terms.TAKE_DOUBLER:
            values[i] = doublers_worth(player, rules, memory, 1)
        elif choice == terms.TAKE_LOCOMOTIVE:
            values[i] = 8 * SOONER + locomotive_worth(player, rules, memory, state.top_tile)
        elif choice >= terms.NEW_FACTORY:
            values[i] = 8 * SOONER + factory_worth(player, rules, memory, factory_number(rules, choice))
        elif choice == terms.LAPSE:
            values[i] = -2 * SOONER
        else:  # a token may bring the second marker, in time for the industry steps; otherwise see the board first
            values[i] = 7 * SOONER if industry else -SOONER


@inlined
def _piece_worth(state: State, rules: Rules, piece: int) -> float:
    """Keep roubles, and the black worker for black track. Some rules allow a repeat only for an own worker."""
    action = rules.actions[state.now.action]
    if piece == terms.BLACK_WORKER:
        return SOONER * (4 if action.shows_black else 1)
    if piece == terms.WORKER:
        return SOONER * (3 if action.workers == 1 and action.repeatable and not rules.repeat_any_piece else 1.5)
    return 2 * SOONER if piece == terms.TEMPORARY_WORKER else 0.0


@inlined
def _opening_worth(memory: Memory, effect: Effect) -> float:
    """The first move of a game shapes the rest in ways that the other weights do not see."""
    opening = memory.weights.opening
    worth = opening[0] * (effect.bag & bags.STEPS != 0) + opening[1] * held(effect.bag, bags.INDUSTRY)
    return worth + opening[2] * effect.doubler + opening[3] * effect.rouble


@inlined
def rate_plainly(state: State, rules: Rules, moves: Ints, count: int, values: Floats) -> bool:
    """Which piece pays, and whether to let the one effect that is left lapse."""
    if state.decision == terms.PAY:
        for i in range(count):
            values[i] = _piece_worth(state, rules, moves[i])
        return True
    values[0], values[1] = 0.0, -SOONER
    return state.decision == terms.EFFECT and count == 2 and moves[1] == terms.LAPSE


@compiled
def _rate_by_weights(state: State, rules: Rules, memory: Memory, moves: Ints, count: int, values: Floats) -> None:
    decision, player = state.decision, state.players[state.to_move]
    if decision != terms.EFFECT and decision != terms.PLACE_LOCOMOTIVE:
        split_steps(memory)
    if decision == terms.EFFECT:
        _rate_effects(state, rules, memory, moves, count, values)
    elif decision == terms.ACTION:
        rate_actions(state, rules, memory, moves, count, values)
    elif decision == terms.MOVE_ON or decision == terms.REPEAT:
        rate_gains(state, rules, memory, moves, count, values)
    elif decision == terms.PLACE_LOCOMOTIVE:
        for i in range(count):
            values[i] = chain_worth(player, rules, memory, state.now.locomotive, moves[i])
    elif decision == terms.REPLACE_FACTORY:
        for i in range(count):
            values[i] = replacement_worth(player, rules, memory, state.now.factory, moves[i])
    elif decision == terms.END_BONUS:
        for i in range(count):
            values[i] = end_bonus_worth(state, rules, memory, moves[i])
    elif decision == terms.OPTION:
        value_tiles(state, rules, memory)
        value_industry(state, rules, memory, INDUSTRY_AHEAD)
        value_repeat(state, rules, memory)
        for i in range(count):
            values[i] = effect_worth(state, rules, memory, option_effect(state, rules, moves[i]))
    else:
        value_tiles(state, rules, memory)
        value_industry(state, rules, memory, INDUSTRY_AHEAD)
        gifts = (
            rules.tokens if decision == terms.TOKEN else rules.cards if decision == terms.CARD else rules.start_bonuses
        )
        for i in range(count):
            values[i] = effect_worth(state, rules, memory, gifts[moves[i]])
            values[i] += _opening_worth(memory, gifts[moves[i]]) if decision == terms.START_BONUS else 0.0


@inlined
def rate_moves(
    state: State, rules: Rules, profile: PackedProfile, memory: Memory, moves: Ints, count: int, values: Floats
) -> None:
    if not rate_plainly(state, rules, moves, count, values):
        take_stock(state, rules, profile, memory)
        _rate_by_weights(state, rules, memory, moves, count, values)


@inlined
def worth_searching(state: State) -> bool:
    return state.decision <= terms.MOVE_ON or state.decision >= terms.TOKEN
