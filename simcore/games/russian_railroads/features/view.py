"""What a seat may see. Rivals' end-bonus cards count only by their number."""

from typing import Annotated

from simcore.bots.features import Count, Flag, Members
from simcore.games.russian_railroads.rules import bag as bags
from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.counts import count_of, engineer_numbers
from simcore.games.russian_railroads.rules.income import industry_income, line_income
from simcore.games.russian_railroads.rules.legal import (
    doublers_left,
    industry_room,
    marker_room,
)
from simcore.games.russian_railroads.rules.moves import pieces_in_hand
from simcore.games.russian_railroads.rules.rulebook import Rules
from simcore.games.russian_railroads.rules.scoring import card_points, compiled_claim, extra_engineers
from simcore.games.russian_railroads.rules.state import Player, State
from simcore.games.russian_railroads.rules.terms import (
    BLACK,
    COLOUR_COUNT,
    LINE_COUNT,
    MAX_PLAYERS,
    NOTHING,
    ROUBLE,
    TRANSSIB,
)
from simcore.games.russian_railroads.rules.track import colour_room, line_room, reach
from simcore.kernel.bits import how_many, lowest
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.protocol import PLAYING
from simcore.kernel.records import Ints

SECRET_CARD = 22  # about what a rival's end-bonus card scores


class Board:
    """What is open to all."""

    transsib: Annotated[Ints, COLOUR_COUNT, Count(15)]
    petersburg: Annotated[Ints, 4, Count(9)]
    kiev: Annotated[Ints, 3, Count(9)]
    transsib_reach: Annotated[int, Count(16)]
    reach: Annotated[Ints, 2, Count(9)]
    doublers: Annotated[int, Count(8)]
    industry: Annotated[Ints, 2, Count(14)]
    factory_count: Annotated[int, Count(5)]
    tokens: Annotated[int, Members("token")]
    engineers: Annotated[int, Members("engineer")]
    engineer_count: Annotated[int, Count(6)]
    end_bonus_count: Annotated[int, Count(3)]
    workers: Annotated[int, Count(3)]
    income: Annotated[int, Count(180, step=12)]
    in_hand: Annotated[int, Count(10)]
    roubles: Annotated[int, Count(4)]
    passed: Flag
    incomes: Annotated[Ints, LINE_COUNT]
    forecast: int  # the score if incomes held to the end


class Rival:
    """The rivals are summed, so whatever belongs together must be said here."""

    board: Board
    ahead: Annotated[int, Count(120, -120, 15)]
    can_build: Annotated[Ints, COLOUR_COUNT, Count(2)]  # steps that this rival could still take this round
    can_advance: Annotated[int, Count(2)]
    can_double: Flag
    can_hire: Flag
    hires_sooner: Flag  # holds a rouble, and comes before the seat in the turn order
    transsib_sooner: Annotated[int, Count(14, step=2)]
    industry_sooner: Annotated[int, Count(8, step=2)]
    transsib_ahead: Annotated[int, Count(14, step=2)]
    industry_ahead: Annotated[int, Count(24, step=4)]
    more_engineers: Annotated[int, Count(5, -6)]  # in halves: the higher number wins a tie


class View:
    own: Board
    room: Annotated[Ints, (LINE_COUNT, COLOUR_COUNT), Count(3)]
    beyond_reach: Annotated[Ints, LINE_COUNT, Count(4, -4)]
    weaker_locomotive: Annotated[int, Count(9)]
    specials_met: Annotated[int, Members("special_spaces")]
    industry_room: Annotated[Ints, 2, Count(5)]
    next_factories: Annotated[Ints, (2, 2), Members("factory")]  # by marker, the next two
    factories: Annotated[int, Members("factory")]
    pieces: Annotated[Ints, 3, Count(2)]
    place: Annotated[int, Count(3)]
    repeatable: Annotated[int, Members("action")]
    top_engineer: Annotated[int, Count(15)]
    engineer_numbers: Annotated[int, Count(48, step=6)]
    majority: Annotated[int, Count(40, step=20)]
    end_bonuses: Annotated[int, Members("end_bonus")]
    lead: Annotated[int, Count(150, -150, 10)]
    close_lead: Annotated[int, Count(21, -21, 3)]  # in the last two rounds

    players: Annotated[int, Count(4, 2)]
    round_number: Annotated[int, Count(4, 1)]
    rounds_left: Annotated[int, Count(6)]
    last_pieces: Annotated[int, Count(8)]  # in hand in the last round
    open_actions: Annotated[int, Members("action")]
    coming_engineers: Annotated[Ints, 3, Members("engineer")]
    later_engineers: Annotated[int, Members("engineer")]
    claims: Annotated[Ints, 2, Count(1)]
    top_tile: Annotated[int, Count(10)]
    left_in_pile: Annotated[int, Count(4)]
    spares: Annotated[int, Members("factory")]
    cards: Annotated[int, Members("card")]
    start_bonuses: Annotated[int, Members("start_bonus")]
    doublers_left: Annotated[int, Count(8)]
    rival_pieces: Annotated[int, Count(20, step=2)]

    decision: Annotated[int, Members("decision")]
    waiting: Annotated[Ints, bags.KINDS, Count(4)]
    locomotive: Annotated[int, Count(9)]
    owed: Annotated[Ints, 3, Count(1)]  # tokens, cards and end-bonus cards
    rivals: Annotated[list[Rival], MAX_PLAYERS - 1]

    turn: int  # in which the table was last looked at
    scorings: int
    step_gains: Annotated[Ints, COLOUR_COUNT]  # for weights of format 1: the most income that one step adds


