"""Items and effects given for free, by an experiment."""

from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.building import build_factory
from simcore.games.russian_railroads.rules.decisions import go_on, take_start_bonus
from simcore.games.russian_railroads.rules.flow import lay_out_engineers
from simcore.games.russian_railroads.rules.gains import (
    NO_ITEM,
    gain,
    keep_end_bonus,
    place_token,
    take_card,
    take_engineer,
)
from simcore.games.russian_railroads.rules.moves import can_be_done, open_options, playable_cards
from simcore.games.russian_railroads.rules.rulebook import GrantedEffect, Rules
from simcore.games.russian_railroads.rules.state import State
from simcore.games.russian_railroads.rules.terms import MAX_ROUNDS, NOTHING
from simcore.kernel.bits import has
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.records import clear_record, copy_record


@compiled
def _available(state: State, rules: Rules, seat: int, kind: int, thing: int) -> bool:
    player = state.players[seat]
    if kind == terms.END_BONUS_ITEM:
        return thing == rules.end_bonus_count or has(state.end_bonus_pile, thing)
    if kind == terms.ENGINEER_ITEM:
        return not has(state.hired | state.taken, rules.space_count + thing)
    if kind == terms.TOKEN_ITEM:
        return not has(player.tokens, thing)
    if kind == terms.CARD_ITEM:
        return has(playable_cards(state, rules, player), thing)
    return kind == terms.START_BONUS_ITEM or player.factory_count < rules.gaps


@compiled
def _replace_in_row(state: State, rules: Rules, engineer: int) -> None:
    """An engineer from the box takes the place, so that the gift costs nobody a hire."""
    pile, used = rules.actions[engineer].pile, state.hired
    for i in range(MAX_ROUNDS):
        used |= 0 if state.engineer_row[i] == NOTHING else 1 << state.engineer_row[i]
    stand_in = NOTHING
    for i in range(rules.pile_sizes[pile]):
        # Where to start depends on the deal, so that no one stand-in is favoured.
        candidate = rules.engineer_piles[pile, (engineer + state.dealt_row[0] + i) % rules.pile_sizes[pile]]
        stand_in = stand_in if has(used, candidate) else candidate
    for i in range(state.round_number - 1, MAX_ROUNDS):
        if state.engineer_row[i] == engineer:
            state.engineer_row[i] = stand_in
    if state.for_hire == engineer:
        state.for_hire = stand_in
    lay_out_engineers(state, rules)


@inlined
def _between_turns(state: State) -> bool:
    return state.decision == terms.ACTION or state.decision == terms.START_BONUS


@inlined
def _interrupt(state: State, seat: int) -> None:
    state.interrupted_seat, state.interrupted_decision, state.to_move = state.to_move, state.decision, seat


@compiled
def grant_effect(state: State, rules: Rules, seat: int, granted: GrantedEffect) -> bool:
    """Like a ? card, it waits until it can be done in full."""
    if not _between_turns(state):
        return False
    copy_record(state.granted, granted)
    player, effect = state.players[seat], granted.effect
    if effect.options:
        possible = open_options(state, rules, player, effect.options) != 0
    else:
        possible = can_be_done(state, rules, player, effect)
    if possible:
        _interrupt(state, seat)
        gain(state, rules, effect, True, terms.FROM_HANDICAP, NO_ITEM)
        go_on(state, rules)
    else:
        clear_record(state.granted)
    return possible


@compiled
def grant(state: State, rules: Rules, seat: int, kind: int, thing: int) -> bool:
    """Only between turns. A factory or start bonus comes from outside the supply."""
    if not _between_turns(state) or not _available(state, rules, seat, kind, thing):
        return False
    _interrupt(state, seat)
    if kind == terms.END_BONUS_ITEM:
        keep_end_bonus(state, rules, thing)
    elif kind == terms.ENGINEER_ITEM:
        take_engineer(state, rules, rules.space_count + thing)
        _replace_in_row(state, rules, rules.space_count + thing)
    elif kind == terms.TOKEN_ITEM:
        place_token(state, rules, thing)
    elif kind == terms.CARD_ITEM:
        take_card(state, rules, thing)
    elif kind == terms.FACTORY_ITEM:
        build_factory(state, rules, rules.tile_number[thing], state.players[seat].factory_count)
    else:
        take_start_bonus(state, rules, thing)
    go_on(state, rules)
    return True
