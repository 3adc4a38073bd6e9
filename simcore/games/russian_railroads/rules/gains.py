"""Receiving things: points, engineers, and the effects of spaces, factories, tokens and cards."""

from simcore.games.russian_railroads.rules.bag import joined
from simcore.games.russian_railroads.rules.counts import add_rates
from simcore.games.russian_railroads.rules.legal import card_engineer, doubler_room, option_effect
from simcore.games.russian_railroads.rules.rulebook import Effect, Rules
from simcore.games.russian_railroads.rules.state import Player, State
from simcore.games.russian_railroads.rules.terms import (
    BLACK_WORKER,
    CARD_ITEM,
    END_BONUS_ITEM,
    ENGINEER_ITEM,
    FROM_ACTIONS,
    FROM_END_BONUS,
    MAX_ITEMS,
    NOTHING,
    ROUBLE,
    TEMPORARY_WORKER,
    TOKEN_ITEM,
    WORKER,
)
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.protocol import NULL
from simcore.kernel.records import clear_record

NO_ITEM = MAX_ITEMS  # the ledger's scrap row


@inlined
def award(player: Player, source: int, points: int) -> None:
    player.score += points
    player.points[source] += points


@compiled
def enter_item(state: State, kind: int, thing: int, pays_points: int) -> int:
    """Write what the player to move has gained into the ledger, and return its row."""
    row = state.item_count
    state.item_count = min(row + 1, MAX_ITEMS)
    item = state.ledger[row]
    item.seat, item.round_number, item.kind, item.thing = state.to_move, state.round_number, kind, thing
    item.points = 0 if pays_points else NULL
    return row


@compiled
def take_engineer(state: State, rules: Rules, engineer: int) -> None:
    player, action = state.players[state.to_move], rules.actions[engineer]
    state.hired |= 1 << engineer
    player.engineers |= 1 << engineer
    player.engineer_count += 1
    player.top_engineer = max(player.top_engineer, action.number)
    thing = engineer - rules.space_count
    state.engineer_items[engineer] = enter_item(state, ENGINEER_ITEM, thing, action.effect.pays_points)


@compiled
def _gain_unusual(state: State, rules: Rules, effect: Effect, required: bool, source: int, item: int) -> None:
    player, now = state.players[state.to_move], state.now
    player.pieces[TEMPORARY_WORKER] += effect.temporary_worker
    player.pieces[WORKER] += effect.worker
    player.extra_workers += effect.worker
    player.pieces[BLACK_WORKER] += effect.black_worker
    player.black_workers += effect.black_worker
    player.medal |= effect.medal
    player.revalued |= effect.revaluation
    player.markers = max(player.markers, 1 + effect.second_marker)
    now.tokens += effect.token
    now.cards += effect.card
    now.end_bonuses += effect.end_bonus
    now.extra_locomotives += effect.extra_locomotive
    if effect.repeats:
        now.repeats += 1
        now.must_repeat = 1 if required else 0
    if effect.first_place or effect.second_place:
        state.claims[effect.second_place] = state.to_move
        state.claim_pieces[effect.second_place] = now.last_piece
    if effect.hire and state.for_hire != NOTHING:
        take_engineer(state, rules, state.for_hire)
        state.for_hire = NOTHING
    if effect.card_engineer and card_engineer(state, rules) != NOTHING:
        take_engineer(state, rules, card_engineer(state, rules))
    if effect.engineer_points or effect.locomotive_points:
        tally = state.tallies[now.tally_count]
        tally.engineer_points, tally.locomotive_points = effect.engineer_points, effect.locomotive_points
        tally.source, tally.ledger_row = source, item
        now.tally_count += 1


@compiled
def _gain_fixed(state: State, rules: Rules, effect: Effect, required: bool, source: int, item: int) -> None:
    player, now = state.players[state.to_move], state.now
    now.required += effect.bag * required
    now.optional = joined(now.optional, effect.bag * (1 - required))
    if effect.doubler:
        player.doublers += min(effect.doubler, doubler_room(state, rules, player))
    player.pieces[ROUBLE] += effect.rouble
    award(player, source, effect.point)
    state.ledger[item].points += effect.point
    if effect.unusual:
        _gain_unusual(state, rules, effect, required, source, item)


@compiled
def _gain_varying(state: State, rules: Rules, effect: Effect, required: bool, source: int, item: int) -> None:
    """Rates count the board before the effect has changed it, and what they give may lapse."""
    if effect.options:
        offer = state.offers[state.now.offer_count]
        offer.options, offer.required, offer.source, offer.ledger_row = (
            effect.options,
            1 if required else 0,
            source,
            item,
        )
        state.now.offer_count += 1
        return
    add_rates(state.counted, state.players[state.to_move], rules, effect)
    _gain_fixed(state, rules, effect, required, source, item)
    _gain_fixed(state, rules, state.counted, False, source, item)
    clear_record(state.counted)


@inlined
def gain(state: State, rules: Rules, effect: Effect, required: bool, source: int, item: int) -> None:
    """What takes no decision happens at once; the rest waits. Points go to `source` and to the ledger row `item`."""
    if effect.varies:
        _gain_varying(state, rules, effect, required, source, item)
    else:
        _gain_fixed(state, rules, effect, required, source, item)


@compiled
def take_option(state: State, rules: Rules, option: int) -> None:
    state.now.offer_count -= 1
    offer = state.offers[state.now.offer_count]
    gain(state, rules, option_effect(state, rules, option), offer.required == 1, offer.source, offer.ledger_row)


@compiled
def place_token(state: State, rules: Rules, token: int) -> None:
    effect = rules.tokens[token]
    state.players[state.to_move].tokens |= 1 << token
    gain(state, rules, effect, False, FROM_ACTIONS, enter_item(state, TOKEN_ITEM, token, effect.pays_points))


@compiled
def take_card(state: State, rules: Rules, card: int) -> None:
    effect = rules.cards[card]
    state.cards &= ~(1 << card)
    gain(state, rules, effect, True, FROM_ACTIONS, enter_item(state, CARD_ITEM, card, effect.pays_points))


@compiled
def keep_end_bonus(state: State, rules: Rules, card: int) -> None:
    player, row = state.players[state.to_move], enter_item(state, END_BONUS_ITEM, card, 1)
    if card == rules.end_bonus_count:
        award(player, FROM_END_BONUS, rules.declined_card_points)
        state.ledger[row].points = rules.declined_card_points
    else:
        state.end_bonus_pile &= ~(1 << card)
        player.end_bonuses |= 1 << card
        state.picks[state.pick_count] = row
        state.pick_count += 1
