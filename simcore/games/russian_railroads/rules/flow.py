"""The frame of the game: set-up, whose turn is next, and the start and end of a round."""

from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.building import find_top_tile
from simcore.games.russian_railroads.rules.gains import award
from simcore.games.russian_railroads.rules.rulebook import Rules
from simcore.games.russian_railroads.rules.scoring import score_game, score_round
from simcore.games.russian_railroads.rules.state import DRAFT, MOVING_ON, PLACING, State
from simcore.games.russian_railroads.rules.terms import MAX_PLAYERS, MAX_ROUNDS, NOBODY, NOTHING
from simcore.kernel.bits import has, lowest
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.protocol import OVER, PLAYING, ROUND_SCORED
from simcore.kernel.streams import shuffle, stream

A_SHUFFLE, B_SHUFFLE, END_BONUS_SHUFFLE, START_BONUS_SHUFFLE = range(4)


@compiled
def _deal_engineers(state: State, rules: Rules, pile: int, first: int, count: int, key: int) -> None:
    deck = state.engineer_items  # free until the first hire
    for i in range(rules.pile_sizes[pile]):
        deck[i] = rules.engineer_piles[pile, i]
    shuffle(deck, rules.pile_sizes[pile], key)
    for i in range(count):
        state.engineer_row[first + i] = state.dealt_row[first + i] = deck[i]


@compiled
def _shuffle_cards(state: State, count: int, key: int) -> None:
    for card in range(count):
        state.bonus_deal[card] = card
    shuffle(state.bonus_deal, count, key)


@compiled
def set_up(state: State, rules: Rules, key: int) -> None:
    for seat in range(rules.players):
        player = state.players[seat]
        for line in range(terms.LINE_COUNT):
            player.track[line, terms.BLACK] = 1
        player.locomotives[terms.TRANSSIB, 0] = rules.starting_locomotive
        player.pieces[terms.ROUBLE] = rules.roubles
        player.markers, player.start_bonus = 1, NOTHING
        award(player, terms.FROM_HANDICAP, rules.seat_handicap[seat])
        state.order[seat] = seat
    for number in range(terms.MAX_TILE + 1):
        state.piles[number] = rules.tiles_per_pile if has(rules.piled_tiles, number) else 0
        state.piled += state.piles[number]
    find_top_tile(state)
    for i in range(MAX_ROUNDS):
        state.engineer_row[i] = state.dealt_row[i] = NOTHING
    _deal_engineers(state, rules, terms.PILE_A, 0, rules.a_engineers, stream(key, A_SHUFFLE))
    _deal_engineers(state, rules, terms.PILE_B, rules.a_engineers, rules.b_engineers, stream(key, B_SHUFFLE))
    _shuffle_cards(state, rules.end_bonus_count, stream(key, END_BONUS_SHUFFLE))
    state.end_bonus_pile = (1 << rules.end_bonus_count) - 1
    for i in range(rules.removed_end_bonuses):
        state.removed_cards[i] = state.bonus_deal[i]
        state.end_bonus_pile &= ~(1 << state.removed_cards[i])
    _shuffle_cards(state, rules.start_bonus_count, stream(key, START_BONUS_SHUFFLE))
    state.cards = (1 << rules.card_count) - 1
    state.start_bonuses = 0 if rules.start_bonus_mode == terms.NO_BONUS else (1 << rules.start_bonus_count) - 1
    state.interrupted_seat = NOBODY
    _start_round(state, rules)
    state.stage, state.to_move = DRAFT, rules.players
    next_turn(state, rules)


@compiled
def lay_out_engineers(state: State, rules: Rules) -> None:
    """The spaces and public engineers of the round."""
    state.public = rules.open_spaces[state.round_number]
    for i in range(state.round_number, min(state.round_number + rules.public_engineers, MAX_ROUNDS)):
        if state.engineer_row[i] != NOTHING:
            state.public |= 1 << state.engineer_row[i]


@compiled
def _start_round(state: State, rules: Rules) -> None:
    state.round_number += 1
    state.phase, state.stage = PLAYING, PLACING
    state.taken = state.visited = state.passes = state.moved_on = 0
    state.claims[0] = state.claims[1] = NOBODY
    state.for_hire = state.engineer_row[state.round_number - 1]
    lay_out_engineers(state, rules)
    for place in range(rules.players):
        player = state.players[state.order[place]]
        player.place, player.passed, player.repeatable, player.black_worker_on = place, 0, 0, 0
        player.pieces[terms.WORKER] = rules.workers + player.extra_workers
        player.pieces[terms.BLACK_WORKER] = player.black_workers
        player.pieces[terms.TEMPORARY_WORKER] = 0


@inlined
def _ask(state: State, seat: int, decision: int) -> None:
    state.to_move, state.decision = seat, decision
    state.turn += 1


@compiled
def offer_start_bonuses(state: State, rules: Rules) -> None:
    dealt = rules.start_bonus_mode == terms.DEALT
    state.now.choices = 1 << state.bonus_deal[rules.players - 1 - state.to_move] if dealt else state.start_bonuses


@compiled
def next_turn(state: State, rules: Rules) -> None:
    if state.stage == DRAFT:
        if state.to_move > 1 and state.start_bonuses:
            _ask(state, state.to_move - 1, terms.START_BONUS)
            offer_start_bonuses(state, rules)
        else:
            state.stage = PLACING
            _ask(state, 0, terms.ACTION)
        return
    if state.passes < rules.players:
        playing, after = 0, state.players[state.to_move].place + 1
        for place in range(MAX_PLAYERS):
            playing |= (1 - state.players[state.order[place]].passed) << place
        playing &= (1 << rules.players) - 1
        place = after + lowest((playing | playing << MAX_PLAYERS) >> after)  # round the table
        _ask(state, state.order[place % MAX_PLAYERS], terms.ACTION)
        return
    state.stage = MOVING_ON
    while state.moved_on < 2:  # second place, then first
        state.moved_on += 1
        if state.claims[2 - state.moved_on] != NOBODY:
            _ask(state, state.claims[2 - state.moved_on], terms.MOVE_ON)
            return
    score_round(state, rules)
    state.phase = ROUND_SCORED


@compiled
def _move_up(state: State, seat: int, to_place: int) -> None:
    place = 0
    while state.order[place] != seat:
        place += 1
    for behind in range(place, to_place, -1):
        state.order[behind] = state.order[behind - 1]
    state.order[to_place] = seat


@compiled
def next_round(state: State, rules: Rules) -> None:
    if state.round_number == rules.rounds:
        score_game(state, rules)
        state.phase = OVER
        return
    first, second = state.claims[0], state.claims[1]
    if first != NOBODY:
        _move_up(state, first, 0)
    # A leader who took second place stays first unless somebody took that.
    if second != NOBODY and state.order[0] != second:
        _move_up(state, second, 1)
    _start_round(state, rules)
    _ask(state, state.order[0], terms.ACTION)
