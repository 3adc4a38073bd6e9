"""What a board is worth: each round, and at the end."""

from typing import Any

from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.gains import award
from simcore.games.russian_railroads.rules.rulebook import EndBonusCard, Rules
from simcore.games.russian_railroads.rules.state import Player, State
from simcore.games.russian_railroads.rules.terms import BLACK, LINE_COUNT, MAX_NUMBER, SLOTS, TRANSSIB
from simcore.games.russian_railroads.rules.track import is_met, reach
from simcore.kernel.bits import how_many, lowest
from simcore.kernel.compiler import compiled, inlined


@inlined
def track_points(player: Player, rules: Rules, line: int, reached: int, revalued: int) -> int:
    """A space has the colour of the nearest marker on or ahead of it, so each colour adds what it has over the last."""
    doublers = player.doublers if line == TRANSSIB else 0
    points, before = 0, 0
    for colour in range(rules.colours[line]):
        spaces = min(player.track[line, colour], reached)
        points += (spaces + min(spaces, doublers)) * (rules.track_points[revalued, colour] - before)
        before = rules.track_points[revalued, colour]
    return points


@compiled
def line_income(player: Player, rules: Rules, line: int) -> int:
    points, stars = track_points(player, rules, line, reach(player, line), player.revalued), 0
    specials = rules.line_specials[line] & rules.round_specials
    while specials:
        special = rules.specials[lowest(specials)]
        if is_met(player, special):
            points *= 1 + special.doubles_line
            stars += special.round_points if player.medal >= special.needs_medal else 0
        specials &= specials - 1
    return points + stars


@inlined
def industry_income(player: Player, rules: Rules) -> int:
    second = rules.industry_points[player.industry[1]] if player.markers == 2 else 0
    return rules.industry_points[player.industry[0]] + second


@compiled
def score_round(state: State, rules: Rules) -> None:
    for seat in range(rules.players):
        player = state.players[seat]
        before = player.score
        for line in range(LINE_COUNT):
            award(player, line, line_income(player, rules, line))
        award(player, terms.FROM_INDUSTRY, industry_income(player, rules))
        player.income = player.score - before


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


@compiled
def measure(player: Player, rules: Rules, counts: int) -> int:
    """How many a player has of what an end-bonus card counts."""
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
    total = 0
    for line in range(LINE_COUNT):
        if counts == terms.PER_FINISHED_LINE and player.track[line, BLACK] == rules.length[line]:
            total += 1
        elif counts == terms.PER_LOCOMOTIVE:
            total += reach(player, line)
        elif counts == terms.PER_BLACK_SPACE:
            total += player.track[line, BLACK]
    return total


@inlined
def card_points(card: EndBonusCard, count: int) -> int:
    if card.at_least == 0:
        return card.points * count
    if 0 < card.more_at_least <= count:
        return card.more_points
    return card.points if count >= card.at_least else 0


@compiled
def extra_engineers(player: Player, rules: Rules) -> int:
    count, cards = 0, player.end_bonuses
    while cards:
        card = rules.end_bonuses[lowest(cards)]
        count += card.points if card.counts == terms.FOR_MAJORITY else 0
        cards &= cards - 1
    return count


def majority_claim(engineers: Any, extra: Any, top: Any, needs_engineer: int) -> Any:
    """The higher claim wins, and 0 wins nothing. A tie in number goes to the highest-numbered engineer.

    It is plain arithmetic, so that whole columns of stored boards can be scored by it too.
    """
    return ((engineers + extra) * (MAX_NUMBER + 1) + top) * (engineers + extra * (1 - needs_engineer) > 0)


compiled_claim = inlined(majority_claim)


@inlined
def _claim_of(player: Player, rules: Rules) -> int:
    extra = extra_engineers(player, rules)
    return compiled_claim(player.engineer_count, extra, player.top_engineer, rules.majority_needs_engineer)


@compiled
def majority_points(state: State, rules: Rules, seat: int) -> int:
    claim, ahead = _claim_of(state.players[seat], rules), 0
    for other in range(rules.players):
        ahead += 1 if _claim_of(state.players[other], rules) > claim else 0
    return rules.engineer_majority[ahead] if claim > 0 else 0


@compiled
def score_game(state: State, rules: Rules) -> None:
    for pick in range(state.pick_count):
        item = state.ledger[state.picks[pick]]
        player, card = state.players[item.seat], rules.end_bonuses[item.thing]
        item.points = card_points(card, measure(player, rules, card.counts))
        award(player, terms.FROM_END_BONUS, item.points)
    for seat in range(rules.players):
        award(state.players[seat], terms.FROM_MAJORITY, majority_points(state, rules, seat))
