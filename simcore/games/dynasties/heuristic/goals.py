"""What scoring cards are likely to pay, and how placing a figure changes that."""

from math import sqrt

from simcore.games.dynasties.heuristic.memory import Memory, chance, either
from simcore.games.dynasties.rules import terms
from simcore.games.dynasties.rules.counting import counting_cities, needed, sets_in, side_counts, tally
from simcore.games.dynasties.rules.rulebook import CardRule, Rules
from simcore.games.dynasties.rules.state import State
from simcore.games.dynasties.rules.terms import ANY, COLOURS, COUNTRIES, PRINCE, PRINCESS, SYMBOLS
from simcore.kernel.bits import has, how_many, lowest
from simcore.kernel.compiler import compiled, inlined

WEDDINGS_PER_TURN = 0.25  # on each side, while fields are plenty
RARER = 0.5  # the chance of one more of a particular kind of piece, as a share of that of one more figure
COURTED = 0.4  # the share counted of a marriage that a single may still make
FOUNDED = 0.7  # the share counted of a card that a free city would complete


@inlined
def _getting(state: State, memory: Memory, cities: int, wanted: int, step: float) -> float:
    """The chance of having a figure in one of the wanted cities."""
    fields = how_many(state.vacant[PRINCE] & wanted) + how_many(state.vacant[PRINCESS] & wanted)
    return either(min(cities & wanted, 1), 1.0, step * fields / (fields + 0.01 + abs(memory.weights.goal_rivalry)))


@inlined
def _step(memory: Memory, turns: float) -> float:
    """The chance of placing one missing figure in so many turns."""
    return turns / (turns + 0.1 + abs(memory.weights.goal_effort))


@inlined
def _green_points(card: CardRule, first: float, second: float) -> float:
    """With these chances of a figure in each of its cities. It pays alike in every round."""
    return first * second * card.points[1] + (first + second - 2 * first * second) * card.half_points


@inlined
def _green_prospects(
    state: State, memory: Memory, card: CardRule, cities: int, turns: float
) -> tuple[float, float, float]:
    """A green card's expected points: as things are, with a figure in its first city, and with one in its second."""
    first = _getting(state, memory, cities, card.parts[0], _step(memory, turns))
    second = _getting(state, memory, cities, card.parts[1], _step(memory, turns))
    return _green_points(card, first, second), _green_points(card, 1.0, second), _green_points(card, first, 1.0)


@inlined
def lead_chance(lead: int, turns: float) -> float:
    """The chance of having the most of something, after some turns more."""
    return chance((lead + 0.5) / (0.1 + 0.45 * sqrt(turns)))


@inlined
def _group_count(card: CardRule) -> int:
    if card.counted == terms.HELD_COUNTRIES:
        return COUNTRIES
    return SYMBOLS if card.counted == terms.HELD_SYMBOLS else card.part_count


@inlined
def _group(state: State, rules: Rules, card: CardRule, group: int) -> int:
    """For a card that asks for variety, cities that all help it alike."""
    if card.counted == terms.HELD_COUNTRIES:
        cities = state.in_country[group]
    else:
        cities = rules.with_symbol[group] if card.counted == terms.HELD_SYMBOLS else card.parts[group]
    return cities & counting_cities(state, card)


@compiled
def _varied(state: State, rules: Rules, memory: Memory, card: CardRule, cities: int, target: int, step: float) -> float:
    """The chance of reaching `target` countries, symbols or sets."""
    if card.counted == terms.SETS:
        met, used = 1.0, 0
        for _ in range(target):
            for part in range(card.part_count):
                wanted = _group(state, rules, card, part) & ~used
                met *= _getting(state, memory, cities, wanted, step)
                used |= cities & wanted & -(cities & wanted)  # one figure cannot stand for two symbols
        return met
    one, two, three, four = 0.0, 0.0, 0.0, 0.0  # the chances of at least so many
    for group in range(_group_count(card)):
        got = _getting(state, memory, cities, _group(state, rules, card, group), step)
        four, three = four + (three - four) * got, three + (two - three) * got
        two, one = two + (one - two) * got, one + (1.0 - one) * got
    return (one, two, three, four, 0.0)[min(target, 5) - 1]


