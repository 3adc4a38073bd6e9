"""Where to place: an action's worth, less its pieces, sooner if a rival could take it."""

from simcore.games.russian_railroads.heuristic.effects import (
    black_worker_step_worth,
    effect_worth,
    rouble_worth,
    value_industry,
    value_repeat,
    value_tiles,
)
from simcore.games.russian_railroads.heuristic.engineers import engineer_worth
from simcore.games.russian_railroads.heuristic.lines import space_points
from simcore.games.russian_railroads.heuristic.memory import AHEAD, Memory
from simcore.games.russian_railroads.heuristic.promise import STAND_IN
from simcore.games.russian_railroads.rules import bag as bags
from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.legal import doubler_room
from simcore.games.russian_railroads.rules.moves import pieces_in_hand, repeats_black_step
from simcore.games.russian_railroads.rules.rulebook import Action, Rules
from simcore.games.russian_railroads.rules.state import State
from simcore.games.russian_railroads.rules.terms import BROWN, COLOUR_COUNT, ROUBLE, TRANSSIB
from simcore.games.russian_railroads.rules.track import unlocked
from simcore.kernel.bits import has, lowest
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.records import Floats, Ints

RICH_TRACK = (1 << (bags.BITS * COLOUR_COUNT)) - (1 << (bags.BITS * BROWN))


@compiled
def _size_up_rivals(state: State, rules: Rules, memory: Memory) -> bool:
    """What rivals who can still place would gain, from their open boards. Says whether there are any."""
    for colour in range(BROWN, COLOUR_COUNT):
        memory.rival_steps[colour] = -1.0
    memory.rival_doubler, memory.rival_factories, active = 0.0, 0.0, False
    for seat in range(rules.players):
        rival = state.players[seat]
        if seat == state.to_move or rival.passed or pieces_in_hand(rival) == 0:
            continue
        active = True
        for colour in range(BROWN, COLOUR_COUNT):
            if unlocked(rival, rules, colour):
                rise = rules.track_points[rival.revalued, colour] - rules.track_points[rival.revalued, colour - 1]
                doubled = 2 if rival.track[TRANSSIB, colour] < rival.doublers else 1
                memory.rival_steps[colour] = max(memory.rival_steps[colour], rise * doubled * memory.rounds, 0.0)
        if doubler_room(state, rules, rival) > 0:
            memory.rival_doubler = max(
                memory.rival_doubler, space_points(rival, rules, rival.doublers + 1) * memory.rounds
            )
        memory.rival_factories = max(memory.rival_factories, rival.factory_count)
    return active


