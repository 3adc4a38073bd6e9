"""How the counts on a board will grow, and what one more of each is worth."""

from simcore.games.russian_railroads.heuristic.memory import Memory
from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.counts import count_of
from simcore.games.russian_railroads.rules.rulebook import POINTS, Effect, Rules
from simcore.games.russian_railroads.rules.scoring import card_points
from simcore.games.russian_railroads.rules.state import Player
from simcore.games.russian_railroads.rules.terms import BLACK, COLOUR_COUNT, COUNTS, GRAY, LINE_COUNT
from simcore.kernel.bits import lowest
from simcore.kernel.compiler import compiled, inlined


def _grows_like(count: str) -> str:
    if count in COUNTS[: terms.PER_ROUBLE]:
        return count
    if count in ("roubles", "workers", "turn_order", "revalued", "kiev_medal"):
        return "flat"
    if "locomotive" in count or count.endswith("_reach"):
        return "locomotives"
    return "engineers" if "engineer" in count else "tokens" if count == "end_bonuses" else "black_track"


# For each count, the one whose growth has a weight.
GROWS_LIKE = tuple(COUNTS.index(_grows_like(count)) for count in COUNTS)


@inlined
def growth(memory: Memory, counts: int, count: int) -> float:
    """Until the end of the game."""
    return (count + 1) * memory.weights.growth[GROWS_LIKE[counts]] * (memory.rounds - 1 + 0.5 * memory.hope)


@compiled
def _credit(memory: Memory, counts: int, points: float) -> None:
    """A sum is credited to its parts, since a move changes one of those."""
    units = memory.card_units
    if counts == terms.PER_BLACK_SPACE or terms.PER_GRAY_SPACE <= counts < terms.PER_LINE_SPACE:
        colour = BLACK if counts == terms.PER_BLACK_SPACE else GRAY + counts - terms.PER_GRAY_SPACE
        for line in range(LINE_COUNT):
            units[terms.PER_LINE_SPACE + line * COLOUR_COUNT + colour] += points
    elif counts == terms.PER_LOCOMOTIVE or counts == terms.PER_BEST_LOCOMOTIVES:
        for line in range(LINE_COUNT):
            units[terms.PER_REACH + line] += points if counts == terms.PER_LOCOMOTIVE else points / 2
    elif counts == terms.PER_INDUSTRY:
        units[terms.PER_FIRST_MARKER] += points
        units[terms.PER_SECOND_MARKER] += points
    else:
        units[terms.PER_EXTRA_WORKER if counts == terms.PER_WORKER else counts] += points


@compiled
def _credit_rates(memory: Memory, effect: Effect, uses: float) -> None:
    for i in range(effect.rate_count):
        rate = effect.rates[i]
        if rate.gives == POINTS:
            _credit(memory, rate.counts, uses * rate.amount / rate.each)


@compiled
def value_counts(player: Player, rules: Rules, memory: Memory) -> None:
    """The bot plays toward its cards and engineers: one more of what they count is worth their points."""
    for counts in range(len(memory.card_units)):
        memory.card_units[counts] = 0.0
    cards, engineers = player.end_bonuses, player.engineers & rules.counting_actions
    while cards:
        card = rules.end_bonuses[lowest(cards)]
        cards &= cards - 1
        if card.at_least == 0:
            _credit(memory, card.counts, float(card.points))
            continue
        count = count_of(player, rules, card.counts)
        goal = card.at_least if count < card.at_least else card.more_at_least
        if goal > count:
            share = 1.0 if goal == count + 1 else memory.hope / (goal - count)
            _credit(memory, card.counts, (card_points(card, goal) - card_points(card, count)) * share)
    while engineers:
        _credit_rates(memory, rules.actions[lowest(engineers)].effect, memory.weights.engineer_use * memory.rounds)
        engineers &= engineers - 1
