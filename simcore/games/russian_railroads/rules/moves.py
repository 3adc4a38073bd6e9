"""What may be chosen at each decision, as sets."""

from simcore.games.russian_railroads.rules import bag as bags
from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.bag import INDUSTRY, kinds_in, narrowest
from simcore.games.russian_railroads.rules.legal import (
    bag_possible,
    barred_actions,
    doubler_room,
    effect_possible,
    empty_slots,
    marker_room,
    option_effect,
    option_possible,
    rest_possible,
    short_of_room,
    tiles_possible,
)
from simcore.games.russian_railroads.rules.rulebook import Effect, Rules
from simcore.games.russian_railroads.rules.state import Player, State, Turn
from simcore.games.russian_railroads.rules.terms import COLOUR_COUNT, MAX_TILE, MOST_PIECES, ROUBLE
from simcore.games.russian_railroads.rules.track import line_and_colour, markers_with_room, paid_choices
from simcore.kernel.bits import has, list_members, lowest
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.records import Ints

SINGLE_COLOURS = (1 << (bags.BITS * COLOUR_COUNT)) - 1
# While only one of these kinds is required, no choice that it pays for can spoil the rest.
SAFE_KINDS = SINGLE_COLOURS | 31 << (bags.BITS * bags.ANY_COLOUR) | 31 << (bags.BITS * INDUSTRY)


@inlined
def pieces_in_hand(player: Player) -> int:
    return player.pieces[0] + player.pieces[1] + player.pieces[2] + player.pieces[3]


@inlined
def _cannot_spoil(required: int) -> bool:
    """Whether any choice that these effects pay for leaves the rest of them possible."""
    kinds = kinds_in(required)
    return (kinds & (kinds - 1) == 0) & ((required & SAFE_KINDS != 0) | (required == kinds))


@compiled
def repeat_targets(state: State, rules: Rules, player: Player) -> int:
    targets, candidates = 0, player.repeatable
    while candidates:
        action = lowest(candidates)
        if has(player.engineers, action) or effect_possible(state, rules, player, rules.actions[action].effect):
            targets |= 1 << action
        candidates &= candidates - 1
    return targets


@inlined
def can_be_done(state: State, rules: Rules, player: Player, effect: Effect) -> bool:
    """In full, for an effect without options."""
    return (
        repeat_targets(state, rules, player) != 0 if effect.repeats else option_possible(state, rules, player, effect)
    )


@compiled
def open_options(state: State, rules: Rules, player: Player, options: int) -> int:
    """Those that can be done in full."""
    possible = 0
    while options:
        if can_be_done(state, rules, player, option_effect(state, rules, lowest(options))):
            possible |= 1 << lowest(options)
        options &= options - 1
    return possible


@inlined
def black_step_repeats(player: Player, rules: Rules) -> int:
    """The set of actions whose repeat gives a black worker's step again."""
    return player.black_worker_on * rules.repeat_black_step


@compiled
def open_actions(state: State, rules: Rules) -> int:
    """The free spaces and engineers that the player can pay for and, unless they are their own, do in full."""
    player, moving_on = state.players[state.to_move], state.decision == terms.MOVE_ON
    pieces, roubles = min(pieces_in_hand(player), MOST_PIECES), min(player.pieces[ROUBLE], MOST_PIECES)
    paid_for = rules.move_on_actions if moving_on else rules.affordable[pieces, roubles]
    own, public = player.engineers & ~state.taken & paid_for, state.public & ~state.taken & paid_for
    if public == 0:
        return own
    public &= ~barred_actions(state, rules, player)
    short = short_of_room(state, rules, player)
    legal = own | (public & rules.plain_actions & ~short)
    doubtful = public & ~legal & ~(short & rules.rigid_actions) & ~rules.choosing_actions
    while doubtful:
        index = lowest(doubtful)
        doubtful &= doubtful - 1
        if can_be_done(state, rules, player, rules.actions[index].effect):
            legal |= 1 << index
    choosing = public & rules.choosing_actions
    while choosing:
        if open_options(state, rules, player, rules.actions[lowest(choosing)].effect.options):
            legal |= 1 << lowest(choosing)
        choosing &= choosing - 1
    return legal


@compiled
def playable_cards(state: State, rules: Rules, player: Player) -> int:
    playable = 0
    for card in range(rules.card_count):
        if has(state.cards, card) and effect_possible(state, rules, player, rules.cards[card]):
            playable |= 1 << card
    return playable


@inlined
def unplaced_tokens(player: Player, rules: Rules) -> int:
    return ((1 << rules.token_count) - 1) & ~player.tokens