@inlined
def _is_safe(state: State, rules: Rules, memory: Memory, move: int) -> bool:
    """Whether an action will still be there on the next turn."""
    action = rules.actions[move]
    if action.never_fills or has(state.players[state.to_move].engineers, move):
        return True
    rich = action.effect.bag & RICH_TRACK
    return rich != 0 and memory.rival_steps[lowest(rich) // bags.BITS] < 0


@inlined
def _urgency(state: State, memory: Memory, action: Action) -> float:
    """What taking an action before the rivals adds: they cannot have it, and it cannot be lost."""
    weights, effect = memory.weights, action.effect
    worth = weights.block_doubler * effect.doubler * memory.rival_doubler
    worth += weights.block_industry * bags.held(effect.bag, bags.INDUSTRY) * memory.rival_factories
    if effect.bag & RICH_TRACK:
        colour = lowest(effect.bag & RICH_TRACK) // bags.BITS
        worth += weights.block_track * bags.held(effect.bag, colour) * memory.rival_steps[colour]
    if effect.bag:
        kind = STAND_IN[lowest(effect.bag) // bags.BITS]
        worth += weights.rush[kind] + memory.racers * weights.race[kind]
    worth += memory.racers * (weights.race_doubler * effect.doubler + weights.race_first_place * effect.first_place)
    worth += memory.racers * weights.race_pieces * min(1, effect.rouble + effect.temporary_worker)
    if effect.bag & bags.TILES and state.piles[state.top_tile] == 1:
        worth += weights.last_of_pile
    return worth


@compiled
def _turn_order_worth(state: State, rules: Rules, memory: Memory, place: int, fallback: float) -> float:
    player, weights = state.players[state.to_move], memory.weights
    worth = weights.place_gained * (player.place - place) + rules.pass_points[place] - rules.pass_points[player.place]
    worth += weights.second_place if place else weights.first_place
    if place == 0 and player.pieces[ROUBLE]:
        worth += weights.next_hire * memory.next_engineer
    return worth + weights.move_on * fallback


@inlined
def _value_next_hire(state: State, rules: Rules, memory: Memory) -> None:
    """A rouble is worth keeping for a good engineer, above all by the player who will move first."""
    weights, claim = memory.weights, state.claims[0]
    coming = state.engineer_row[state.round_number] if state.round_number < rules.rounds else terms.NOTHING
    memory.next_engineer = max(0.0, engineer_worth(state, rules, memory, coming))
    first = claim == state.to_move or (claim == terms.NOBODY and state.players[state.to_move].place == 0)
    share = weights.rouble_to_hire_first if first else weights.rouble_to_hire
    memory.first_rouble = weights.first_rouble + share * memory.next_engineer


@compiled
def rate_gains(state: State, rules: Rules, memory: Memory, moves: Ints, count: int, values: Floats) -> None:
    """What each action gives, before its cost. The choice after the last action gives nothing."""
    player = state.players[state.to_move]
    wanted, repeats = 0, 0
    for i in range(count):
        if moves[i] < rules.action_count:
            effect = rules.actions[moves[i]].effect
            wanted, repeats = wanted | effect.may_give, repeats | effect.may_repeat
    if wanted & bags.TILES or repeats:
        value_tiles(state, rules, memory)
    if bags.held(wanted, bags.INDUSTRY) or repeats:
        value_industry(state, rules, memory, AHEAD)
    if repeats:
        value_repeat(state, rules, memory)
    black_worker = player.pieces[terms.BLACK_WORKER] if state.decision == terms.ACTION else 0
    for i in range(count):
        values[i] = 0.0
        if moves[i] < rules.action_count:
            action = rules.actions[moves[i]]
            values[i] = effect_worth(state, rules, memory, action.effect)
            repeated = state.decision == terms.REPEAT and repeats_black_step(player, rules, moves[i])
            if repeated or (black_worker and action.shows_black):
                values[i] += black_worker_step_worth(rules, memory)


@compiled
def rate_actions(state: State, rules: Rules, memory: Memory, moves: Ints, count: int, values: Floats) -> None:
    player, weights = state.players[state.to_move], memory.weights
    _value_next_hire(state, rules, memory)
    rate_gains(state, rules, memory, moves, count, values)
    contested = _size_up_rivals(state, rules, memory)
    last_round, kept = state.round_number == rules.rounds, memory.card_units[terms.PER_ROUBLE]
    roubles = 0 if last_round and not kept else player.pieces[ROUBLE]  # those worth keeping
    hand = pieces_in_hand(player) - roubles
    best, second, fallback, endless, safe = 0.0, 0.0, 0.0, 0.0, 0
    for i in range(count):
        if moves[i] < rules.action_count:
            safe |= (1 if _is_safe(state, rules, memory, moves[i]) else 0) << i
            if rules.actions[moves[i]].workers == 1 and rules.actions[moves[i]].roubles == 0:
                best, second = max(best, values[i]), max(second, min(best, values[i]))
                fallback = max(fallback, values[i]) if has(safe, i) else fallback
                endless = max(endless, values[i]) if rules.actions[moves[i]].never_fills else endless
    price = weights.piece + weights.piece_share * second
    if last_round:
        price = weights.last_piece + weights.last_piece_share * second
    price = max(0.0, price + weights.piece_endless * endless - weights.piece_plenty * hand)
    reserved = 0  # workers that safe actions deserve
    for i in range(count):
        if moves[i] == rules.action_count:
            values[i] = -(price + 10) * hand
            continue
        action = rules.actions[moves[i]]
        if action.effect.first_place or action.effect.second_place:
            values[i] = _turn_order_worth(state, rules, memory, action.effect.second_place, fallback)
        workers = min(hand, action.workers if roubles else action.workers + action.roubles)
        spent = action.workers + action.roubles - workers
        lost = spent * kept if last_round else rouble_worth(state, rules, memory, roubles - spent, spent)
        values[i] -= workers * price + lost
        if not has(safe, i):
            values[i] += _urgency(state, memory, action) if contested else 0.0
        elif values[i] > 0:
            reserved += workers
    for i in range(count if contested and hand > reserved else 0):
        if has(safe, i) and values[i] > 0:
            values[i] *= weights.haste
