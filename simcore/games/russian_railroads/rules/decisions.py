"""A turn: occupy a space, pay, then resolve its effects one small decision at a time."""

from simcore.games.russian_railroads.rules import building, terms
from simcore.games.russian_railroads.rules.bag import joined, narrowest, one
from simcore.games.russian_railroads.rules.counts import engineer_numbers, two_best_locomotives
from simcore.games.russian_railroads.rules.flow import next_turn, offer_start_bonuses
from simcore.games.russian_railroads.rules.gains import (
    NO_ITEM,
    award,
    gain,
    keep_end_bonus,
    place_token,
    take_card,
    take_option,
)
from simcore.games.russian_railroads.rules.legal import effect_possible, slots_for
from simcore.games.russian_railroads.rules.moves import (
    black_step_repeats,
    effect_choices,
    factory_number,
    is_mixed,
    open_options,
    payment,
    pieces_in_hand,
    playable_cards,
    repeat_targets,
    unplaced_tokens,
)
from simcore.games.russian_railroads.rules.rulebook import Rules
from simcore.games.russian_railroads.rules.state import State
from simcore.games.russian_railroads.rules.terms import FROM_ACTIONS, NOBODY
from simcore.games.russian_railroads.rules.track import line_and_colour
from simcore.kernel.bits import has, lowest
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.records import clear_record


@compiled
def _carry_out(state: State, rules: Rules, action: int) -> None:
    """An own engineer's effects may lapse; any other action is done in full."""
    own = has(state.players[state.to_move].engineers, action)
    item = state.engineer_items[action] if own else NO_ITEM
    gain(state, rules, rules.actions[action].effect, not own, FROM_ACTIONS, item)


@inlined
def _offer_black_worker_step(state: State, rules: Rules) -> None:
    state.now.optional = joined(state.now.optional, rules.black_worker_steps * one(terms.BLACK))


@compiled
def _occupy(state: State, rules: Rules) -> None:
    """The pieces are down: mark the space, and begin its action."""
    now, player = state.now, state.players[state.to_move]
    action, bit = rules.actions[now.action], 1 << now.action
    if not rules.repeat_shared_space and state.visited & bit:
        for seat in range(rules.players):
            state.players[seat].repeatable &= ~bit
    elif rules.repeat_any_piece or now.last_piece == terms.WORKER:
        player.repeatable |= (action.repeatable & (action.workers == 1)) << now.action
    state.visited |= bit
    state.taken |= (1 - action.never_fills) << now.action
    if now.black_worker_paid & action.shows_black:
        player.black_worker_on |= bit
        _offer_black_worker_step(state, rules)
    _carry_out(state, rules, now.action)


@compiled
def _repeat(state: State, rules: Rules, action: int) -> None:
    if has(black_step_repeats(state.players[state.to_move], rules), action):
        _offer_black_worker_step(state, rules)
    _carry_out(state, rules, action)


@inlined
def _put_down(state: State, piece: int) -> None:
    state.now.last_piece = piece
    state.now.black_worker_paid |= 1 if piece == terms.BLACK_WORKER else 0


@inlined
def _pay(state: State, piece: int, count: int) -> None:
    state.players[state.to_move].pieces[piece] -= count
    state.now.unpaid -= count
    _put_down(state, piece)


@inlined
def _offer(state: State, decision: int, choices: int) -> bool:
    state.decision, state.now.choices = decision, choices
    return choices != 0


@compiled
def _ask_for_payment(state: State) -> bool:
    """Say whether a piece must still be chosen. If there is no choice, pay."""
    player, now, kinds = state.players[state.to_move], state.now, 0
    for piece in range(len(terms.PIECES)):
        kinds |= (player.pieces[piece] > 0) << piece
    if min(kinds & (kinds - 1), now.unpaid, pieces_in_hand(player) - now.unpaid) > 0:
        return _offer(state, terms.PAY, kinds)
    while now.unpaid:
        _pay(state, lowest(kinds), min(player.pieces[lowest(kinds)], now.unpaid))
        kinds &= kinds - 1
    return False


@compiled
def take_start_bonus(state: State, rules: Rules, bonus: int) -> None:
    effect = rules.start_bonuses[bonus]
    gain(
        state, rules, effect, effect_possible(state, rules, state.players[state.to_move], effect), FROM_ACTIONS, NO_ITEM
    )


@compiled
def _resolve_effect(state: State, rules: Rules, choice: int) -> None:
    now, player = state.now, state.players[state.to_move]
    if is_mixed(now):
        used = payment(state, rules, choice)
    else:
        used = narrowest(now.required | now.optional, rules.payers[choice]) * (1 if now.required else -1)
    now.required -= max(0, used)
    now.optional += min(0, used)
    if choice < terms.FIRST_MARKER:
        line, colour = line_and_colour(choice)
        building.lay_track(state, rules, line, colour)
    elif choice <= terms.SECOND_MARKER:
        building.advance_industry(state, rules, choice - terms.FIRST_MARKER)
    elif choice == terms.TAKE_DOUBLER:
        player.doublers += 1
    elif choice == terms.TAKE_LOCOMOTIVE:
        now.locomotive = building.take_top_tile(state)
    else:
        number = factory_number(rules, choice)
        if (choice - terms.NEW_FACTORY) & 1:
            building.add_spare(state, number, -1)
        else:
            building.take_top_tile(state)
        if player.factory_count < rules.gaps:
            building.build_factory(state, rules, number, player.factory_count)
        else:
            now.factory = number