@inlined
def is_routine(state: State, moves: Ints, count: int) -> bool:
    """Which piece pays, and whether to let the one effect that is left lapse."""
    return state.decision == terms.PAY or (state.decision == terms.EFFECT and count == 2 and moves[1] == terms.LAPSE)


@inlined
def _scorings_left(state: State, rules: Rules) -> int:
    return rules.rounds - state.round_number + (1 if state.phase == PLAYING else 0)


@compiled
def _see_board(state: State, rules: Rules, player: Player, board: Board) -> None:
    for colour in range(COLOUR_COUNT):
        board.transsib[colour] = player.track[TRANSSIB, colour]
    for colour in range(4):
        board.petersburg[colour] = player.track[terms.PETERSBURG, colour]
    for colour in range(3):
        board.kiev[colour] = player.track[terms.KIEV, colour]
    board.transsib_reach, board.doublers = reach(player, TRANSSIB), player.doublers
    for i in range(2):
        board.reach[i] = reach(player, i + 1)
        board.industry[i] = player.industry[i]
    board.factory_count, board.tokens = player.factory_count, player.tokens
    board.engineers, board.engineer_count = player.engineers >> rules.space_count, player.engineer_count
    board.end_bonus_count, board.workers = how_many(player.end_bonuses), player.extra_workers + player.black_workers
    board.passed, board.roubles = player.passed, player.pieces[ROUBLE]
    board.in_hand = 0 if player.passed else pieces_in_hand(player)
    board.income = industry_income(player, rules)
    for line in range(LINE_COUNT):
        board.incomes[line] = line_income(player, rules, line)
        board.income += board.incomes[line]
    board.forecast = player.score + board.income * _scorings_left(state, rules)


@compiled
def _see_rival(state: State, rules: Rules, player: Player, rival: Rival) -> None:
    _see_board(state, rules, player, rival.board)
    hand, sooner = rival.board.in_hand, player.place < state.players[state.to_move].place
    for colour in range(COLOUR_COUNT):
        rival.can_build[colour] = min(hand, colour_room(player, rules, colour))
    rival.can_advance = min(hand, industry_room(player, rules, player.factory_count))
    rival.can_double = hand > 0 and 0 < player.doublers < rules.doubler_spaces
    rival.can_hire = hand > 0 and player.pieces[ROUBLE] > 0
    rival.hires_sooner = sooner and player.pieces[ROUBLE] > 0
    rival.transsib_sooner = player.track[TRANSSIB, BLACK] if sooner else 0
    rival.industry_sooner = player.industry[0] if sooner else 0


@inlined
def _as_set(index: int, first: int) -> int:
    return 0 if index == NOTHING else 1 << (index - first)


@compiled
def _see_table(state: State, rules: Rules, view: View) -> None:
    """What stays the same during a turn."""
    view.turn, view.scorings, view.rival_pieces = state.turn, _scorings_left(state, rules), 0
    for i in range(rules.players - 1):
        _see_rival(state, rules, state.players[i + (i >= state.to_move)], view.rivals[i])
        view.rival_pieces += view.rivals[i].board.in_hand
    view.players, view.round_number, view.rounds_left = rules.players, state.round_number, view.scorings - 1
    view.place, view.later_engineers = state.players[state.to_move].place, 0
    for i in range(1, terms.MAX_ROUNDS):
        at = state.round_number - 1 + i
        engineer = _as_set(state.engineer_row[at] if at < rules.rounds else NOTHING, rules.space_count)
        if i < 3:
            view.coming_engineers[i] = engineer
        else:
            view.later_engineers |= engineer


