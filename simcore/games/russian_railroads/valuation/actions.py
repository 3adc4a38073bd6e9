"""Where to place: an action's worth, less its pieces, sooner if a rival could take it."""

from simcore.games.russian_railroads import bag as bags
from simcore.games.russian_railroads import terms
from simcore.games.russian_railroads.choices import pieces_in_hand
from simcore.games.russian_railroads.rulebook import Action, Rules
from simcore.games.russian_railroads.state import State
from simcore.games.russian_railroads.terms import BLACK, BROWN, COLOUR_COUNT, ROUBLE, TRANSSIB
from simcore.games.russian_railroads.track import unlocked
from simcore.games.russian_railroads.valuation.effects import (
    effect_worth,
    rouble_worth,
    value_industry,
    value_repeat,
    value_tiles,
)
from simcore.games.russian_railroads.valuation.engineers import engineer_worth
from simcore.games.russian_railroads.valuation.lines import space_points
from simcore.games.russian_railroads.valuation.mind import AHEAD, Mind
from simcore.games.russian_railroads.valuation.promise import STAND_IN
from simcore.kernel.bits import has, lowest
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.records import Floats, Ints

RICH_TRACK = (1 << (bags.BITS * COLOUR_COUNT)) - (1 << (bags.BITS * BROWN))


@compiled
def _size_up_rivals(state: State, rules: Rules, mind: Mind) -> bool:
    """What rivals who can still place would gain, from their open boards. Says whether there are any."""
    for colour in range(BROWN, COLOUR_COUNT):
        mind.rival_steps[colour] = -1.0
    mind.rival_doubler, mind.rival_factories, active = 0.0, 0.0, False
    for seat in range(rules.players):
        rival = state.players[seat]
        if seat == state.to_move or rival.passed or pieces_in_hand(rival) == 0:
            continue
        active = True
        for colour in range(BROWN, COLOUR_COUNT):
            if unlocked(rival, rules, colour):
                rise = rules.track_points[rival.revalued, colour] - rules.track_points[rival.revalued, colour - 1]
                doubled = 2 if rival.track[TRANSSIB, colour] < rival.doublers else 1
                mind.rival_steps[colour] = max(mind.rival_steps[colour], rise * doubled * mind.rounds, 0.0)
        if rival.doublers < rules.doubler_spaces:
            mind.rival_doubler = max(mind.rival_doubler, space_points(rival, rules, rival.doublers + 1) * mind.rounds)
        mind.rival_factories = max(mind.rival_factories, rival.factory_count)
    return active