@compiled
def leaves_rest_possible(state: State, rules: Rules, choice: int, rest: int) -> bool:
    """Whether the required effects `rest` could still be done after a choice of the `effect` decision."""
    player = state.players[state.to_move]
    if choice < terms.FIRST_MARKER:
        line, colour = line_and_colour(choice)
        player.track[line, colour] += 1
        possible = bag_possible(state, rules, player, rest, 0)
        player.track[line, colour] -= 1
        return possible
    if choice <= terms.SECOND_MARKER:
        player.industry[choice - terms.FIRST_MARKER] += 1
        possible = bag_possible(state, rules, player, rest, 0)
        player.industry[choice - terms.FIRST_MARKER] -= 1
        return possible
    if choice == terms.TAKE_DOUBLER:
        return bag_possible(state, rules, player, rest, 1)
    piled, spare, slots, factories = state.piled, state.spare_count, empty_slots(player, rules), player.factory_count
    if choice == terms.TAKE_LOCOMOTIVE:
        piled, spare, slots = piled - 1, spare + (0 if slots else 1), max(0, slots - 1)
    else:
        from_pile = 1 - ((choice - terms.NEW_FACTORY) & 1)
        piled, spare = piled - from_pile, spare - (1 - from_pile) + (1 if factories == rules.gaps else 0)
        factories = min(factories + 1, rules.gaps)
    return tiles_possible(rules, rest, piled, spare, slots, factories) and rest_possible(
        player, rules, rest, factories, doubler_room(state, rules, player)
    )


@inlined
def is_mixed(now: Turn) -> bool:
    """Some effects that wait are required, and some may lapse."""
    return min(now.required, now.optional) > 0


@compiled
def payment(state: State, rules: Rules, choice: int) -> int:
    """The effect that a choice uses up: as a bag if it is required, negated if it is optional, or 0 if it is illegal.

    The narrowest effect pays, so that the widest is left, unless the required ones could then not be finished.
    """
    now = state.now
    used = narrowest(now.required | now.optional, rules.payers[choice])
    if now.required & (used * 31) == 0 and leaves_rest_possible(state, rules, choice, now.required):
        return -used
    used = narrowest(now.required, rules.payers[choice])
    if used and (_cannot_spoil(now.required) or leaves_rest_possible(state, rules, choice, now.required - used)):
        return used
    return 0


@inlined
def factory_number(rules: Rules, choice: int) -> int:
    return rules.tile_number[(choice - terms.NEW_FACTORY) >> 1]


@inlined
def tiles_on_offer(state: State, rules: Rules) -> int:
    """As choices of the `effect` decision."""
    tiles = (1 << terms.TAKE_LOCOMOTIVE | 1 << (terms.NEW_FACTORY + 2 * rules.tile_row[state.top_tile])) * (
        state.piled > 0
    )
    for number in range(1, MAX_TILE + 1 if state.spare_count else 0):
        tiles |= (state.spares[number] > 0) << (terms.SPARE_FACTORY + 2 * rules.tile_row[number])
    return tiles


@compiled
def effect_choices(state: State, rules: Rules) -> int:
    player, now = state.players[state.to_move], state.now
    waiting, choices = now.required | now.optional, 0
    paid = paid_choices(rules, waiting)
    if paid & ((1 << terms.FIRST_MARKER) - 1):
        choices = markers_with_room(player, rules)
    if has(paid, terms.FIRST_MARKER):
        for marker in range(2):
            choices |= (marker_room(player, rules, marker) > 0) << (terms.FIRST_MARKER + marker)
    if has(paid, terms.TAKE_DOUBLER):
        choices |= (doubler_room(state, rules, player) > 0) << terms.TAKE_DOUBLER
    if waiting & bags.TILES:
        choices |= tiles_on_offer(state, rules)
    choices &= paid
    doubtful = choices * (is_mixed(now) | (not _cannot_spoil(now.required)))
    while doubtful:
        choices ^= (payment(state, rules, lowest(doubtful)) == 0) << lowest(doubtful)
        doubtful &= doubtful - 1
    owed = 0
    if now.tokens and unplaced_tokens(player, rules):
        owed |= 1 << terms.TAKE_TOKEN
    if now.cards and playable_cards(state, rules, player):
        owed |= 1 << terms.TAKE_CARD
    return choices | owed | ((choices != 0) & (owed | now.required == 0)) << terms.LAPSE


@compiled
def list_moves(state: State, rules: Rules, moves: Ints) -> int:
    choices = state.now.choices
    if state.decision == terms.ACTION or state.decision == terms.MOVE_ON:
        choices = open_actions(state, rules) | 1 << rules.action_count
    return list_members(choices, 0, moves, 0)
