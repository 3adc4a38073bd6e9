"""Where to place: an action's worth, less its pieces, sooner if a rival could take it."""

from simcore.games.russian_railroads.heuristic.effects import (
    black_worker_step_worth,
    effect_worth,
    rouble_worth,
    simple_worth,
    value_industry,
    value_repeat,
    value_tiles,
)
from simcore.games.russian_railroads.heuristic.engineers import engineer_worth
from simcore.games.russian_railroads.heuristic.lines import space_points
from simcore.games.russian_railroads.heuristic.memory import AHEAD, Memory
from simcore.games.russian_railroads.heuristic.shares import only_if
from simcore.games.russian_railroads.rules import bag as bags
from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.legal import doubler_room
from simcore.games.russian_railroads.rules.moves import black_step_repeats, pieces_in_hand
from simcore.games.russian_railroads.rules.rulebook import Action, Rules
from simcore.games.russian_railroads.rules.state import State
from simcore.games.russian_railroads.rules.terms import BROWN, COLOUR_COUNT, MAX_PLAYERS, ROUBLE, TRANSSIB
from simcore.games.russian_railroads.rules.track import unlocked
from simcore.kernel.bits import has, lowest
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.records import Floats, Ints


@compiled
def _size_up_rivals(state: State, rules: Rules, memory: Memory) -> bool:
    """What rivals who can still place would gain, from their open boards. Says whether there are any."""
    for colour in range(BROWN, COLOUR_COUNT):
        memory.rival_steps[colour] = -1.0
    memory.rival_doubler, memory.rival_factories, active = 0.0, 0.0, 0
    for seat in range(MAX_PLAYERS):
        active |= ((state.players[seat].passed == 0) & (pieces_in_hand(state.players[seat]) > 0)) << seat
    rivals = active = active & ~(1 << state.to_move)
    while rivals:
        rival = state.players[lowest(rivals)]
        rivals &= rivals - 1
        for colour in range(BROWN, COLOUR_COUNT):
            rise = max(0, rules.track_rises[rival.revalued, colour]) << (rival.track[TRANSSIB, colour] < rival.doublers)
            rise = (rise + 1) * unlocked(rival, rules, colour) - 1
            memory.rival_steps[colour] = max(memory.rival_steps[colour], rise * memory.rounds)
        doubled = space_points(rival, rules, rival.doublers + 1) * (doubler_room(state, rules, rival) > 0)
        memory.rival_doubler = max(memory.rival_doubler, doubled * memory.rounds)
        memory.rival_factories = max(memory.rival_factories, rival.factory_count)
    return active != 0


@inlined
def _safe_actions(state: State, rules: Rules, memory: Memory) -> int:
    """The set of those that will still be there on the next turn."""
    safe = rules.endless_actions | state.players[state.to_move].engineers
    for colour in range(BROWN, COLOUR_COUNT):
        safe |= rules.rich_actions[colour] * (memory.rival_steps[colour] < 0)
    return safe


@inlined
def _urgency(memory: Memory, action: Action, last_of_pile: float) -> float:
    """What taking an action before the rivals adds: they cannot have it, and it cannot be lost."""
    weights, gives, kind = memory.weights, action.gives, action.kinds[0]
    worth = weights.block_doubler * gives.doublers * memory.rival_doubler
    worth += weights.block_industry * gives.industry * memory.rival_factories
    worth += weights.block_track * gives.rich_steps * memory.rival_steps[action.rich_colour]
    worth += gives.any_kind * memory.rushes[kind]
    worth += memory.racers * (weights.race_doubler * gives.doublers + weights.race_first_place * gives.first_place)
    worth += memory.racers * weights.race_pieces * gives.pieces
    return worth + gives.tiles * last_of_pile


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
def _value_gains(state: State, rules: Rules, memory: Memory, moves: Ints, count: int) -> int:
    """What each action gives, before its cost. Returns the set of them."""
    player, offered = state.players[state.to_move], 0
    for i in range(count):
        offered |= 1 << moves[i]
    offered &= ~(1 << rules.action_count)
    giving, repeating = rules.giving_actions, rules.repeating_actions
    if offered & (giving[bags.LOCOMOTIVE] | giving[bags.FACTORY] | giving[bags.TILE] | repeating):
        value_tiles(state, rules, memory)
    if offered & (giving[bags.INDUSTRY] | repeating):
        value_industry(state, rules, memory, AHEAD)
    if offered & repeating:
        value_repeat(state, rules, memory)
    simple, others = offered & rules.simple_actions, offered & ~rules.simple_actions
    while simple:
        memory.gains[lowest(simple)] = simple_worth(memory, rules.actions[lowest(simple)])
        simple &= simple - 1
    while others:
        memory.gains[lowest(others)] = effect_worth(state, rules, memory, rules.actions[lowest(others)].effect)
        others &= others - 1
    stepping = offered & black_step_repeats(player, rules) if state.decision == terms.REPEAT else 0
    if player.pieces[terms.BLACK_WORKER] and state.decision == terms.ACTION:
        stepping = offered & rules.black_actions
    while stepping:
        memory.gains[lowest(stepping)] += black_worker_step_worth(rules, memory)
        stepping &= stepping - 1
    return offered


