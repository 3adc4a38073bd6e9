"""The numbers on a player's board that end-bonus cards and effects count."""

from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.bag import KINDS, joined, one
from simcore.games.russian_railroads.rules.income import industry_income, line_income
from simcore.games.russian_railroads.rules.rulebook import (
    DOUBLERS,
    POINTS,
    ROUBLES,
    TEMPORARY_WORKERS,
    Effect,
    Rate,
    Rules,
)
from simcore.games.russian_railroads.rules.state import Player
from simcore.games.russian_railroads.rules.terms import BLACK, COLOUR_COUNT, GRAY, LINE_COUNT, SLOTS
from simcore.games.russian_railroads.rules.track import reach
from simcore.kernel.bits import how_many, lowest
from simcore.kernel.compiler import compiled, inlined


@compiled
def engineer_numbers(player: Player, rules: Rules) -> int:
    total, engineers = 0, player.engineers
    while engineers:
        total += rules.actions[lowest(engineers)].number
        engineers &= engineers - 1
    return total


@compiled
def two_best_locomotives(player: Player) -> int:
    best, second = 0, 0
    for line in range(LINE_COUNT):
        for slot in range(SLOTS):
            number = player.locomotives[line, slot]
            best, second = max(best, number), max(second, min(best, number))
    return best + second


@inlined
def _on_line(player: Player, rules: Rules, counts: int, line: int) -> int:
    """A line's share of a count that is summed over the lines."""
    if counts == terms.PER_FINISHED_LINE:
        return 1 if player.track[line, BLACK] == rules.length[line] else 0
    if counts == terms.PER_LOCOMOTIVE:
        return reach(player, line)
    if counts == terms.PER_BLACK_SPACE:
        return player.track[line, BLACK]
    if counts == terms.PER_FILLED_SLOT:
        return min(1, player.locomotives[line, 0]) + min(1, player.locomotives[line, 1])
    if counts >= terms.PER_GRAY_SPACE:
        return player.track[line, GRAY + counts - terms.PER_GRAY_SPACE]
    return 0


@compiled
def _income(player: Player, rules: Rules, counts: int) -> int:
    total = industry_income(player, rules) if counts in (terms.PER_INCOME, terms.PER_INDUSTRY_INCOME) else 0
    for line in range(LINE_COUNT):
        if counts in (terms.PER_INCOME, terms.PER_LINE_INCOME + line):
            total += line_income(player, rules, line)
    return max(0, min(total, terms.MAX_COUNT))


@compiled
def count_of(player: Player, rules: Rules, counts: int) -> int:
    """How many a player has of one of `terms.COUNTS`."""
    if counts == terms.FLAT:
        return 1
    if counts == terms.PER_FACTORY:
        return player.factory_count
    if counts == terms.PER_DOUBLER:
        return player.doublers
    if counts == terms.PER_EXTRA_WORKER:
        return player.extra_workers + player.black_workers
    if counts == terms.PER_TOKEN:
        return how_many(player.tokens)
    if counts == terms.PER_ENGINEER:
        return player.engineer_count
    if counts == terms.PER_ROUBLE:
        return min(player.pieces[terms.ROUBLE], terms.MAX_COUNT)
    if counts == terms.PER_WORKER:
        return rules.workers + player.extra_workers + player.black_workers
    if counts == terms.PER_END_BONUS:
        return how_many(player.end_bonuses)
    if counts == terms.PER_PLACE:
        return player.place + 1
    if counts == terms.IF_REVALUED:
        return player.revalued
    if counts == terms.IF_MEDAL:
        return player.medal
    if counts == terms.PER_BEST_LOCOMOTIVES:
        return two_best_locomotives(player)
    if counts == terms.PER_ENGINEER_NUMBER:
        return min(engineer_numbers(player, rules), terms.MAX_COUNT)
    if counts == terms.PER_TOP_ENGINEER:
        return player.top_engineer
    if counts == terms.PER_INDUSTRY:
        return player.industry[0] + player.industry[1]
    if terms.PER_FIRST_MARKER <= counts <= terms.PER_SECOND_MARKER:
        return player.industry[counts - terms.PER_FIRST_MARKER]
    if terms.PER_INCOME <= counts < terms.PER_REACH:
        return _income(player, rules, counts)
    if terms.PER_REACH <= counts < terms.PER_GRAY_SPACE:
        return reach(player, counts - terms.PER_REACH)
    if counts >= terms.PER_LINE_SPACE:
        line, colour = divmod(counts - terms.PER_LINE_SPACE, COLOUR_COUNT)
        return player.track[line, colour]
    total = 0
    for line in range(LINE_COUNT):
        total += _on_line(player, rules, counts, line)
    return total


@compiled
def add_rate(total: Effect, rate: Rate, count: int) -> None:
    amount = max(-rate.limit, min(rate.amount * (count // rate.each), rate.limit))
    if rate.gives < KINDS:
        total.bag = joined(total.bag, amount * one(rate.gives))
    elif rate.gives == DOUBLERS:
        total.doubler += amount
    elif rate.gives == POINTS:
        total.point += amount
    elif rate.gives == ROUBLES:
        total.rouble += amount
    elif rate.gives == TEMPORARY_WORKERS:
        total.temporary_worker, total.unusual = total.temporary_worker + amount, 1
    else:
        total.worker, total.unusual = total.worker + amount, 1


@compiled
def add_rates(total: Effect, player: Player, rules: Rules, effect: Effect) -> None:
    """Add what the rates of an effect come to on a board."""
    for i in range(effect.rate_count):
        add_rate(total, effect.rates[i], count_of(player, rules, effect.rates[i].counts))
