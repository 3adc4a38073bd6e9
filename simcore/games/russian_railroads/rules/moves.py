"""What may be chosen at each decision, as sets."""

from simcore.games.russian_railroads.rules import bag as bags
from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.bag import AGAIN, FACTORY, INDUSTRY, LOCOMOTIVE, TILE, held, one, payer
from simcore.games.russian_railroads.rules.legal import (
    bag_possible,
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
from simcore.games.russian_railroads.rules.state import Player, State
from simcore.games.russian_railroads.rules.terms import COLOUR_COUNT, LINE_COUNT, MAX_TILE, MOST_PIECES, ROUBLE
from simcore.games.russian_railroads.rules.track import line_room
from simcore.kernel.bits import has, lowest
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.records import Ints

SINGLE_COLOURS = (1 << (bags.BITS * COLOUR_COUNT)) - 1
# While only one of these kinds is required, no choice that it pays for can spoil the rest.
SAFE_KINDS = SINGLE_COLOURS | 31 << (bags.BITS * bags.ANY_COLOUR) | 31 << (bags.BITS * INDUSTRY)


@inlined
def pieces_in_hand(player: Player) -> int:
    return player.pieces[0] + player.pieces[1] + player.pieces[2] + player.pieces[3]


@inlined
def is_one_kind(bag: int) -> bool:
    return bag >> (lowest(bag) // bags.BITS * bags.BITS) < 32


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
def repeats_black_step(player: Player, rules: Rules, action: int) -> bool:
    return rules.repeat_black_step == 1 and has(player.black_worker_on, action)


@compiled
def open_actions(state: State, rules: Rules) -> int:
    """The free spaces and engineers that the player can pay for and, unless they are their own, do in full."""
    player, moving_on = state.players[state.to_move], state.decision == terms.MOVE_ON
    pieces, roubles = min(pieces_in_hand(player), MOST_PIECES), min(player.pieces[ROUBLE], MOST_PIECES)
    paid_for = rules.move_on_actions if moving_on else rules.affordable[pieces, roubles]
    own, public = player.engineers & ~state.taken & paid_for, state.public & ~state.taken & paid_for
    if public == 0:
        return own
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
        line, colour = divmod(choice, COLOUR_COUNT)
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
        from_pile = 1 - (choice - terms.NEW_FACTORY) % 2
        piled, spare = piled - from_pile, spare - (1 - from_pile) + (1 if factories == rules.gaps else 0)
        factories = min(factories + 1, rules.gaps)
    return tiles_possible(rules, rest, piled, spare, slots, factories) and rest_possible(
        player, rules, rest, factories, doubler_room(state, rules, player)
    )


@inlined
def effect_payer(bag: int, choice: int) -> int:
    """The narrowest effect in a bag that pays for a choice of the `effect` decision; 0 if there is none."""
    if choice < terms.FIRST_MARKER:
        return bags.step_payer(bag, choice % COLOUR_COUNT)
    if choice <= terms.SECOND_MARKER:
        return payer(bag, INDUSTRY, AGAIN)
    if choice == terms.TAKE_DOUBLER:
        return payer(bag, AGAIN, AGAIN)
    return payer(bag, LOCOMOTIVE if choice == terms.TAKE_LOCOMOTIVE else FACTORY, TILE)


@compiled
def payment(state: State, rules: Rules, choice: int) -> int:
    """The effect that a choice uses up: as a bag if it is required, negated if it is optional, or 0 if it is illegal.

    The narrowest effect pays, so that the widest is left, unless the required ones could then not be finished.
    """
    now = state.now
    narrowest = effect_payer(now.required | now.optional, choice)
    is_required = now.required & (narrowest * 31) != 0
    if not is_required and (now.required == 0 or leaves_rest_possible(state, rules, choice, now.required)):
        return -narrowest
    used = effect_payer(now.required, choice)
    if used == 0:
        return 0
    safe = used == now.required or (is_one_kind(now.required) and now.required & SAFE_KINDS != 0)
    return used if safe or leaves_rest_possible(state, rules, choice, now.required - used) else 0


@compiled
def effect_choices(state: State, rules: Rules) -> int:
    player, now = state.players[state.to_move], state.now
    waiting, choices = now.required | now.optional, 0
    if waiting & (bags.STEPS | one(AGAIN) * 31):
        for colour in range(COLOUR_COUNT):
            if bags.step_payer(waiting, colour):
                for line in range(LINE_COUNT):
                    if line_room(player, rules, line, colour) > 0:
                        choices |= 1 << (line * COLOUR_COUNT + colour)
    if payer(waiting, INDUSTRY, AGAIN):
        for marker in range(player.markers):
            if marker_room(player, rules, marker) > 0:
                choices |= 1 << (terms.FIRST_MARKER + marker)
    if held(waiting, AGAIN) and doubler_room(state, rules, player) > 0:
        choices |= 1 << terms.TAKE_DOUBLER
    if state.piled and payer(waiting, LOCOMOTIVE, TILE):
        choices |= 1 << terms.TAKE_LOCOMOTIVE
    if payer(waiting, FACTORY, TILE):
        if state.piled:
            choices |= 1 << (terms.NEW_FACTORY + 2 * rules.tile_row[state.top_tile])
        for number in range(1, MAX_TILE + 1 if state.spare_count else 0):
            if state.spares[number]:
                choices |= 1 << (terms.SPARE_FACTORY + 2 * rules.tile_row[number])
    if now.required and (now.optional or not is_one_kind(now.required) or now.required & SAFE_KINDS == 0):
        candidates = choices
        while candidates:
            if payment(state, rules, lowest(candidates)) == 0:
                choices &= ~(1 << lowest(candidates))
            candidates &= candidates - 1
    owed = 0
    if now.tokens and unplaced_tokens(player, rules):
        owed |= 1 << terms.TAKE_TOKEN
    if now.cards and playable_cards(state, rules, player):
        owed |= 1 << terms.TAKE_CARD
    if choices and not owed and now.required == 0:
        choices |= 1 << terms.LAPSE
    return choices | owed


@compiled
def list_moves(state: State, rules: Rules, moves: Ints) -> int:
    choices = state.now.choices
    if state.decision == terms.ACTION or state.decision == terms.MOVE_ON:
        choices = open_actions(state, rules) | 1 << rules.action_count
    count = 0
    while choices:
        moves[count] = lowest(choices)
        choices &= choices - 1
        count += 1
    return count