@compiled
def _growing(
    state: State, memory: Memory, card: CardRule, cities: int, missing: int, turns: float, step: float
) -> float:
    """The chance of getting so many more of what is counted piece by piece."""
    if card.counted in (terms.HELD_GOODS, terms.SINGLES, terms.HELD_CARDS):  # these are lost as well as gained
        return lead_chance(-missing, turns)
    each = step
    if card.counted <= terms.SMALL_FIELDS:
        each = _getting(state, memory, 0, counting_cities(state, card) & ~cities, step)
    if card.counted == terms.MARRIED and cities & counting_cities(state, card) & ~state.married:
        each = step
    if card.counted not in (terms.FIGURES, terms.PRESENCE):
        each *= RARER
    met = 1.0
    for _ in range(missing):
        met *= each
    return met


@compiled
def _weddings(
    state: State, memory: Memory, card: CardRule, cities: int, turns: float, step: float
) -> tuple[float, float]:
    """The marriages to come that a card counts: of singles, and of figures yet to be placed."""
    counting, vacant = counting_cities(state, card), state.vacant[PRINCE] | state.vacant[PRINCESS]
    singles, room = how_many(cities & counting & ~state.married), memory.room[PRINCE] + memory.room[PRINCESS]
    share = how_many(vacant & counting) / how_many(vacant) if vacant & ~counting else 1.0
    return 0.5 * step * singles, WEDDINGS_PER_TURN * turns * room * share


@compiled
def _expected(
    state: State, rules: Rules, memory: Memory, card: CardRule, cities: int, more: int, round_number: int, turns: float
) -> tuple[float, float]:
    """With some turns to go: the chance of a card's only payment, if it is all or nothing, and its expected points."""
    seat, points, step = state.to_move, float(card.points[round_number]), _step(memory, turns)
    if card.goal == terms.CITIES:
        return 0.0, _green_prospects(state, memory, card, cities, turns)[0]
    varied = terms.HELD_COUNTRIES <= card.counted <= terms.SETS
    if card.goal == terms.AT_LEAST and varied:
        met = _varied(state, rules, memory, card, cities, card.number, step)
        return met, met * points
    have = tally(state, rules, card, seat, cities) + more
    if card.goal == terms.MOST:
        target = needed(state, rules, card, seat)
        met = lead_chance(have - target, turns if card.counted == terms.HELD_GOODS else 0.5 * turns)
        if card.counted == terms.SETS:  # a part of a set is progress too
            met = 0.5 * (met + _varied(state, rules, memory, card, cities, target, step))
        return met, met * points
    if card.goal == terms.AT_LEAST:
        met = _growing(state, memory, card, cities, card.number - have, turns, step)
        return met, met * points
    if card.counted == terms.MARRIED and card.number == 1:
        courting, placing = _weddings(state, memory, card, cities, turns, step)
        return 0.0, points * (have + courting + placing)
    paid = have // card.number
    target = (paid + 1) * card.number
    if varied:
        return 0.0, points * (paid + _varied(state, rules, memory, card, cities, target, step))
    return 0.0, points * (paid + _growing(state, memory, card, cities, target - have, turns, step))


@compiled
def _prospect(
    state: State, rules: Rules, memory: Memory, card: CardRule, cities: int, more: int, this_round: bool
) -> float:
    """With figures in `cities`, and `more` of what the card counts beside what it finds there."""
    now, met, later = 0.0, 0.0, 0.0
    if this_round:
        met, now = _expected(state, rules, memory, card, cities, more, state.round_number, memory.turns_now)
    if state.round_number < rules.rounds:
        turns = (
            memory.turns if card.goal == terms.CITIES else min(memory.turns, memory.turns_now + rules.round_cards + 1)
        )
        later = memory.foresight * _expected(state, rules, memory, card, cities, more, state.round_number + 1, turns)[1]
    if card.goal in (terms.CITIES, terms.FOR_EACH):
        return max(now, later)
    return now + (1.0 - met) * later * (memory.weights.goal_later if this_round else 1.0)


@inlined
def prospect(state: State, rules: Rules, memory: Memory, card: CardRule, cities: int, this_round: bool) -> float:
    """The points that a card should bring, if played in this round or the next."""
    return _prospect(state, rules, memory, card, cities, 0, this_round)


