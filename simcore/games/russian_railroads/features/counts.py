"""What end-bonus cards make of the counts on a board: what raises each, how large it gets, and what it should pay."""

import numpy as np

from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.counts import count_of
from simcore.games.russian_railroads.rules.rulebook import EndBonusCard, Rules
from simcore.games.russian_railroads.rules.scoring import card_points
from simcore.games.russian_railroads.rules.state import Player
from simcore.games.russian_railroads.rules.terms import BLACK, COLOUR_COUNT, COLOURS, COUNTS, LINE_COUNT, LINES
from simcore.kernel.bits import lowest
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.records import Ints

# What a move can add to a board. Steps come first, in the order of the choices of the `effect` decision.
PIECES = (
    *(f"{line}_{colour}" for line in LINES for colour in COLOURS),
    *("industry_1", "industry_2", "doublers", "factories", "locomotive_count", "engineers", "tokens", "workers"),
    *("roubles", "end_bonuses", "revalued", "kiev_medal"),
    *(f"{line}_reach" for line in LINES),
)
MARKER, _, DOUBLER, FACTORY, LOCOMOTIVE, ENGINEER, TOKEN, WORKER, ROUBLE, END_BONUS, REVALUED, MEDAL, REACH = range(
    15, 28
)
_SUMS = {
    **{f"{colour}_track": [f"{line}_{colour}" for line in LINES] for colour in COLOURS},
    **dict.fromkeys(("locomotives", "best_locomotives"), PIECES[REACH:]),
    "industry": ["industry_1", "industry_2"],
    "extra_workers": ["workers"],
}
RAISED_BY = np.array(
    [sum(1 << at for at, piece in enumerate(PIECES) if piece in _SUMS.get(count, [count])) for count in COUNTS]
)
# About what a board that has some of a count ends with.
_USUAL = {
    **dict.fromkeys(("factories", "doublers", "tokens", "natural_track", "turn_order"), 3),
    **dict.fromkeys(("engineers", "white_track"), 2),
    **dict.fromkeys(("workers", "industry_2", "brown_track", "petersburg_reach", "kiev_reach"), 6),
    **dict.fromkeys(("top_engineer", "industry_1", "transsib_reach"), 10),
    **dict.fromkeys(("best_locomotives", "industry", "gray_track"), 12),
    **dict.fromkeys(("locomotives", "black_track", "engineer_numbers"), 20),
    **dict.fromkeys(("industry_income", "petersburg_income", "kiev_income"), 25),
    **{f"{line}_{colour}": max(2, 7 - 2 * at) for line in LINES for at, colour in enumerate(COLOURS)},
    **{f"transsib_{colour}": 10 - 2 * at for at, colour in enumerate(COLOURS)},
    **{"locomotive_count": 4, "income": 120, "transsib_income": 60},
}
USUAL = np.array([_USUAL.get(count, 1) for count in COUNTS])


@compiled
def find_stakes(player: Player, rules: Rules, stakes: Ints) -> None:
    """By piece, what one more adds on the player's cards. A goal's points are shared among the pieces that it lacks."""
    for piece in range(len(stakes)):
        stakes[piece] = 0
    cards = player.end_bonuses
    while cards:
        card = rules.end_bonuses[lowest(cards)]
        cards &= cards - 1
        count = count_of(player, rules, card.counts)
        goal = card.at_least if count < card.at_least else max(card.more_at_least, count + 1)
        stake, pieces = max(0, card_points(card, goal) - card_points(card, count)), RAISED_BY[card.counts]
        while pieces:
            stakes[lowest(pieces)] += stake // (goal - count)
            pieces &= pieces - 1
        for line in range(LINE_COUNT if card.counts == terms.PER_FINISHED_LINE else 0):
            stakes[line * COLOUR_COUNT] += stake // max(
                1, (goal - count) * (rules.length[line] - player.track[line, BLACK])
            )


@inlined
def _reaches(count: float, goal: int, spread: float) -> float:
    """An S-curve: the chance that a count which is forecast so comes to the goal."""
    part = max(-1.0, min(1.0, (count - goal + 0.5) / (2 * spread)))
    return 0.5 + part * (0.75 - 0.25 * part * part)


@compiled
def expected_points(card: EndBonusCard, count: float, spread: float) -> float:
    if card.at_least == 0:
        return card.points * count
    more = (card.more_points - card.points) * _reaches(count, card.more_at_least, spread) if card.more_at_least else 0.0
    return card.points * _reaches(count, card.at_least, spread) + more
