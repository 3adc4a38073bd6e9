"""The course of a game: set-up, turns, and the end of each round."""

from simcore.games.dynasties.rules import tasks, terms
from simcore.games.dynasties.rules.cities import celebrate, found, reward_symbol
from simcore.games.dynasties.rules.decisions import decide
from simcore.games.dynasties.rules.effects import begin_effect
from simcore.games.dynasties.rules.harbour import restock, unload_ships
from simcore.games.dynasties.rules.legal import singles_of
from simcore.games.dynasties.rules.moves import options
from simcore.games.dynasties.rules.rulebook import Rules
from simcore.games.dynasties.rules.scoring import card_points, score_game
from simcore.games.dynasties.rules.state import (
    CARD_LUCK,
    COUNTRY_LUCK,
    DEAL_LUCK,
    LUCKS,
    PERSONALITY_LUCK,
    YELLOW_LUCK,
    State,
    award,
    pick,
    push,
    shuffle_key,
)
from simcore.games.dynasties.rules.supply import draw_action_cards, give_scoring_card, refill
from simcore.games.dynasties.rules.terms import COLOURS, COUNTRIES, NOBODY
from simcore.kernel.bits import has, how_many, lowest
from simcore.kernel.compiler import compiled
from simcore.kernel.protocol import NULL, OVER, PLAYING, ROUND_SCORED
from simcore.kernel.records import Ints
from simcore.kernel.streams import shuffle

DEALING = 1 << 24  # where a deal starts in a seat's stream of cards, however many it drew during the round


@compiled
def _lay_out(pile: Ints, first: int, count: int, key: int) -> None:
    for at in range(count):
        pile[at] = first + at
    shuffle(pile, count, key)


@compiled
def _deal(state: State, rules: Rules, cards: int, starter: int) -> None:
    """Personalities and action cards for the coming round."""
    key = shuffle_key(state, PERSONALITY_LUCK)
    _lay_out(state.personality_on, 0, rules.personality_count, key)
    for field in range(rules.personality_fields, rules.personality_count):
        state.personality_on[field] = 0  # those without a field sit the round out
    state.used_fields = 0
    for seat in range(rules.players):
        state.draws[CARD_LUCK + seat] = DEALING
    seat = starter
    for _ in range(cards * rules.players):
        draw_action_cards(state, rules, seat, 1)
        seat = seat + 1 if seat + 1 < rules.players else 0


@compiled
def _begin_turn(state: State, seat: int) -> None:
    state.turn += 1
    state.active = seat
    push(state, tasks.ACTION, seat, 0, 0, 0)


@compiled
def _begin_round(state: State, rules: Rules, starter: int) -> None:
    state.round_number += 1
    state.rounds_left = rules.rounds - state.round_number
    state.phase, state.stage, state.starter = PLAYING, tasks.TURNS, starter
    state.pass_slots, state.used_bonuses = 0, 0
    for luck in range(LUCKS):
        state.draws[luck] = 0
    for seat in range(rules.players):
        state.players[seat].passed = 0
    _begin_turn(state, starter)
    state.to_move, state.decision = starter, tasks.ACTION


@compiled
def _set_up_cities(state: State, rules: Rules) -> None:
    state.unfounded = rules.free_cities
    tiles = rules.tile_count
    for city in range(rules.city_count):
        state.occupant[city, terms.PRINCE], state.occupant[city, terms.PRINCESS] = NOBODY, NOBODY
        for country in range(COUNTRIES):
            if has(rules.in_country[country], city):
                found(state, city, country)
        if has(rules.with_symbol[terms.BOOK], city):
            state.tiles_on[city] = min(tiles, rules.tiles_per_city)
            tiles -= state.tiles_on[city]
    for country in range(COUNTRIES):
        state.arms_left[country] = rules.arms_per_country
    _lay_out(state.country_tile, 0, rules.country_tile_count, shuffle_key(state, COUNTRY_LUCK))


@compiled
def set_up(state: State, rules: Rules, key: int) -> None:
    state.key, state.blue_field = key, NOBODY
    state.deck, state.unseen_tiles = (1 << rules.action_card_count) - 1, (1 << rules.tile_count) - 1
    state.upgraders_left, state.neutrals_left = (1 << COUNTRIES) - 1, rules.neutral_figures
    state.undealt_green, state.pile_size = (1 << rules.green_count) - 1, rules.yellow_count
    _lay_out(state.pile, rules.green_count, rules.yellow_count, shuffle_key(state, YELLOW_LUCK))
    _set_up_cities(state, rules)
    for colour in range(COLOURS):
        state.bag[colour] = rules.bag[colour] - rules.players * rules.start_goods[colour]
        for seat in range(rules.players):
            state.players[seat].goods[colour] = rules.start_goods[colour]
            state.players[seat].supply = rules.figures
    for ship in range(rules.ships):
        state.ships[ship].waiting = NOBODY
        refill(state, rules, ship)
    _deal(state, rules, rules.start_cards, 0)
    for field in range(rules.personality_fields):
        state.first_personalities[field] = state.personality_on[field]
    _begin_round(state, rules, 0)
    for dealt in range(min(rules.green_cards_dealt * rules.players, rules.green_count)):
        card = pick(state, DEAL_LUCK, state.undealt_green, rules.green_count)
        state.undealt_green ^= 1 << card
        give_scoring_card(state, dealt % rules.players, card)