@compiled
def _progress(state: State, rules: Rules, memory: Memory, card: CardRule, more: int) -> float:
    """What so many more of what a card counts add to it."""
    cities = state.players[state.to_move].cities
    after = _prospect(state, rules, memory, card, cities, more, True)
    return memory.weights.goal * (after - _prospect(state, rules, memory, card, cities, 0, True))


@compiled
def _pieces_progress(state: State, rules: Rules, memory: Memory, cards: int, countries: int, more: int) -> float:
    best = 0.0
    while countries:
        gain, rest = 0.0, cards
        while rest:
            card = rules.scoring_cards[lowest(rest)]
            rest &= rest - 1
            if card.country in (ANY, lowest(countries)):
                gain += _progress(state, rules, memory, card, more)
        best = max(best, gain)
        countries &= countries - 1
    return best


@inlined
def piece_goals(state: State, rules: Rules, memory: Memory, counted: int, countries: int, more: int) -> float:
    """What more children, arms and the like add to the cards in hand, in the best of some countries."""
    cards = state.players[state.to_move].scoring_cards & rules.counting[counted]
    return _pieces_progress(state, rules, memory, cards, countries, more) if cards else 0.0


@inlined
def holding_goals(state: State, rules: Rules, memory: Memory, counted: int, more: int) -> float:
    """What it is worth to the cards in hand to have one action card or book tile more, or not to have one less."""
    cards, gain = state.players[state.to_move].scoring_cards & rules.counting[counted], 0.0
    while cards:
        gain += more * _progress(state, rules, memory, rules.scoring_cards[lowest(cards)], more)
        cards &= cards - 1
    return gain


@inlined
def _pays_any_wedding(card: CardRule) -> bool:
    plain = card.number == 1 and card.country == ANY and card.part_count == 0
    return card.counted == terms.MARRIED and card.goal == terms.FOR_EACH and plain


@compiled
def wedding_goals(state: State, rules: Rules, memory: Memory, city: int) -> float:
    """What it adds to the cards in hand if the bot's single in a city marries."""
    gain = memory.wedding_goal
    cards = state.players[state.to_move].scoring_cards & (rules.counting[terms.MARRIED] | rules.counting[terms.SINGLES])
    while cards:
        card = rules.scoring_cards[lowest(cards)]
        cards &= cards - 1
        if has(counting_cities(state, card), city) and not _pays_any_wedding(card):
            gain += _progress(state, rules, memory, card, 1 if card.counted == terms.MARRIED else -1)
    return gain


@compiled
def _founding_adds(state: State, rules: Rules, card: CardRule, city: int, side: int, country: int) -> bool:
    """Whether a figure in a newly founded city raises the card's tally."""
    if not has(card.cities, city) or card.country not in (ANY, country):
        return False
    there = state.players[state.to_move].cities & counting_cities(state, card)
    if card.counted == terms.HELD_COUNTRIES:
        return there & state.in_country[country] == 0
    if card.counted == terms.HELD_SYMBOLS:
        return there & rules.with_symbol[rules.cities[city].symbol] == 0
    if card.counted == terms.SETS:
        # A pair of like symbols is passed over, or stored runs with such a card would not replay.
        twins = card.part_count == card.repeats[0] == 2
        return not twins and sets_in(card, there | 1 << city) > sets_in(card, there)
    figures = terms.FIGURES <= card.counted <= terms.SMALL_FIELDS and card.counted != terms.MARRIED
    return figures and side_counts(rules, card, city, side)


@compiled
def founding_goal(
    state: State, rules: Rules, memory: Memory, card: CardRule, city: int, side: int, country: int
) -> float:
    """What founding a city adds to a yellow card, if that completes its number."""
    if card.goal == terms.MOST or not _founding_adds(state, rules, card, city, side, country):
        return 0.0
    have = tally(state, rules, card, state.to_move, state.players[state.to_move].cities) + 1
    completes = have % card.number == 0 if card.goal == terms.FOR_EACH else have == card.number
    return FOUNDED * memory.weights.goal * card.points[state.round_number] if completes else 0.0


