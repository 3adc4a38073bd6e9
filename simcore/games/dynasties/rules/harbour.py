"""Trading: one player splits a ship's goods, and the other chooses."""

from simcore.games.dynasties.rules import tasks
from simcore.games.dynasties.rules.rulebook import Rules
from simcore.games.dynasties.rules.state import State, push, total
from simcore.games.dynasties.rules.supply import refill
from simcore.games.dynasties.rules.tasks import GROUPS, SMALLER
from simcore.games.dynasties.rules.terms import CHOOSER, COLOURS, NOBODY, SPLITTER
from simcore.kernel.compiler import compiled

FEWEST_TO_SPLIT = 2


@compiled
def board_ship(state: State, rules: Rules, seat: int, number: int) -> None:
    """Take the large field and wait; or take the small one, and trade."""
    ship = state.ships[number]
    if total(ship.goods) < FEWEST_TO_SPLIT:
        refill(state, rules, number)
    chooser = ship.waiting
    if chooser == NOBODY:
        ship.waiting = seat
        state.players[seat].supply -= 1
        return
    ship.waiting = NOBODY
    state.players[chooser].supply += 1
    push(state, tasks.RESTOCK, seat, number, 0, 0)
    if chooser == seat:
        push(state, tasks.TAKE_GOOD, seat, number, rules.own_trade_goods, 0)
    elif total(ship.goods) < FEWEST_TO_SPLIT:
        push(state, tasks.TAKE_GOOD, chooser, number, 1, 0)
    else:
        push(state, tasks.SPLIT_GOODS, seat, number, 0, chooser)


@compiled
def share_goods(state: State, number: int, group: int, chooser: int, splitter: int, share: int) -> None:
    goods, first, second = state.ships[number].goods, state.players[chooser], state.players[splitter]
    first.trades[CHOOSER] += 1
    second.trades[SPLITTER] += 1
    for colour in range(COLOURS):
        smaller = GROUPS[group, colour]
        chosen = smaller + (share - SMALLER) * (goods[colour] - 2 * smaller)  # or the rest of the colour
        first.goods[colour] += chosen
        first.traded_goods[CHOOSER] += chosen
        second.goods[colour] += goods[colour] - chosen
        second.traded_goods[SPLITTER] += goods[colour] - chosen
        goods[colour] = 0


@compiled
def restock(state: State, rules: Rules, number: int) -> None:
    """After a trade, what is left goes back into the bag, and the ship is filled anew."""
    goods = state.ships[number].goods
    for colour in range(COLOURS):
        state.bag[colour] += goods[colour]
        goods[colour] = 0
    refill(state, rules, number)


@compiled
def unload_ships(state: State, rules: Rules) -> None:
    """Figures that nobody joined go home with some goods."""
    for number in range(rules.ships - 1, -1, -1):
        ship = state.ships[number]
        if ship.waiting != NOBODY:
            push(state, tasks.TAKE_GOOD, ship.waiting, number, rules.waiting_goods, 0)
            state.players[ship.waiting].supply += 1
            ship.waiting = NOBODY
