"""What a seat may see, for the networks: see `bots.features`. Rivals' end-bonus cards count only by their number."""

from typing import Annotated

from simcore.bots.features import Count, Flag, Members, Scale
from simcore.games.russian_railroads.rules import bag as bags
from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.counts import add_rates, count_of, engineer_numbers, two_best_locomotives
from simcore.games.russian_railroads.rules.income import industry_income, line_income
from simcore.games.russian_railroads.rules.legal import (
    card_engineer,
    doublers_left,
    industry_room,
    marker_room,
    option_effect,
)
from simcore.games.russian_railroads.rules.moves import open_options, pieces_in_hand
from simcore.games.russian_railroads.rules.rulebook import Effect, Rules
from simcore.games.russian_railroads.rules.scoring import card_points, compiled_claim, extra_engineers
from simcore.games.russian_railroads.rules.state import Player, State
from simcore.games.russian_railroads.rules.terms import (
    BLACK,
    COLOUR_COUNT,
    LINE_COUNT,
    MAX_PLAYERS,
    NOTHING,
    ROUBLE,
    SLOTS,
    TRANSSIB,
)
from simcore.games.russian_railroads.rules.track import colour_room, is_met, line_room, reach
from simcore.kernel.bits import how_many, lowest
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.protocol import PLAYING
from simcore.kernel.records import Ints, clear_record, copy_record

SECRET_CARD = 22  # about what a rival's end-bonus card scores
# About what things are worth, to pick the option that stands for an `or`. First the kinds of the bag.
ROUGH_POINTS = (6, 6, 9, 12, 15, 9, 7, 9, 9, 15, 15, 15)
ROUGH_PIECE, ROUGH_PRIZE = 8, 30
OPTION_STRESS = 2  # an option that is new to a network has no head of its own, so its facts must say all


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
    step_gains: Annotated[Ints, COLOUR_COUNT]  # the most income that one step adds


class MoveView:
    steps: Annotated[Ints, bags.KINDS, Scale(2)]
    doublers: int
    roubles: int
    workers: int
    temporary_workers: int
    tokens: int
    end_bonuses: int
    repeats: int
    engineer_number: Annotated[int, Scale(10)]
    points: Annotated[int, Scale(10)]  # at once, or for an end-bonus card as things stand
    income: Annotated[int, Scale(20)]  # summed over the rounds left
    later: Annotated[Ints, bags.KINDS, Scale(2)]  # from an engineer or a factory that the move brings
    later_doublers: int
    later_points: Annotated[int, Scale(10)]
    later_repeats: int
    cost: int
    rouble_cost: int
    own_engineer: int
    leaves_nothing: int
    unlocks: int
    beyond_reach: int
    nears_reward: int  # the marker is then two steps or less from a special space
    rise: Annotated[int, Scale(4)]  # of a line's reach
    displaced: Annotated[int, Scale(4)]
    same_marker: int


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
def _prize(state: State, rules: Rules, seat: int, own_extra: int) -> int:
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
    view.majority = _prize(state, rules, state.to_move, extra)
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
        theirs = board.forecast + settled * _prize(state, rules, seat, extra) + SECRET_CARD * board.end_bonus_count
        best, total, rival.ahead = max(best, theirs), total + theirs, int(theirs - mine)
        rival.transsib_ahead = board.transsib[BLACK] if theirs > mine else 0
        rival.industry_ahead = board.industry[0] + board.industry[1] if theirs > mine else 0
        more = other.engineer_count - player.engineer_count - extra
        rival.more_engineers = 2 * more + (other.top_engineer > player.top_engineer) - 1
    view.lead = int(mine - best)
    view.close_lead = view.lead if view.scorings <= 2 else 0
    if state.decision == terms.ACTION or state.decision == terms.MOVE_ON or state.decision >= terms.REPEAT:
        _find_step_gains(rules, player, view)
    return mine - (best + total / (rules.players - 1)) / 2


@compiled
def _find_step_gains(rules: Rules, player: Player, view: View) -> None:
    for colour in range(1, COLOUR_COUNT):
        rise = rules.track_points[player.revalued, colour] - rules.track_points[player.revalued, colour - 1]
        view.step_gains[colour] = 0
        for line in range(LINE_COUNT):
            space = player.track[line, colour] + 1
            if view.room[line, colour] and space <= reach(player, line):
                doubled = line == TRANSSIB and space <= player.doublers
                view.step_gains[colour] = max(view.step_gains[colour], rise * (1 + doubled))