@compiled
def _see_own(state: State, rules: Rules, player: Player, view: View) -> None:
    _see_board(state, rules, player, view.own)
    for line in range(LINE_COUNT):
        view.beyond_reach[line] = player.track[line, BLACK] - reach(player, line)
        for colour in range(COLOUR_COUNT):
            view.room[line, colour] = line_room(player, rules, line, colour)
    view.weaker_locomotive = min(player.locomotives[TRANSSIB, 0], player.locomotives[TRANSSIB, 1])
    view.specials_met, view.repeatable, view.end_bonuses = player.rewarded, player.repeatable, player.end_bonuses
    view.factories = 0
    for marker in range(2):
        view.industry_room[marker] = marker_room(player, rules, marker)
        view.next_factories[marker, 0] = view.next_factories[marker, 1] = found = 0
        for gap in range(player.factory_count):
            factory = 1 << rules.tile_row[player.factories[gap]]
            view.factories |= factory
            if found < 2 and marker < player.markers and player.industry[marker] <= rules.industry_limit[gap]:
                view.next_factories[marker, found] = factory
                found += 1
    for piece in range(3):
        view.pieces[piece] = player.pieces[piece]
    view.top_engineer, view.engineer_numbers = player.top_engineer, engineer_numbers(player, rules)
    view.last_pieces = view.own.in_hand if view.scorings == 1 else 0


@compiled
def _see_turn(state: State, rules: Rules, player: Player, view: View) -> None:
    now = state.now
    view.open_actions = (state.public | player.engineers) & ~state.taken
    view.coming_engineers[0] = _as_set(state.for_hire, rules.space_count)
    view.top_tile = state.top_tile if state.piled else 10
    view.left_in_pile, view.spares = state.piles[state.top_tile], 0
    for number in range(1, terms.MAX_TILE + 1 if state.spare_count else 0):
        view.spares |= 1 << rules.tile_row[number] if state.spares[number] else 0
    view.cards, view.doublers_left = state.cards, doublers_left(state, rules)
    view.start_bonuses = now.choices if state.decision == terms.START_BONUS else 0
    for place in range(2):
        view.claims[place] = state.claims[place] == state.to_move
    view.decision, view.locomotive = 1 << state.decision, now.locomotive
    view.owed[0], view.owed[1], view.owed[2] = now.tokens, now.cards, now.end_bonuses
    for kind in range(bags.KINDS):
        view.waiting[kind] = bags.held(now.required, kind) + bags.held(now.optional, kind)


@compiled
def majority_prize(state: State, rules: Rules, seat: int, own_extra: int) -> int:
    """The majority as the mover sees it: only their own card for it is known."""
    claim, ahead = 0, 0
    for i in range(rules.players + 1):
        other = seat if i == 0 else i - 1
        player, extra = state.players[other], own_extra if other == state.to_move else 0
        theirs = compiled_claim(player.engineer_count, extra, player.top_engineer, rules.majority_needs_engineer)
        claim, ahead = theirs if i == 0 else claim, ahead + (i > 0 and theirs > claim)
    return rules.engineer_majority[ahead] if claim else 0


@compiled
def observe(state: State, rules: Rules, view: View) -> float:
    player = state.players[state.to_move]
    if view.turn != state.turn or state.decision <= terms.MOVE_ON or state.interrupted_seat != terms.NOBODY:
        _see_table(state, rules, view)
    _see_own(state, rules, player, view)
    _see_turn(state, rules, player, view)
    extra, cards = extra_engineers(player, rules), player.end_bonuses
    view.majority = majority_prize(state, rules, state.to_move, extra)
    settled = 1 - view.rounds_left / rules.rounds  # early on, the majority says little about its end
    mine = view.own.forecast + settled * view.majority
    while cards:
        card = rules.end_bonuses[lowest(cards)]
        mine += card_points(card, count_of(player, rules, card.counts))
        cards &= cards - 1
    best, total = -1e9, 0.0
    for i in range(rules.players - 1):
        seat, rival = i + (i >= state.to_move), view.rivals[i]
        board, other = rival.board, state.players[seat]
        theirs = (
            board.forecast + settled * majority_prize(state, rules, seat, extra) + SECRET_CARD * board.end_bonus_count
        )
        best, total, rival.ahead = max(best, theirs), total + theirs, int(theirs - mine)
        rival.transsib_ahead = board.transsib[BLACK] if theirs > mine else 0
        rival.industry_ahead = board.industry[0] + board.industry[1] if theirs > mine else 0
        more = other.engineer_count - player.engineer_count - extra
        rival.more_engineers = 2 * more + (other.top_engineer > player.top_engineer) - 1
    view.lead = int(mine - best)
    view.close_lead = view.lead if view.scorings <= 2 else 0
    return mine - (best + total / (rules.players - 1)) / 2


@compiled
def plan_points(state: State, rules: Rules, seat: int, plan: int) -> float:
    """What a line or the industry has scored and is set to score. A step counts a point for each round left."""
    player, left = state.players[seat], _scorings_left(state, rules)
    if plan == LINE_COUNT:
        hoped = industry_income(player, rules) + player.industry[0] + player.industry[1] + player.factory_count
        return float(player.points[terms.FROM_INDUSTRY] + player.points[terms.FROM_FACTORIES] + hoped * left)
    hoped = line_income(player, rules, plan) - 1
    for colour in range(COLOUR_COUNT):
        hoped += player.track[plan, colour]
    return float(player.points[plan] + hoped * left)