@compiled
def _pay_tallies(state: State, rules: Rules) -> None:
    player = state.players[state.to_move]
    for i in range(state.now.tally_count):
        tally = state.tallies[i]
        points = tally.engineer_points * engineer_numbers(player, rules)
        points += tally.locomotive_points * two_best_locomotives(player)
        award(player, tally.source, points)
        state.ledger[tally.ledger_row].points += points


@compiled
def go_on(state: State, rules: Rules) -> None:
    """Find the next decision: a locomotive chain first, then an `or`, then a repeat's target; end-bonus cards last."""
    now, player = state.now, state.players[state.to_move]
    while now.locomotive or now.extra_locomotives:
        if now.locomotive == 0:
            now.locomotive, now.locomotive_is_extra = rules.extra_locomotive, 1
            now.extra_locomotives -= 1
        if _offer(state, terms.PLACE_LOCOMOTIVE, slots_for(player, rules, now.locomotive)):
            return
        if not now.locomotive_is_extra:
            building.add_spare(state, now.locomotive, 1)
        now.locomotive = now.locomotive_is_extra = 0
    if now.factory:
        _offer(state, terms.REPLACE_FACTORY, (1 << rules.gaps) - 1)
        return
    if now.offer_count:
        offer = state.offers[now.offer_count - 1]
        options = open_options(state, rules, player, offer.options) if offer.required else offer.options
        _offer(state, terms.OPTION, options)
        return
    if now.repeats:
        if _offer(state, terms.REPEAT, repeat_targets(state, rules, player)):
            now.choices |= (1 - now.must_repeat) << rules.action_count
            return
        now.repeats = 0
    if now.required | now.optional | now.tokens | now.cards and _offer(
        state, terms.EFFECT, effect_choices(state, rules)
    ):
        return
    if now.end_bonuses:
        player.looks |= 1 << state.pick_count
        _offer(state, terms.END_BONUS, state.end_bonus_pile | 1 << rules.end_bonus_count)
        return
    if now.tally_count:
        _pay_tallies(state, rules)
    clear_record(now)
    if state.interrupted_seat == NOBODY:
        next_turn(state, rules)
        return
    state.to_move, state.decision, state.interrupted_seat = state.interrupted_seat, state.interrupted_decision, NOBODY
    if state.decision == terms.START_BONUS:
        offer_start_bonuses(state, rules)


@compiled
def apply_move(state: State, rules: Rules, move: int) -> None:
    now, player, decision = state.now, state.players[state.to_move], state.decision
    if decision == terms.EFFECT:
        if move == terms.TAKE_TOKEN:
            _offer(state, terms.TOKEN, unplaced_tokens(player, rules))
            return
        if move == terms.TAKE_CARD:
            _offer(state, terms.CARD, playable_cards(state, rules, player))
            return
        if move == terms.LAPSE:
            now.optional = 0
        else:
            _resolve_effect(state, rules, move)
    elif decision == terms.ACTION and move == rules.action_count:
        player.passed = 1
        state.passes += 1
        award(player, terms.FROM_PASSING, rules.pass_points[player.place])
        next_turn(state, rules)
        return
    elif decision == terms.ACTION or decision == terms.PAY:
        if decision == terms.PAY:
            _pay(state, move, 1)
        else:
            now.action, now.unpaid = move, rules.actions[move].workers
            player.pieces[terms.ROUBLE] -= rules.actions[move].roubles
        if _ask_for_payment(state):
            return
        _occupy(state, rules)
    elif decision == terms.MOVE_ON:
        if move != rules.action_count:
            now.action = move
            _put_down(state, state.claim_pieces[2 - state.moved_on])
            _occupy(state, rules)
    elif decision == terms.PLACE_LOCOMOTIVE:
        building.place_locomotive(state, rules, move)
    elif decision == terms.REPLACE_FACTORY:
        building.build_factory(state, rules, now.factory, move)
        now.factory = 0
    elif decision == terms.REPEAT:
        now.repeats, now.must_repeat = now.repeats - 1, 0
        if move != rules.action_count:
            _repeat(state, rules, move)
    elif decision == terms.TOKEN:
        now.tokens -= 1
        place_token(state, rules, move)
    elif decision == terms.CARD:
        now.cards -= 1
        take_card(state, rules, move)
    elif decision == terms.END_BONUS:
        now.end_bonuses -= 1
        keep_end_bonus(state, rules, move)
    elif decision == terms.OPTION:
        take_option(state, rules, move)
    else:
        player.start_bonus = move
        state.start_bonuses &= ~(1 << move)
        take_start_bonus(state, rules, move)
    go_on(state, rules)