@inlined
def _tally(player: Player, rules: Rules, view: View, effect: Effect) -> int:
    if not effect.unusual:
        return effect.point
    best_two = two_best_locomotives(player) if effect.locomotive_points else 0
    return effect.point + effect.engineer_points * view.engineer_numbers + best_two


@compiled
def _roughly(player: Player, rules: Rules, view: View, effect: Effect) -> int:
    points = _tally(player, rules, view, effect)
    points += ROUGH_PIECE * (effect.doubler + effect.rouble + effect.temporary_worker + 2 * effect.repeats)
    prizes = effect.worker + effect.black_worker + effect.hire + effect.card_engineer + effect.extra_locomotive
    prizes += effect.token + effect.card + effect.end_bonus + effect.second_marker + effect.medal + effect.revaluation
    for kind in range(bags.KINDS):
        points += ROUGH_POINTS[kind] * bags.held(effect.bag, kind)
    return points + ROUGH_PRIZE * prizes


@compiled
def _work_out(state: State, rules: Rules, view: View, effect: Effect) -> None:
    """Facts are amounts. So a rate shows as what it gives now, and an `or` as its richest option that is open."""
    player, best, most = state.players[state.to_move], effect, -(2**40)
    options = open_options(state, rules, player, effect.options) or effect.options
    while options:
        option = option_effect(state, rules, lowest(options))
        options &= options - 1
        copy_record(state.counted, option)
        add_rates(state.counted, player, rules, option)
        points = _roughly(player, rules, view, state.counted)
        if points > most:
            best, most = option, points
    copy_record(state.counted, best)
    add_rates(state.counted, player, rules, best)
    state.counted.varies = 1  # for `describe_move` to take it back


@inlined
def _as_shown(state: State, rules: Rules, view: View, effect: Effect) -> Effect:
    """Good until the next call."""
    if not effect.varies:
        return effect
    _work_out(state, rules, view, effect)
    return state.counted


@compiled
def _brings(state: State, rules: Rules, view: View, written: Effect, times: int, facts: MoveView) -> None:
    player, effect = state.players[state.to_move], _as_shown(state, rules, view, written)
    bag = effect.bag
    while bag:
        kind = lowest(bag) // bags.BITS
        facts.later[kind] += times * bags.held(bag, kind)
        bag -= bags.held(bag, kind) * bags.one(kind)
    facts.later_doublers += times * effect.doubler
    facts.later_repeats += times * effect.repeats
    facts.later_points += times * (_tally(player, rules, view, effect) + SECRET_CARD * effect.end_bonus)


@compiled
def _gives(state: State, rules: Rules, view: View, written: Effect, facts: MoveView) -> None:
    player, effect = state.players[state.to_move], _as_shown(state, rules, view, written)
    bag = effect.bag
    while bag:
        kind = lowest(bag) // bags.BITS
        count = bags.held(bag, kind)
        facts.steps[kind] += count
        if 0 < kind < COLOUR_COUNT and state.decision != terms.EFFECT and state.decision != terms.PLACE_LOCOMOTIVE:
            facts.income += count * view.step_gains[kind] * view.scorings
        bag -= count * bags.one(kind)
    facts.doublers += effect.doubler
    facts.roubles += effect.rouble
    facts.points += _tally(player, rules, view, effect)
    # In the printed game a move's points hardly vary, so a network has learned to weigh income far better.
    if state.decision == terms.OPTION:
        facts.income += OPTION_STRESS * _roughly(player, rules, view, effect)
    elif written.varies:
        facts.income += effect.point
    if effect.doubler:
        doublers, player.doublers = player.doublers, min(player.doublers + effect.doubler, rules.doubler_spaces)
        facts.income += (line_income(player, rules, TRANSSIB) - view.own.incomes[TRANSSIB]) * view.scorings
        player.doublers = doublers
    if effect.unusual:
        facts.workers += effect.worker + effect.black_worker
        facts.temporary_workers += effect.temporary_worker
        facts.tokens += effect.token
        facts.end_bonuses += effect.end_bonus
        facts.repeats += effect.repeats
        if effect.revaluation or effect.medal:
            revalued, medal = player.revalued, player.medal
            player.revalued, player.medal = revalued | effect.revaluation, medal | effect.medal
            for line in range(LINE_COUNT):
                facts.income += (line_income(player, rules, line) - view.own.incomes[line]) * view.scorings
            player.revalued, player.medal = revalued, medal
        engineer = state.for_hire if effect.hire else card_engineer(state, rules) if effect.card_engineer else NOTHING
        if engineer != NOTHING:
            facts.engineer_number = rules.actions[engineer].number
            _brings(state, rules, view, rules.actions[engineer].effect, 1, facts)