@compiled
def _next_turn(state: State, rules: Rules) -> None:
    """Clockwise, to the next player who has not passed. When all have, the round's end begins."""
    playing = 0
    for seat in range(rules.players):
        playing |= (1 - state.players[seat].passed) << seat
    if playing:
        later = playing & -(2 << state.active)
        _begin_turn(state, lowest(later if later else playing))
        return
    for seat in range(rules.players):
        state.pass_order[how_many(state.pass_slots & ((1 << state.players[seat].pass_slot) - 1))] = seat
    state.turn += 1
    state.stage = tasks.UNLOADING
    unload_ships(state, rules)


@compiled
def _clear_passing_track(state: State, rules: Rules) -> None:
    for seat in range(rules.players):
        player = state.players[seat]
        player.supply += player.pass_figure
        player.pass_figure = 0
    if state.blue_field != NOBODY:
        state.players[state.blue_field].supply += 1
        state.blue_field = NOBODY


@compiled
def _note_fulfilled_cards(state: State, rules: Rules) -> None:
    fulfilled = 0
    for seat in range(rules.players):
        cards = state.players[seat].scoring_cards
        while cards:
            fulfilled |= (card_points(state, rules, seat, rules.scoring_cards[lowest(cards)]) > 0) << lowest(cards)
            cards &= cards - 1
    for at in range(state.gain_count):
        gain = state.gains[at]
        first = (gain.kind == terms.CARD_ITEM) & has(fulfilled, gain.thing) & (gain.fulfilled_round == NULL)
        gain.fulfilled_round = state.round_number if first else gain.fulfilled_round


@compiled
def _next_stage(state: State, rules: Rules) -> None:
    """The next part of a round's end. Players act in passing order, so their tasks are pushed in reverse."""
    state.stage += 1
    last_round = state.round_number == rules.rounds
    if state.stage == tasks.BONUSES:
        for ship in range(rules.ships):
            refill(state, rules, ship)
        if not last_round:
            _deal(state, rules, rules.round_cards, state.pass_order[0])
        for place in range(rules.players - 1, -1, -1):
            push(state, tasks.BONUS_ACTION, state.pass_order[place], 0, 0, 0)
    elif state.stage == tasks.BLUE_BONUS:
        if state.blue_field != NOBODY:
            push(state, tasks.BONUS_ACTION, state.blue_field, 0, 0, 0)
    elif state.stage == tasks.LAST_UNLOADING:
        _clear_passing_track(state, rules)
        if last_round:
            unload_ships(state, rules)
    elif state.stage == tasks.SINGLES:
        for place in range(rules.players - 1, -1, -1):
            seat = state.pass_order[place]
            singles = singles_of(state, state.players[seat])
            award(state.players[seat], terms.FROM_SINGLES, how_many(singles) * rules.singles_points[state.round_number])
            if state.round_number == rules.singles_leave_round:
                push(state, tasks.SINGLE, seat, singles, 0, 0)
    else:
        _note_fulfilled_cards(state, rules)
        for place in range(rules.players - 1, -1, -1):
            if not last_round:
                push(state, tasks.DISCARD_SCORING, state.pass_order[place], 0, 0, 0)
            push(state, tasks.SCORING_CARD, state.pass_order[place], 0, 0, 0)


@compiled
def advance(state: State, rules: Rules) -> None:
    """Do all that needs no choice, up to the next decision or the end of the round."""
    while True:
        if state.depth == 0:
            if state.stage == tasks.TURNS:
                _next_turn(state, rules)
            elif state.stage < tasks.CARDS:
                _next_stage(state, rules)
            else:
                state.phase = ROUND_SCORED
                return
            continue
        task = state.tasks[state.depth - 1]
        if task.kind < tasks.FIRST_STEP:
            state.options[0], state.options[1] = options(state, rules, task)
            if state.options[0] | state.options[1]:
                state.to_move, state.decision = task.seat, task.kind
                return
            state.depth -= 1
            continue
        state.depth -= 1
        if task.kind == tasks.EFFECT:
            begin_effect(state, rules, task.seat, task.target, task.amount, task.detail)
        elif task.kind == tasks.REWARD:
            reward_symbol(state, rules, task.seat, task.target)
        elif task.kind == tasks.WEDDING:
            celebrate(state, rules, task.target)
        else:
            restock(state, rules, task.target)


@compiled
def apply_move(state: State, rules: Rules, move: int) -> None:
    decide(state, rules, move)
    advance(state, rules)


@compiled
def next_round(state: State, rules: Rules) -> None:
    if state.round_number < rules.rounds:
        _begin_round(state, rules, state.pass_order[0])
    else:
        score_game(state, rules)
        state.phase = OVER
