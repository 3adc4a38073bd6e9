"""Princes and princesses: placing them, their rewards, their marriages and their leaving."""

from simcore.games.dynasties.rules import tasks
from simcore.games.dynasties.rules.rulebook import Rules
from simcore.games.dynasties.rules.state import GOODS_LUCK, TILE_LUCK, State, award, pick, push
from simcore.games.dynasties.rules.supply import charge, draw_goods, give_book, roll_dice
from simcore.games.dynasties.rules.terms import (
    ANCHOR,
    BOOK,
    CHOOSER,
    DICE,
    FREE,
    FROM_WREATHS,
    NEUTRAL,
    NOBODY,
    PRINCE,
    PRINCESS,
    SPLITTER,
    WREATH,
)
from simcore.kernel.compiler import compiled

ALL_DICE = (1 << DICE) - 1


@compiled
def place(state: State, rules: Rules, seat: int, city: int, side: int, surcharge: int) -> None:
    """The payment comes first, then the symbol's reward, then any marriage."""
    player = state.players[seat]
    state.occupant[city, side] = seat
    state.vacant[side] &= ~(1 << city)
    player.supply -= 1
    player.cities |= 1 << city
    player.presence[state.country[city]] += 1
    if state.occupant[city, 1 - side] != NOBODY:
        state.married |= 1 << city
        push(state, tasks.WEDDING, seat, city, 0, 0)
    push(state, tasks.REWARD, seat, city, 0, 0)
    if surcharge != FREE:
        charge(state, rules, seat, side, rules.cities[city].cost[side] + surcharge)


@compiled
def found(state: State, city: int, country: int) -> None:
    """Put a city on the board, with both its fields free."""
    state.unfounded &= ~(1 << city)
    state.country[city] = country
    state.in_country[country] |= 1 << city
    state.vacant[PRINCE] |= 1 << city
    state.vacant[PRINCESS] |= 1 << city


@compiled
def reward_symbol(state: State, rules: Rules, seat: int, city: int) -> None:
    player, symbol = state.players[seat], rules.cities[city].symbol
    if symbol == WREATH:
        award(player, FROM_WREATHS, rules.wreath_points)
    elif symbol == ANCHOR:
        draw_goods(state, GOODS_LUCK + seat, player.goods, rules.anchor_goods)
    elif symbol == BOOK and state.tiles_on[city] and state.unseen_tiles:
        state.tiles_on[city] -= 1
        tile = pick(state, TILE_LUCK + seat, state.unseen_tiles, rules.tile_count)
        give_book(state, seat, tile)
        push(state, tasks.USE_BOOK, seat, tile, 0, 0)


@compiled
def celebrate(state: State, rules: Rules, city: int) -> None:
    large = rules.cities[city].large_side
    splitter = state.occupant[city, 1 - large]
    roll_dice(state, rules, splitter)
    push(state, tasks.SPLIT_DICE, splitter, 0, 0, state.occupant[city, large])


@compiled
def share_dice(state: State, single: int, chooser: int, splitter: int, share: int) -> None:
    chosen, count = (1 << single, 1) if share == tasks.SMALLER else (ALL_DICE ^ (1 << single), DICE - 1)
    state.players[chooser].dowries[CHOOSER] += 1
    state.players[chooser].dowry_dice[CHOOSER] += count
    state.players[splitter].dowries[SPLITTER] += 1
    state.players[splitter].dowry_dice[SPLITTER] += DICE - count
    push(state, tasks.USE_DIE, splitter, ALL_DICE ^ chosen, DICE - count, 0)
    push(state, tasks.USE_DIE, chooser, chosen, count, 0)


@compiled
def roll_alone(state: State, rules: Rules, seat: int, uses: int) -> None:
    roll_dice(state, rules, seat)
    push(state, tasks.USE_DIE, seat, ALL_DICE, uses, 0)


@compiled
def wed_neutral(state: State, city: int) -> None:
    side = PRINCE if state.occupant[city, PRINCE] == NOBODY else PRINCESS
    state.occupant[city, side] = NEUTRAL
    state.vacant[side] &= ~(1 << city)
    state.married |= 1 << city
    state.neutrals_left -= 1


@compiled
def bear_child(state: State, seat: int, city: int) -> None:
    player = state.players[seat]
    state.with_child |= 1 << city
    player.supply -= 1
    player.children[state.country[city]] += 1
    player.presence[state.country[city]] += 1


@compiled
def send_home(state: State, seat: int, city: int) -> None:
    player, side = state.players[seat], PRINCE if state.occupant[city, PRINCE] == seat else PRINCESS
    state.occupant[city, side] = NOBODY
    state.vacant[side] |= 1 << city
    player.supply += 1
    player.cities ^= 1 << city
    player.presence[state.country[city]] -= 1
