"""The last round as a race: where each seat should finish, and how far a gain would move the mover's lead.

The view sums the rivals, so it cannot tell whose majority a piece would break. That decides close games.
"""

from math import sqrt
from typing import Annotated

from simcore.games.dynasties.features.view import GOOD, SECRET_CARD, TURN, View, figure_points, open_to
from simcore.games.dynasties.heuristic.memory import chance
from simcore.games.dynasties.heuristic.rating import ABOUT_COUNTRIES, ABOUT_DICE
from simcore.games.dynasties.heuristic.worth import best_of, countries_for
from simcore.games.dynasties.rules import tasks, terms
from simcore.games.dynasties.rules.legal import surcharge_of, within_means
from simcore.games.dynasties.rules.rulebook import PairRule, RewardRule, Rules
from simcore.games.dynasties.rules.state import State
from simcore.games.dynasties.rules.terms import COUNTRIES, MAX_CITIES, PINK, PRINCE, PRINCESS
from simcore.kernel.bits import has, how_many, lowest
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.protocol import MAX_SEATS
from simcore.kernel.records import Floats

CARD_PIECES, OTHER_PIECES = 0.7, 0.45  # what an action card brings to the countries; and a die, tile or bonus action
DOUBT, DRIFT = 2.0, 1.2  # in points, how far a forecast may be off: at the very end, and by the pieces to come
# The decisions that may lead to a figure on the board, and with them all that the race bears on.
PLACING = sum(
    1 << kind
    for kind in (tasks.ACTION, tasks.CARD, tasks.FIELD, tasks.USE_BOOK, tasks.TAKE_PERSONALITY, tasks.BONUS_ACTION)
)
RACED = PLACING | ABOUT_COUNTRIES | ABOUT_DICE | 1 << tasks.FOUND_COUNTRY


class Notes:
    """What follows `racing` is set only while that holds."""

    seen: View
    racing: int
    doubt: float
    to_come: Annotated[Floats, MAX_SEATS]  # pieces, in each country
    finals: Annotated[Floats, MAX_SEATS]  # points
    prizes: Annotated[Floats, (COUNTRIES, MAX_SEATS)]  # those of them from majorities
    trial: Annotated[Floats, MAX_SEATS]
    threat: Annotated[Floats, MAX_SEATS]  # what a point for a seat takes from the mover's lead
    # What the mover's lead gains by a piece, an upgrader, a figure with all that it brings, or an unrolled die.
    piece: Annotated[Floats, COUNTRIES]
    denied: Annotated[Floats, COUNTRIES]  # the part of `piece` that the rivals lose
    upgrader: Annotated[Floats, COUNTRIES]
    figure: Annotated[Floats, MAX_CITIES]
    die: float


@compiled
def _places(state: State, rules: Rules, notes: Notes, seat: int, country: int) -> tuple[float, float]:
    """The chances of first and second place. Each rival is taken to finish ahead or not on their own."""
    own = state.players[seat].presence[country] + notes.to_come[seat]
    first, second = min(own, 1.0), 0.0
    for i in range(rules.players - 1):
        other = i + (i >= seat)
        lead = own + 0.5 - state.players[other].presence[country] - notes.to_come[other]
        level = chance(lead / sqrt(0.01 + notes.to_come[seat] + notes.to_come[other]))
        first, second = first * level, second * level + first * (1 - level)
    return first, second


@inlined
def _raise(state: State, rules: Rules, country: int, first: float, second: float) -> float:
    tile = rules.country_tiles[state.country_tile[country]]
    return first * (rules.upgrader_points + tile.first_raise) + second * (rules.upgrader_points + tile.second_raise)


@compiled
def _prize(state: State, rules: Rules, notes: Notes, seat: int, country: int) -> float:
    tile = rules.country_tiles[state.country_tile[country]]
    first, second = _places(state, rules, notes, seat, country)
    raised = has(state.players[seat].upgraders, country)
    return first * tile.first + second * tile.second + raised * _raise(state, rules, country, first, second)


