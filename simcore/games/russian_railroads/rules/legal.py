"""Whether effects can be done in full. Rewards that they may trigger on the way are not counted on."""

from simcore.games.russian_railroads.rules import bag as bags
from simcore.games.russian_railroads.rules.bag import AGAIN, FACTORY, INDUSTRY, LOCOMOTIVE, TILE, held, one
from simcore.games.russian_railroads.rules.rulebook import Effect, Rules
from simcore.games.russian_railroads.rules.state import Player, State
from simcore.games.russian_railroads.rules.terms import (
    BLACK,
    CARD_PILE,
    COLOUR_COUNT,
    GRAY,
    LINE_COUNT,
    MAX_PLAYERS,
    MAX_SIDES,
    NOBODY,
    NOTHING,
    SLOTS,
    TRANSSIB,
)
from simcore.games.russian_railroads.rules.track import colour_room, steps_possible
from simcore.kernel.bits import has, how_many, lowest
from simcore.kernel.compiler import compiled, inlined


@inlined
def marker_room(player: Player, rules: Rules, marker: int) -> int:
    """A marker cannot enter an empty gap, and the second stays behind the first."""
    if marker == 0:
        return rules.industry_limit[player.factory_count] - player.industry[0]
    return max(0, player.industry[0] - 1 - player.industry[1]) * (player.markers - 1)


@inlined
def industry_room(player: Player, rules: Rules, factories: int) -> int:
    limit = rules.industry_limit[min(factories, rules.gaps)]
    second = max(0, limit - 1 - player.industry[1]) * (player.markers - 1)
    return limit - player.industry[0] + second


@inlined
def doublers_left(state: State, rules: Rules) -> int:
    left = rules.doubler_supply
    for seat in range(MAX_PLAYERS):
        left -= state.players[seat].doublers
    return max(0, left)


@inlined
def doubler_room(state: State, rules: Rules, player: Player) -> int:
    """How many more a player can take: each needs a free space, and comes from the table's supply."""
    return min(rules.doubler_spaces - player.doublers, doublers_left(state, rules))


@inlined
def slots_for(player: Player, rules: Rules, number: int) -> int:
    """The set of slots, line * SLOTS + slot, that are empty or hold a lower locomotive."""
    slots = 0
    for line in range(LINE_COUNT):
        for slot in range(SLOTS):
            slots |= (player.locomotives[line, slot] < number) << (line * SLOTS + slot)
    return slots & rules.all_slots


@inlined
def empty_slots(player: Player, rules: Rules) -> int:
    return how_many(slots_for(player, rules, 1))


@compiled
def tiles_possible(rules: Rules, bag: int, piled: int, spare: int, slots: int, factories: int) -> bool:
    """Locomotives go first: with no empty slot, each turns a tile over, which can then be built."""
    locomotives = held(bag, LOCOMOTIVE)
    if locomotives > piled:
        return False
    supply = piled + spare - min(locomotives, slots)
    # Past the last gap a factory replaces one, which needs a tile but does not use one up.
    builds, gaps = held(bag, FACTORY) + held(bag, TILE), max(0, rules.gaps - factories)
    return supply >= min(builds, gaps + 1)


@compiled
def rest_possible(player: Player, rules: Rules, bag: int, factories: int, doublers: int) -> bool:
    """All but the tiles, for a player who has that many factories, and room for that many doublers."""
    industry_left = industry_room(player, rules, factories + held(bag, FACTORY) + held(bag, TILE)) - held(bag, INDUSTRY)
    if industry_left < 0 or doublers < 0:
        return False
    as_black = max(0, held(bag, AGAIN) - industry_left - doublers)
    steps = (bag & bags.STEPS) + as_black * one(BLACK)
    return steps == 0 or steps_possible(player, rules, steps)


@compiled
def bag_possible(state: State, rules: Rules, player: Player, bag: int, more_doublers: int) -> bool:
    if bag & bags.TILES and not tiles_possible(
        rules, bag, state.piled, state.spare_count, empty_slots(player, rules), player.factory_count
    ):
        return False
    return rest_possible(player, rules, bag, player.factory_count, doubler_room(state, rules, player) - more_doublers)


@inlined
def card_engineer(state: State, rules: Rules) -> int:
    for i in range(rules.pile_sizes[CARD_PILE]):
        if not has(state.hired, rules.engineer_piles[CARD_PILE, i]):
            return rules.engineer_piles[CARD_PILE, i]
    return NOTHING


@inlined
def _claim_barred(state: State, rules: Rules, player: Player, place: int) -> bool:
    taken = (state.claims[place] != NOBODY) | (state.claims[1 - place] == state.to_move)
    return taken | ((player.place == place) & (rules.own_place_allowed == 0))


@compiled
def unusual_possible(state: State, rules: Rules, player: Player, effect: Effect) -> bool:
    if effect.first_place or effect.second_place:
        return not _claim_barred(state, rules, player, effect.second_place)
    if effect.hire and state.for_hire == NOTHING:
        return False
    return not (effect.card_engineer and card_engineer(state, rules) == NOTHING)


@compiled
def option_possible(state: State, rules: Rules, player: Player, effect: Effect) -> bool:
    """Of one option, or of an effect that has none. What a rate gives may lapse."""
    if effect.unusual and not unusual_possible(state, rules, player, effect):
        return False
    bag = state.now.required + effect.bag
    if bag == 0:
        return effect.doubler <= doubler_room(state, rules, player)
    steps = held(bag, AGAIN)
    for kind in range(INDUSTRY):
        steps += held(bag, kind)
    if bag & bags.CARRIES or steps > bags.MOST_STEPS:
        return False
    return bag_possible(state, rules, player, bag, effect.doubler)


@inlined
def option_effect(state: State, rules: Rules, option: int) -> Effect:
    return state.granted.options[option] if option < MAX_SIDES else rules.options[option]


@compiled
def _any_option_possible(state: State, rules: Rules, player: Player, options: int) -> bool:
    while options and not option_possible(state, rules, player, option_effect(state, rules, lowest(options))):
        options &= options - 1
    return options != 0


@inlined
def effect_possible(state: State, rules: Rules, player: Player, effect: Effect) -> bool:
    """Along with all that the turn already requires. For a repeat, its targets must be checked too."""
    if effect.options:
        return _any_option_possible(state, rules, player, effect.options)
    return option_possible(state, rules, player, effect)


@inlined
def short_of_room(state: State, rules: Rules, player: Player) -> int:
    """The set of actions that give more of some kind than there is room for right now."""
    short, steps = 0, 0
    for colour in range(COLOUR_COUNT):
        room = colour_room(player, rules, colour)
        steps += room
        short |= rules.needs_more[colour, room]
        if colour == GRAY:
            short |= rules.needs_more[bags.BLACK_OR_GRAY, steps]
    short |= rules.needs_more[bags.ANY_COLOUR, steps]
    short |= rules.needs_more[INDUSTRY, industry_room(player, rules, player.factory_count)]
    short |= rules.needs_more_doublers[doubler_room(state, rules, player)]
    return short | rules.needs_more[TILE, state.piled]


@inlined
def barred_actions(state: State, rules: Rules, player: Player) -> int:
    """The set of those that no room would help."""
    barred = rules.locked_actions[player.track[TRANSSIB, BLACK]] | rules.hiring_actions * (state.for_hire == NOTHING)
    for place in range(2):
        barred |= rules.claiming_actions[place] * _claim_barred(state, rules, player, place)
    return barred