@inlined
def _is_safe(state: State, rules: Rules, mind: Mind, move: int) -> bool:
    """Whether an action will still be there on the next turn."""
    action = rules.actions[move]
    if action.never_fills or has(state.players[state.to_move].engineers, move):
        return True
    rich = action.effect.bag & RICH_TRACK
    return rich != 0 and mind.rival_steps[lowest(rich) // bags.BITS] < 0


@inlined
def _urgency(state: State, mind: Mind, action: Action) -> float:
    """What taking an action before the rivals adds: they cannot have it, and it cannot be lost."""
    weights, effect = mind.weights, action.effect
    worth = weights.block_doubler * effect.doubler * mind.rival_doubler
    worth += weights.block_industry * bags.held(effect.bag, bags.INDUSTRY) * mind.rival_factories
    if effect.bag & RICH_TRACK:
        colour = lowest(effect.bag & RICH_TRACK) // bags.BITS
        worth += weights.block_track * bags.held(effect.bag, colour) * mind.rival_steps[colour]
    if effect.bag:
        kind = STAND_IN[lowest(effect.bag) // bags.BITS]
        worth += weights.rush[kind] + mind.racers * weights.race[kind]
    worth += mind.racers * (weights.race_doubler * effect.doubler + weights.race_first_place * effect.first_place)
    worth += mind.racers * weights.race_pieces * min(1, effect.rouble + effect.temporary_worker)
    if effect.bag & bags.TILES and state.piles[state.top_tile] == 1:
        worth += weights.last_of_pile
    return worth


@compiled
def _turn_order_worth(state: State, rules: Rules, mind: Mind, place: int, fallback: float) -> float:
    player, weights = state.players[state.to_move], mind.weights
    worth = weights.place_gained * (player.place - place) + rules.pass_points[place] - rules.pass_points[player.place]
    worth += weights.second_place if place else weights.first_place
    if place == 0 and player.pieces[ROUBLE]:
        worth += weights.next_hire * mind.next_engineer
    return worth + weights.move_on * fallback


@inlined
def _value_next_hire(state: State, rules: Rules, mind: Mind) -> None:
    """A rouble is worth keeping for a good engineer, above all by the player who will move first."""
    weights, claim = mind.weights, state.claims[0]
    coming = state.engineer_row[state.round_number] if state.round_number < rules.rounds else terms.NOTHING
    mind.next_engineer = max(0.0, engineer_worth(state, rules, mind, coming))
    first = claim == state.to_move or (claim == terms.NOBODY and state.players[state.to_move].place == 0)
    share = weights.rouble_to_hire_first if first else weights.rouble_to_hire
    mind.first_rouble = weights.first_rouble + share * mind.next_engineer


@compiled
def rate_gains(state: State, rules: Rules, mind: Mind, moves: Ints, count: int, values: Floats) -> None:
    """What each action gives, before its cost. The choice after the last action gives nothing."""
    player = state.players[state.to_move]
    wanted, repeats = 0, 0
    for i in range(count):
        if moves[i] < rules.action_count:
            effect = rules.actions[moves[i]].effect
            wanted, repeats = wanted | effect.bag, repeats | effect.repeats
    if wanted & bags.TILES or repeats:
        value_tiles(state, rules, mind)
    if bags.held(wanted, bags.INDUSTRY) or repeats:
        value_industry(state, rules, mind, AHEAD)
    if repeats:
        value_repeat(state, rules, mind)
    black_worker = player.pieces[terms.BLACK_WORKER] if state.decision == terms.ACTION else 0
    for i in range(count):
        values[i] = 0.0
        if moves[i] < rules.action_count:
            action = rules.actions[moves[i]]
            values[i] = effect_worth(state, rules, mind, action.effect)
            if black_worker and action.shows_black:
                values[i] += rules.black_worker_steps * mind.best_steps[BLACK, AHEAD] / AHEAD


@compiled
def rate_actions(state: State, rules: Rules, mind: Mind, moves: Ints, count: int, values: Floats) -> None:
    player, weights = state.players[state.to_move], mind.weights
    _value_next_hire(state, rules, mind)
    rate_gains(state, rules, mind, moves, count, values)
    contested = _size_up_rivals(state, rules, mind)
    roubles = 0 if state.round_number == rules.rounds else player.pieces[ROUBLE]  # those worth keeping
    hand = pieces_in_hand(player) - roubles
    best, second, fallback, endless, safe = 0.0, 0.0, 0.0, 0.0, 0
    for i in range(count):
        if moves[i] < rules.action_count:
            safe |= (1 if _is_safe(state, rules, mind, moves[i]) else 0) << i
            if rules.actions[moves[i]].workers == 1 and rules.actions[moves[i]].roubles == 0:
                best, second = max(best, values[i]), max(second, min(best, values[i]))
                fallback = max(fallback, values[i]) if has(safe, i) else fallback
                endless = max(endless, values[i]) if rules.actions[moves[i]].never_fills else endless
    price = weights.piece + weights.piece_share * second
    if state.round_number == rules.rounds:
        price = weights.last_piece + weights.last_piece_share * second
    price = max(0.0, price + weights.piece_endless * endless - weights.piece_plenty * hand)
    reserved = 0  # workers that safe actions deserve
    for i in range(count):
        if moves[i] == rules.action_count:
            values[i] = -(price + 10) * hand
            continue
        action = rules.actions[moves[i]]
        if action.effect.first_place or action.effect.second_place:
            values[i] = _turn_order_worth(state, rules, mind, action.effect.second_place, fallback)
        workers = min(hand, action.workers if roubles else action.workers + action.roubles)
        spent = action.workers + action.roubles - workers
        values[i] -= workers * price + rouble_worth(state, rules, mind, roubles - spent, spent)
        if not has(safe, i):
            values[i] += _urgency(state, mind, action) if contested else 0.0
        elif values[i] > 0:
            reserved += workers
    for i in range(count if contested and hand > reserved else 0):
        if has(safe, i) and values[i] > 0:
            values[i] *= weights.haste