@inlined
def _weight(behind: float, doubt: float) -> float:
    """Nearly exp(-behind / doubt), by arithmetic alone."""
    part = max(0.0, 1 - behind / (4 * doubt))
    return part * part * part * part


@compiled
def _to_beat(rules: Rules, notes: Notes, finals: Floats, seat: int) -> float:
    """The best rival's points, and more where others are close to that."""
    best, weights = -1e9, 0.0
    for i in range(rules.players - 1):
        best = max(best, finals[i + (i >= seat)])
    for i in range(rules.players - 1):
        weights += _weight(best - finals[i + (i >= seat)], notes.doubt)
    return best + notes.doubt * 2 * (weights - 1) / (weights + 1)


@inlined
def _gain(rules: Rules, notes: Notes, seat: int) -> float:
    """Of a seat's lead, if the game ends as in `trial`."""
    denied = _to_beat(rules, notes, notes.finals, seat) - _to_beat(rules, notes, notes.trial, seat)
    return notes.trial[seat] - notes.finals[seat] + denied


@compiled
def _try_piece(state: State, rules: Rules, notes: Notes, seat: int, country: int) -> None:
    """It is tried on the player's own record, and taken back."""
    state.players[seat].presence[country] += 1
    for each in range(rules.players):
        change = _prize(state, rules, notes, each, country) - notes.prizes[country, each]
        notes.trial[each] = notes.finals[each] + change
    state.players[seat].presence[country] -= 1


@inlined
def _forecast(state: State, rules: Rules, view: View, notes: Notes) -> None:
    pieces = 0.0
    for seat in range(rules.players):
        player = state.players[seat]
        turns = CARD_PIECES * how_many(player.hand) + OTHER_PIECES * how_many(player.books)
        bonuses = int(state.stage < tasks.BONUSES) + (state.blue_field == seat and state.stage < tasks.BLUE_BONUS)
        notes.to_come[seat] = (turns * (1 - player.passed) + OTHER_PIECES * bonuses) / COUNTRIES
    for at in range(state.depth - 1):
        task = state.tasks[at]
        waiting = task.amount if task.kind == tasks.USE_DIE else task.kind == tasks.BONUS_ACTION
        notes.to_come[task.seat] += OTHER_PIECES * waiting / COUNTRIES
    for seat in range(rules.players):
        pieces += COUNTRIES * notes.to_come[seat]
        if seat == state.to_move:
            notes.finals[seat] = view.own.forecast - view.own.majorities + view.card_points
        else:
            seen = view.rivals[seat - (seat > state.to_move)].holdings
            notes.finals[seat] = seen.forecast - seen.majorities + SECRET_CARD * seen.scoring_cards
        for country in range(COUNTRIES):
            notes.prizes[country, seat] = _prize(state, rules, notes, seat, country)
            notes.finals[seat] += notes.prizes[country, seat]
    notes.doubt = DOUBT + DRIFT * sqrt(pieces)


@inlined
def _weigh_rivals(state: State, rules: Rules, notes: Notes) -> None:
    best, weights = _to_beat(rules, notes, notes.finals, state.to_move), 0.0
    for seat in range(rules.players):
        notes.threat[seat] = (seat != state.to_move) * _weight(best - notes.finals[seat], notes.doubt)
        weights += notes.threat[seat]
    for seat in range(rules.players):
        notes.threat[seat] /= weights


@inlined
def _pieces_in(rules: Rules, reward: RewardRule) -> int:
    return reward.amount * (rules.arms_presence if reward.effect == terms.ARMS else 1)


@compiled
def _plain_points(state: State, seat: int, reward: RewardRule) -> float:
    """Of what a die can show, and no country gains by."""
    if reward.effect == terms.POINTS:
        return reward.amount
    if reward.effect == terms.SCORING_CARDS:
        return SECRET_CARD
    each = TURN if reward.effect == terms.ACTION_CARDS else GOOD * (1 + (reward.effect == terms.TRADES))
    usable = reward.effect in (terms.ACTION_CARDS, terms.GOODS, terms.TRADES) and not state.players[seat].passed
    return usable * reward.amount * each