@inlined
def rate_gains(state: State, rules: Rules, memory: Memory, moves: Ints, count: int, values: Floats) -> None:
    _value_gains(state, rules, memory, moves, count)
    for i in range(count):
        values[i] = memory.gains[moves[i]]


@compiled
def rate_actions(state: State, rules: Rules, memory: Memory, moves: Ints, count: int, values: Floats) -> None:
    player, weights = state.players[state.to_move], memory.weights
    _value_next_hire(state, rules, memory)
    offered = _value_gains(state, rules, memory, moves, count)
    contested = _size_up_rivals(state, rules, memory)
    safe = _safe_actions(state, rules, memory)
    last_round, kept = state.round_number == rules.rounds, memory.card_units[terms.PER_ROUBLE]
    roubles = 0 if last_round and not kept else player.pieces[ROUBLE]  # those worth keeping
    hand = pieces_in_hand(player) - roubles
    best, second, fallback, endless, cheap = 0.0, 0.0, 0.0, 0.0, offered & rules.cheap_actions
    while cheap:
        move = lowest(cheap)
        cheap &= cheap - 1
        gain = memory.gains[move]
        best, second = max(best, gain), max(second, min(best, gain))
        fallback = max(fallback, only_if(has(safe, move), gain))
        endless = max(endless, only_if(has(rules.endless_actions, move), gain))
    claims = offered & (rules.claiming_actions[0] | rules.claiming_actions[1])
    while claims:
        place = rules.actions[lowest(claims)].effect.second_place
        memory.gains[lowest(claims)] = _turn_order_worth(state, rules, memory, place, fallback)
        claims &= claims - 1
    price = weights.piece + weights.piece_share * second
    if last_round:
        price = weights.last_piece + weights.last_piece_share * second
    price = max(0.0, price + weights.piece_endless * endless - weights.piece_plenty * hand)
    rouble = kept if last_round else rouble_worth(state, rules, memory, 1, 1)
    last_rouble = only_if((roubles > 0) & (not last_round), memory.first_rouble)
    last_of_pile = only_if(state.piles[state.top_tile] == 1, weights.last_of_pile)
    urgent, can_wait, reserved = ~safe * contested, 0, 0  # `reserved`: workers that safe actions deserve
    for i in range(count):
        if moves[i] == rules.action_count:
            values[i] = -(price + 10) * hand
            continue
        action = rules.actions[moves[i]]
        workers = min(hand, action.workers + action.roubles * (roubles == 0))
        spent = action.workers + action.roubles - workers
        lost = spent * rouble + only_if(spent == roubles, last_rouble)
        worth = memory.gains[moves[i]] - (workers * price + lost)
        values[i] = worth + only_if(has(urgent, moves[i]), _urgency(memory, action, last_of_pile))
        waits = has(safe, moves[i]) & (worth > 0)
        can_wait, reserved = can_wait | waits << i, reserved + workers * waits
    can_wait *= contested & (hand > reserved)
    while can_wait:
        values[lowest(can_wait)] *= weights.haste
        can_wait &= can_wait - 1
