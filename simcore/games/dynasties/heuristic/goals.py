"""What scoring cards are likely to pay, and how placing a figure changes that."""

from math import sqrt

from simcore.games.dynasties.heuristic.memory import Memory, chance
from simcore.games.dynasties.rules import terms
from simcore.games.dynasties.rules.rulebook import CardRule, Rules
from simcore.games.dynasties.rules.scoring import best_rival
from simcore.games.dynasties.rules.state import State
from simcore.games.dynasties.rules.terms import COLOURS, COUNTRIES, CROWN, PRINCE, PRINCESS
from simcore.kernel.bits import how_many, lowest
from simcore.kernel.compiler import compiled, inlined

WEDDINGS_PER_TURN = 0.25  # on each side, while fields are plenty


@inlined
def _getting(state: State, memory: Memory, cities: int, wanted: int, step: float) -> float:
    """The chance of having a figure in one of the wanted cities."""
    if cities & wanted:
        return 1.0
    fields = how_many(state.vacant[PRINCE] & wanted) + how_many(state.vacant[PRINCESS] & wanted)
    return step * fields / (fields + 0.01 + abs(memory.weights.goal_rivalry))


@inlined
def lead_chance(lead: int, turns: float) -> float:
    """The chance of having the most of something, after some turns more."""
    return chance((lead + 0.5) / (0.1 + 0.45 * sqrt(turns)))


@compiled
def _expected(
    state: State, rules: Rules, memory: Memory, card: CardRule, cities: int, round_number: int, turns: float
) -> tuple[float, float]:
    """With figures in `cities` and some turns to go: the chance of the card's full points, and its expected points."""
    seat, points = state.to_move, float(card.points[round_number])
    step = turns / (turns + 0.1 + abs(memory.weights.goal_effort))
    if card.goal == terms.CITIES:
        first = _getting(state, memory, cities, card.first, step)
        second = _getting(state, memory, cities, card.second, step)
        return first * second, first * second * points + (first + second - 2 * first * second) * card.half_points
    if card.goal == terms.MARRIED:
        singles, room = how_many(cities & ~state.married), memory.room[PRINCE] + memory.room[PRINCESS]
        return 0.0, points * (
            how_many(cities & state.married) + 0.5 * step * singles + WEDDINGS_PER_TURN * turns * room
        )
    if card.goal == terms.MOST_GOODS:
        have = state.players[seat].goods[card.subject]
        met = lead_chance(have - max(1, best_rival(state, rules, seat, card)), turns)
    elif card.goal == terms.MOST_CROWNS:
        have = how_many(cities & rules.with_symbol[CROWN])
        met = lead_chance(have - max(1, best_rival(state, rules, seat, card)), 0.5 * turns)
    elif card.goal == terms.ALL_COUNTRIES:
        met = 1.0
        for country in range(COUNTRIES):
            met *= _getting(state, memory, cities, state.in_country[country], step)
    else:
        there = state.in_country[card.subject]
        first_kind, second_kind = there & card.first, there & card.second
        used = cities & first_kind & -(cities & first_kind)  # one figure cannot stand for both symbols
        met = _getting(state, memory, cities, first_kind, step) * _getting(
            state, memory, cities, second_kind & ~used, step
        )
    return met, met * points


@compiled
def prospect(state: State, rules: Rules, memory: Memory, card: CardRule, cities: int, this_round: bool) -> float:
    """The points that a card should bring, if played in this round or the next."""
    now, met, later = 0.0, 0.0, 0.0
    if this_round:
        met, now = _expected(state, rules, memory, card, cities, state.round_number, memory.turns_now)
    if state.round_number < rules.rounds:
        turns = (
            memory.turns if card.goal == terms.CITIES else min(memory.turns, memory.turns_now + rules.round_cards + 1)
        )
        later = memory.foresight * _expected(state, rules, memory, card, cities, state.round_number + 1, turns)[1]
    if card.goal in (terms.CITIES, terms.MARRIED):
        return max(now, later)
    return now + (1.0 - met) * later * (memory.weights.goal_later if this_round else 1.0)


@compiled
def note_goals(state: State, rules: Rules, memory: Memory) -> None:
    """What the cards in hand add to goods and to marriages."""
    for colour in range(COLOURS):
        memory.most_goods[colour] = 0.0
    memory.wedding_goal = 0.0
    cards = state.players[state.to_move].scoring_cards
    while cards:
        card = rules.scoring_cards[lowest(cards)]
        cards &= cards - 1
        if card.goal == terms.MOST_GOODS:
            memory.most_goods[card.subject] += memory.weights.goods_goal * card.points[state.round_number]
        elif card.goal == terms.MARRIED:
            memory.wedding_goal += memory.weights.married_goal * card.points[state.round_number]


@compiled
def appraise_goals(state: State, rules: Rules, memory: Memory) -> None:
    """What the cards in hand add to each city."""
    player, vacant = state.players[state.to_move], state.vacant[PRINCE] | state.vacant[PRINCESS]
    for city in range(rules.city_count):
        memory.goal[city] = 0.0
    cards = player.scoring_cards
    while cards:
        card = rules.scoring_cards[lowest(cards)]
        cards &= cards - 1
        if card.goal in (terms.MOST_GOODS, terms.MARRIED):
            continue
        before = prospect(state, rules, memory, card, player.cities, True)
        # The cities of one group all help alike, so one of them is tried for all.
        for group in range(COUNTRIES if card.goal == terms.ALL_COUNTRIES else 2):
            if card.goal == terms.ALL_COUNTRIES:
                wanted = 0 if player.cities & state.in_country[group] else state.in_country[group]
            elif card.goal == terms.MOST_CROWNS:
                wanted = 0 if group else rules.with_symbol[CROWN]
            else:
                wanted = card.second & ~card.first if group else card.first
                if card.goal == terms.SYMBOLS:
                    wanted &= state.in_country[card.subject]
            wanted &= vacant & ~player.cities
            if wanted:
                gain = prospect(state, rules, memory, card, player.cities | (wanted & -wanted), True) - before
                while wanted:
                    memory.goal[lowest(wanted)] += memory.weights.goal * gain
                    wanted &= wanted - 1


@compiled
def weakest_keeper(state: State, rules: Rules, memory: Memory, cards: int) -> float:
    """The prospect that is lost if one more card is carried into the next round beside these."""
    if how_many(cards) < rules.scoring_cards_kept:
        return 0.0
    cities, least = state.players[state.to_move].cities, 1000.0
    for _ in range(rules.scoring_cards_kept):
        best, least, rest = 0, -1.0, cards
        while rest:
            worth = prospect(state, rules, memory, rules.scoring_cards[lowest(rest)], cities, False)
            if worth > least:
                best, least = lowest(rest), worth
            rest &= rest - 1
        cards ^= 1 << best
    return least
