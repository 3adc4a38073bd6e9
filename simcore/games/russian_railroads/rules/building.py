"""Changes to a player's board: track, locomotives, factories and industry, with the rewards that they trigger."""

from simcore.games.russian_railroads.rules.gains import NO_ITEM, award, enter_item, gain
from simcore.games.russian_railroads.rules.rulebook import Rules
from simcore.games.russian_railroads.rules.state import State
from simcore.games.russian_railroads.rules.terms import (
    FACTORY_ITEM,
    FROM_FACTORIES,
    FROM_INDUSTRY,
    FROM_LINE_ENDS,
    MAX_TILE,
    NOTHING,
)
from simcore.games.russian_railroads.rules.track import line_and_slot, met_specials, reach
from simcore.kernel.bits import has, lowest
from simcore.kernel.compiler import compiled, inlined


@inlined
def _collect_rewards(state: State, rules: Rules, met: int) -> None:
    """Each comes once, whenever its last condition is met."""
    player = state.players[state.to_move]
    due = met & ~player.rewarded
    player.rewarded |= met
    while due:
        special = rules.specials[lowest(due)]
        gain(state, rules, special.effect, False, special.line, NO_ITEM)
        due &= due - 1


@inlined
def lay_track(state: State, rules: Rules, line: int, colour: int) -> None:
    player = state.players[state.to_move]
    player.track[line, colour] += 1
    space = player.track[line, colour]
    if space == rules.length[line]:  # only black gets there
        award(player, FROM_LINE_ENDS, rules.end_points[line])
    _collect_rewards(
        state, rules, rules.built_specials[line, colour, space] & rules.reached_specials[reach(player, line)]
    )


@compiled
def advance_industry(state: State, rules: Rules, marker: int) -> None:
    player = state.players[state.to_move]
    player.industry[marker] += 1
    step = player.industry[marker]
    gap = rules.gap_at[step]
    if gap != NOTHING:
        gain(state, rules, rules.factories[player.factories[gap]], False, FROM_FACTORIES, player.factory_items[gap])
    if has(rules.rewarding_steps, step) and marker == 0:
        gain(state, rules, rules.industry_effects[step], False, FROM_INDUSTRY, NO_ITEM)


@compiled
def find_top_tile(state: State) -> None:
    while state.top_tile <= MAX_TILE and state.piles[state.top_tile] == 0:
        state.top_tile += 1
    if state.piled == 0:
        state.top_tile = 0


@inlined
def take_top_tile(state: State) -> int:
    number = state.top_tile
    state.piles[number] -= 1
    state.piled -= 1
    find_top_tile(state)
    return number


@inlined
def add_spare(state: State, number: int, count: int) -> None:
    state.spares[number] += count
    state.spare_count += count


@compiled
def place_locomotive(state: State, rules: Rules, choice: int) -> None:
    """The one that it replaces is next in hand."""
    player, now = state.players[state.to_move], state.now
    line, slot = line_and_slot(choice)
    player.locomotives[line, slot], now.locomotive = now.locomotive, player.locomotives[line, slot]
    now.locomotive_is_extra = 0
    _collect_rewards(state, rules, met_specials(player, rules, line))


@compiled
def build_factory(state: State, rules: Rules, number: int, gap: int) -> None:
    player, effect = state.players[state.to_move], rules.factories[number]
    if gap < player.factory_count:
        add_spare(state, player.factories[gap], 1)
    else:
        player.factory_count += 1
    player.factories[gap] = number
    player.factory_items[gap] = enter_item(state, FACTORY_ITEM, rules.tile_row[number], effect.pays_points)