@compiled
def note_goals(state: State, rules: Rules, memory: Memory) -> None:
    """What the cards in hand add to goods and to marriages."""
    for colour in range(COLOURS):
        memory.most_goods[colour] = 0.0
    memory.wedding_goal, memory.goods_cards, memory.counted_colours = 0.0, 0, 0
    counting = rules.counting[terms.HELD_GOODS] | rules.counting[terms.MARRIED]
    cards = state.players[state.to_move].scoring_cards & counting
    while cards:
        card = rules.scoring_cards[lowest(cards)]
        if card.counted == terms.HELD_GOODS:
            memory.counted_colours |= (1 << COLOURS) - 1 if card.colour == ANY else 1 << card.colour
            if card.goal == terms.MOST and card.colour != ANY and card.number == 1:
                memory.most_goods[card.colour] += memory.weights.goods_goal * card.points[state.round_number]
            else:
                memory.goods_cards |= cards & -cards
        elif _pays_any_wedding(card):
            memory.wedding_goal += memory.weights.married_goal * card.points[state.round_number]
        cards &= cards - 1


@inlined
def _appraise_green(state: State, rules: Rules, memory: Memory, card: CardRule) -> None:
    cities, later = state.players[state.to_move].cities, (0.0, 0.0, 0.0)
    now = _green_prospects(state, memory, card, cities, memory.turns_now)
    if state.round_number < rules.rounds:
        later = _green_prospects(state, memory, card, cities, memory.turns)
    before = max(now[0], memory.foresight * later[0])
    for part in range(2):
        gain = memory.weights.goal * (max(now[1 + part], memory.foresight * later[1 + part]) - before)
        memory.goal[PRINCE, lowest(card.parts[part])] += gain
        memory.goal[PRINCESS, lowest(card.parts[part])] += gain


@compiled
def _appraise_groups(state: State, rules: Rules, memory: Memory, card: CardRule, open_cities: int) -> None:
    """The cities of one group all help alike, so one of them is tried for all."""
    if open_cities & counting_cities(state, card) == 0:
        return
    cities = state.players[state.to_move].cities
    before = prospect(state, rules, memory, card, cities, True)
    for group in range(_group_count(card)):
        wanted = _group(state, rules, card, group)
        if card.counted in (terms.HELD_COUNTRIES, terms.HELD_SYMBOLS) and cities & wanted:
            continue
        wanted &= open_cities
        open_cities ^= wanted
        if wanted:
            gain = prospect(state, rules, memory, card, cities | (wanted & -wanted), True) - before
            while wanted:
                memory.goal[PRINCE, lowest(wanted)] += memory.weights.goal * gain
                memory.goal[PRINCESS, lowest(wanted)] += memory.weights.goal * gain
                wanted &= wanted - 1


@compiled
def _appraise_figures(state: State, rules: Rules, memory: Memory, card: CardRule, open_cities: int) -> None:
    """A card that counts figures of some kind."""
    wanted = open_cities & counting_cities(state, card)
    gain = _progress(state, rules, memory, card, 1) if wanted else 0.0
    while wanted:
        city = lowest(wanted)
        wanted &= wanted - 1
        share = 1.0
        if has(state.vacant[PRINCE] & state.vacant[PRINCESS], city):
            share = COURTED if card.counted == terms.MARRIED else 1.0
        elif card.counted == terms.SINGLES:
            continue
        for side in (PRINCE, PRINCESS):
            if side_counts(rules, card, city, side):
                memory.goal[side, city] += share * gain


@compiled
def appraise_goals(state: State, rules: Rules, memory: Memory) -> None:
    """What the cards in hand add to each open field."""
    player = state.players[state.to_move]
    open_cities = (state.vacant[PRINCE] | state.vacant[PRINCESS]) & ~player.cities
    for city in range(terms.MAX_CITIES):
        memory.goal[PRINCE, city], memory.goal[PRINCESS, city] = 0.0, 0.0
    cards = player.scoring_cards & ~rules.counting[terms.HELD_GOODS]
    while cards:
        card = rules.scoring_cards[lowest(cards)]
        cards &= cards - 1
        if card.goal == terms.CITIES:
            _appraise_green(state, rules, memory, card)
        elif terms.HELD_COUNTRIES <= card.counted <= terms.SETS:
            _appraise_groups(state, rules, memory, card, open_cities)
        elif terms.FIGURES <= card.counted <= terms.SMALL_FIELDS and not _pays_any_wedding(card):
            _appraise_figures(state, rules, memory, card, open_cities)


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