@compiled
def placing_gain(state: State, rules: Rules, notes: Notes, sides: int, surcharge: int) -> float:
    player, cities = state.players[state.to_move], 0
    for side in (PRINCE, PRINCESS):
        cities |= has(sides, side) * (
            state.vacant[side] & within_means(rules, player, side, surcharge, player.goods[PINK])
        )
    return best_of(notes.figure, cities)


@compiled
def reward_gain(state: State, rules: Rules, notes: Notes, reward: RewardRule) -> float:
    """Of the mover's lead, if it makes the best of a reward."""
    effect, me = reward.effect, state.to_move
    if effect in (terms.ARMS, terms.CHILD):
        return _pieces_in(rules, reward) * best_of(notes.piece, countries_for(state, me, reward))
    if terms.PLACE <= effect <= terms.PLACE_DEARER:
        return placing_gain(state, rules, notes, terms.EITHER_SIDE, surcharge_of(rules, effect))
    if effect == terms.FOUND_CITY:
        return best_of(notes.piece, terms.ALL_COUNTRIES)
    if effect == terms.UPGRADER:
        return best_of(notes.upgrader, state.upgraders_left)
    if effect in (terms.DOWRY, terms.NEUTRAL_MARRIAGE):
        return reward.amount * notes.die
    return _plain_points(state, me, reward)


@inlined
def pair_gain(state: State, rules: Rules, notes: Notes, pair: PairRule) -> float:
    return reward_gain(state, rules, notes, pair.first) + reward_gain(state, rules, notes, pair.second)


@compiled
def partners_gain(state: State, rules: Rules, notes: Notes, partner: int, reward: RewardRule) -> tuple[float, float]:
    """Of the partner's lead, and of the mover's, if the partner makes the best of a die's reward."""
    countries, best, mine = countries_for(state, partner, reward), 0.0, 0.0
    if countries == 0:
        points = _plain_points(state, partner, reward)
        return points, -notes.threat[partner] * points
    while countries:
        _try_piece(state, rules, notes, partner, lowest(countries))
        gain = _gain(rules, notes, partner)
        if gain > best:
            best, mine = gain, _gain(rules, notes, state.to_move)
        countries &= countries - 1
    return _pieces_in(rules, reward) * best, _pieces_in(rules, reward) * mine


@inlined
def _try_figures(state: State, rules: Rules, view: View, notes: Notes) -> None:
    notes.die, cities = 0.0, open_to(state, state.players[state.to_move])
    faces = rules.face_counts[0] + rules.face_counts[1] + rules.face_counts[2]
    for face in range(faces):
        notes.die += pair_gain(state, rules, notes, rules.die_faces[face]) / faces
    while cities:
        city = lowest(cities)
        cities &= cities - 1
        partner = max(state.occupant[city, PRINCE], state.occupant[city, PRINCESS])
        crown, cards = figure_points(state, rules, view, city)
        wreath = rules.wreath_points * has(rules.with_symbol[terms.WREATH], city)
        dowry = terms.DICE / 2 * notes.die * (1 - notes.threat[partner]) if partner >= 0 else 0.0
        notes.figure[city] = notes.piece[state.country[city]] + crown + cards + wreath + dowry


@compiled
def size_up(state: State, rules: Rules, view: View, notes: Notes) -> None:
    me, task = state.to_move, state.tasks[state.depth - 1]
    plain_card = task.kind == tasks.CARD and task.target != terms.GOLD_PLACE
    notes.racing = state.rounds_left == 0 and has(RACED, task.kind) and not plain_card
    if not notes.racing:
        return
    _forecast(state, rules, view, notes)
    _weigh_rivals(state, rules, notes)
    for country in range(COUNTRIES):
        _try_piece(state, rules, notes, me, country)
        notes.piece[country] = _gain(rules, notes, me)
        notes.denied[country] = notes.piece[country] - notes.trial[me] + notes.finals[me]
        first, second = _places(state, rules, notes, me, country)
        notes.upgrader[country] = _raise(state, rules, country, first, second)
    if has(PLACING, task.kind):
        _try_figures(state, rules, view, notes)