@compiled
def _line_changed(state: State, rules: Rules, view: View, line: int, specials: int, facts: MoveView) -> None:
    """With the move made on the player's own board."""
    player = state.players[state.to_move]
    facts.income += (line_income(player, rules, line) - view.own.incomes[line]) * view.scorings
    specials &= ~player.rewarded
    while specials:
        special = rules.specials[lowest(specials)]
        specials &= specials - 1
        if is_met(player, special):
            effect = _as_shown(state, rules, view, special.effect)
            facts.tokens += effect.token
            facts.workers += effect.worker
            facts.points += effect.point
        elif 0 <= special.space - player.track[line, special.colour] <= 2 and special.reach <= reach(player, line):
            facts.nears_reward = 1


@compiled
def _describe_effect(state: State, rules: Rules, view: View, move: int, facts: MoveView) -> None:
    player = state.players[state.to_move]
    if move < terms.FIRST_MARKER:
        line, colour = divmod(move, COLOUR_COUNT)
        player.track[line, colour] += 1
        space = player.track[line, colour]
        _line_changed(state, rules, view, line, rules.track_specials[line, colour], facts)
        player.track[line, colour] -= 1
        facts.beyond_reach, facts.same_marker = space > reach(player, line), view.room[line, colour] > 1
        facts.points += rules.end_points[line] if colour == BLACK and space == rules.length[line] else 0
        for later in range(1, COLOUR_COUNT if move == 0 else 0):
            facts.unlocks += rules.unlock_space[later] == space
    elif move <= terms.SECOND_MARKER:
        step = player.industry[move - terms.FIRST_MARKER] + 1
        facts.income = (rules.industry_points[step] - rules.industry_points[step - 1]) * view.scorings
        if rules.gap_at[step] != NOTHING:
            _gives(state, rules, view, rules.factories[player.factories[rules.gap_at[step]]], facts)
        elif move == terms.FIRST_MARKER:
            _gives(state, rules, view, rules.industry_effects[step], facts)
    elif move >= terms.NEW_FACTORY:
        _brings(state, rules, view, rules.factories[rules.tile_number[(move - terms.NEW_FACTORY) // 2]], 1, facts)


@compiled
def describe_move(state: State, rules: Rules, view: View, move: int, facts: MoveView) -> None:
    """A move is tried on the player's own board where that is simplest, and taken back."""
    player, decision = state.players[state.to_move], state.decision
    if decision == terms.EFFECT:
        _describe_effect(state, rules, view, move, facts)
    elif decision == terms.ACTION or decision == terms.MOVE_ON or decision == terms.REPEAT:
        if move < rules.action_count:
            action = rules.actions[move]
            _gives(state, rules, view, action.effect, facts)
            if decision == terms.ACTION:
                facts.cost, facts.rouble_cost = action.workers, action.roubles
                facts.own_engineer = (player.engineers >> move) & 1
                facts.rouble_cost += max(0, action.workers - view.own.in_hand + view.own.roubles)
                facts.leaves_nothing = action.workers + action.roubles == view.own.in_hand
    elif decision == terms.PLACE_LOCOMOTIVE:
        line, slot = divmod(move, SLOTS)
        facts.displaced, player.locomotives[line, slot] = player.locomotives[line, slot], state.now.locomotive
        _line_changed(state, rules, view, line, rules.line_specials[line], facts)
        facts.rise, player.locomotives[line, slot] = state.now.locomotive - facts.displaced, facts.displaced
    elif decision == terms.REPLACE_FACTORY:
        times = 0
        for marker in range(player.markers):
            times += player.industry[marker] <= rules.industry_limit[move]
        _brings(state, rules, view, rules.factories[state.now.factory], times, facts)
        _brings(state, rules, view, rules.factories[player.factories[move]], -times, facts)
    elif decision == terms.END_BONUS:
        facts.points = rules.declined_card_points
        if move < rules.end_bonus_count:
            card = rules.end_bonuses[move]
            facts.points = card_points(card, count_of(player, rules, card.counts))
            if card.counts == terms.FOR_MAJORITY:
                extra = extra_engineers(player, rules) + card.points
                facts.points = _prize(state, rules, state.to_move, extra) - view.majority
    elif decision == terms.OPTION:
        _gives(state, rules, view, option_effect(state, rules, move), facts)
    else:
        gifts = (
            rules.tokens if decision == terms.TOKEN else rules.cards if decision == terms.CARD else rules.start_bonuses
        )
        _gives(state, rules, view, gifts[move], facts)
    if state.counted.varies:
        clear_record(state.counted)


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
