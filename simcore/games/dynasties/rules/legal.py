"""What a player can do: the actions, effects and fields that are open to them."""

from simcore.games.dynasties.rules import terms
from simcore.games.dynasties.rules.rulebook import RewardRule, Rules
from simcore.games.dynasties.rules.state import Player, State, total
from simcore.games.dynasties.rules.supply import pink_after
from simcore.games.dynasties.rules.terms import BLUE, COUNTRIES, FREE, GOLD, MAX_COST, NOBODY, PINK, PRINCE, PRINCESS
from simcore.kernel.bits import has, lowest
from simcore.kernel.compiler import compiled, inlined


@compiled
def within_means(rules: Rules, player: Player, side: int, surcharge: int, pink: int) -> int:
    """The cities whose field on this side the player has a figure for, and can pay for with `pink` as jokers."""
    if player.supply == 0:
        return 0
    budget = MAX_COST if surcharge == FREE else player.goods[side] + pink // rules.joker_price - surcharge
    return rules.affordable[side, min(budget, MAX_COST)] & ~player.cities if budget >= 0 else 0


@inlined
def surcharge_of(rules: Rules, effect: int) -> int:
    if effect == terms.PLACE_FREE:
        return FREE
    return rules.placement_surcharge if effect == terms.PLACE_DEARER else 0


@compiled
def can_place(state: State, rules: Rules, player: Player, surcharge: int, pink: int) -> bool:
    princes = state.vacant[PRINCE] & within_means(rules, player, PRINCE, surcharge, pink)
    return princes != 0 or state.vacant[PRINCESS] & within_means(rules, player, PRINCESS, surcharge, pink) != 0


@inlined
def singles_of(state: State, player: Player) -> int:
    return player.cities & ~state.married


@inlined
def cradles_of(state: State, player: Player) -> int:
    """The cities where the player can place a child."""
    return player.cities & state.married & ~state.with_child if player.supply else 0


@inlined
def arms_on_offer(state: State) -> int:
    countries = 0
    for country in range(COUNTRIES):
        if state.arms_left[country]:
            countries |= 1 << country
    return countries


@compiled
def can_do(state: State, rules: Rules, seat: int, reward: RewardRule, pink: int) -> bool:
    """Whether any part of an effect can be done, with `pink` goods left after paying for it."""
    player, effect = state.players[seat], reward.effect
    if effect == terms.GOODS:
        return total(state.bag) > 0
    if effect == terms.ACTION_CARDS:
        return state.deck | state.discards != 0
    if effect == terms.SCORING_CARDS:
        return state.pile_size > 0
    if effect == terms.ARMS:
        return arms_on_offer(state) & reward.countries != 0
    if effect == terms.CHILD:
        return cradles_of(state, player) != 0
    if effect == terms.TRADES:
        return player.supply > 0
    if terms.PLACE <= effect <= terms.PLACE_DEARER:
        return can_place(state, rules, player, surcharge_of(rules, effect), pink)
    if effect == terms.BLUE_FIELD:
        return player.supply > 0 and state.blue_field == NOBODY
    if effect == terms.FOUND_CITY:
        means = within_means(rules, player, PRINCE, 0, pink) | within_means(rules, player, PRINCESS, 0, pink)
        return state.unfounded & means != 0
    if effect == terms.UPGRADER:
        return state.upgraders_left != 0
    if effect == terms.NEUTRAL_MARRIAGE:
        return state.neutrals_left > 0 and singles_of(state, player) != 0
    if effect >= terms.GOODS_OF_COLOUR:
        return state.bag[effect - terms.GOODS_OF_COLOUR] > 0
    found = 0
    if effect == terms.SHIP_GOODS:
        for ship in range(rules.ships):
            found += total(state.ships[ship].goods)
    elif effect == terms.TAX:
        for other in range(rules.players):
            if other != seat and total(state.players[other].goods) >= reward.amount:
                found += 1
    else:
        found = 1
    return found > 0


@compiled
def can_use_tile(state: State, rules: Rules, seat: int, tile: int, pink: int) -> bool:
    pair = rules.book_tiles[tile]
    if can_do(state, rules, seat, pair.first, pink):
        return True
    return pair.second.effect != terms.NOTHING and can_do(state, rules, seat, pair.second, pink)


@compiled
def personalities_for(state: State, rules: Rules, seat: int, gold: bool, pink: int, just_one: bool) -> int:
    """The set of personalities on gold or on blue fields that the player can pay for and use."""
    found, blue = 0, state.players[seat].goods[BLUE]
    for field in range(rules.blue_fields if gold else 0, rules.personality_fields if gold else rules.blue_fields):
        left = pink - max(0, rules.personality_costs[field] - blue) * rules.joker_price
        personality = state.personality_on[field]
        if has(state.used_fields, field) or left < 0:
            continue
        if can_do(state, rules, seat, rules.personalities[personality], left):
            found |= 1 << personality
            if just_one:
                break
    return found


@compiled
def cards_for(state: State, rules: Rules, seat: int, action: int) -> int:
    """The cards in hand with which the player can take an action."""
    player = state.players[seat]
    cards = player.hand & rules.with_action[action]
    if cards == 0 or action == terms.SKIP:
        return cards
    if action <= PRINCESS:
        return cards if state.vacant[action] & within_means(rules, player, action, 0, player.goods[PINK]) else 0
    if action == terms.TRADE:
        return cards if player.supply else 0
    if action == terms.PERSONALITY:
        return cards if personalities_for(state, rules, seat, False, player.goods[PINK], True) else 0
    usable = 0
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        specials = rules.specials[card]
        pink = pink_after(rules, player, GOLD, specials.gold[action])
        if pink < 0:
            continue
        if action == terms.GOLD_PLACE:
            vacant = (state.vacant[PRINCE] | state.vacant[PRINCESS]) & ~player.cities
            possible = player.supply > 0 and vacant & specials.cities != 0
        elif action == terms.GOLD_PERSONALITY:
            possible = personalities_for(state, rules, seat, True, pink, True) != 0
        else:
            possible = action == terms.FRONT_PASS or player.supply > 0
        if possible:
            usable |= 1 << card
    return usable
