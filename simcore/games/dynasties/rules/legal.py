"""What a player can do: the actions, effects and fields that are open to them."""

from simcore.games.dynasties.rules import terms
from simcore.games.dynasties.rules.rulebook import CITY_BYTES, RewardRule, Rules
from simcore.games.dynasties.rules.state import Player, State, total
from simcore.games.dynasties.rules.supply import jokers_in, pink_after
from simcore.games.dynasties.rules.terms import BLUE, COUNTRIES, FREE, GOLD, MAX_COST, NOBODY, PINK, PRINCE, PRINCESS
from simcore.kernel.bits import lowest
from simcore.kernel.compiler import compiled, inlined


@inlined
def budget_in(rules: Rules, player: Player, colour: int) -> int:
    """The highest price on a card or a personality that the player can pay, with jokers."""
    return min(player.goods[colour] + jokers_in(rules, player.goods[PINK]), MAX_COST)


@inlined
def within_means(rules: Rules, player: Player, side: int, surcharge: int, pink: int) -> int:
    """The cities whose field on this side the player has a figure for, and can pay for with `pink` as jokers."""
    budget = MAX_COST if surcharge == FREE else player.goods[side] + jokers_in(rules, pink) - surcharge
    cities = rules.affordable[side, max(0, min(budget, MAX_COST))] & ~player.cities
    return cities * ((player.supply > 0) & (budget >= 0))


@inlined
def surcharge_of(rules: Rules, effect: int) -> int:
    if effect == terms.PLACE_FREE:
        return FREE
    return rules.placement_surcharge if effect == terms.PLACE_DEARER else 0


@compiled
def can_place(state: State, rules: Rules, player: Player, surcharge: int, pink: int) -> bool:
    princes = state.vacant[PRINCE] & within_means(rules, player, PRINCE, surcharge, pink)
    return princes | state.vacant[PRINCESS] & within_means(rules, player, PRINCESS, surcharge, pink) != 0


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
        countries |= (state.arms_left[country] != 0) << country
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
            found += (other != seat) & (total(state.players[other].goods) >= reward.amount)
    else:
        found = 1
    return found > 0


@compiled
def can_use_tile(state: State, rules: Rules, seat: int, tile: int, pink: int) -> bool:
    pair = rules.book_tiles[tile]
    if can_do(state, rules, seat, pair.first, pink):
        return True
    return pair.second.effect != terms.NOTHING and can_do(state, rules, seat, pair.second, pink)


@inlined
def personality_fields(state: State, rules: Rules, player: Player, gold: bool) -> int:
    """The gold or the blue fields that are unused, and that the player can pay for. The gold ones cost no blue."""
    return rules.affordable_personalities[int(gold), budget_in(rules, player, BLUE)] & ~state.used_fields


@inlined
def can_use_personality(state: State, rules: Rules, seat: int, field: int, pink: int) -> bool:
    jokers = max(0, rules.personality_costs[field] - state.players[seat].goods[BLUE])
    reward = rules.personalities[state.personality_on[field]]
    return can_do(state, rules, seat, reward, pink - jokers * rules.joker_price)


@inlined
def personalities_for(state: State, rules: Rules, seat: int, fields: int, pink: int, just_one: bool) -> int:
    """The set of personalities that the player can use, on fields that they can pay for."""
    found = 0
    while fields:
        if can_use_personality(state, rules, seat, lowest(fields), pink):
            found |= 1 << state.personality_on[lowest(fields)]
            if just_one:
                break
        fields &= fields - 1
    return found


@inlined
def cards_that_place(state: State, rules: Rules, player: Player) -> int:
    """The action cards whose gold placement names a city that is open to the player."""
    cities, cards = (state.vacant[PRINCE] | state.vacant[PRINCESS]) & ~player.cities, 0
    for byte in range(CITY_BYTES):
        cards |= rules.placing_in[byte, cities >> 8 * byte & 255]
    return cards


@compiled
def _with_gold_personality(state: State, rules: Rules, seat: int, cards: int) -> int:
    player, usable = state.players[seat], 0
    while cards:
        pink = pink_after(rules, player, GOLD, rules.specials[lowest(cards)].gold[terms.GOLD_PERSONALITY])
        if personalities_for(state, rules, seat, personality_fields(state, rules, player, True), pink, True):
            usable |= cards & -cards
        cards &= cards - 1
    return usable


@inlined
def cards_for(state: State, rules: Rules, seat: int, action: int) -> int:
    """The cards in hand with which the player can take an action, if that is open to them at all."""
    player = state.players[seat]
    cards = player.hand & rules.payable[budget_in(rules, player, GOLD), action]
    if action == terms.GOLD_PLACE:
        return cards & cards_that_place(state, rules, player)
    return _with_gold_personality(state, rules, seat, cards) if action == terms.GOLD_PERSONALITY and cards else cards
