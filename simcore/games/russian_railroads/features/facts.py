"""The game's `Features`: above all, what each move leads to. What a component always gives is among its traits."""

from typing import Annotated

from simcore.bots.features import Mark, Scale
from simcore.games.russian_railroads.features import counts, prospects
from simcore.games.russian_railroads.features.counts import USUAL, expected_points, find_stakes
from simcore.games.russian_railroads.features.prospects import GAIN, STAKE, Notes, prospect_of, reward
from simcore.games.russian_railroads.features.view import View, is_routine, majority_prize, observe, plan_points
from simcore.games.russian_railroads.heuristic.rating import worth_searching
from simcore.games.russian_railroads.rules import bag as bags
from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.counts import add_rates, count_of
from simcore.games.russian_railroads.rules.legal import card_engineer, option_effect
from simcore.games.russian_railroads.rules.moves import black_step_repeats, open_options
from simcore.games.russian_railroads.rules.rulebook import Effect, Rules
from simcore.games.russian_railroads.rules.scoring import card_points, extra_engineers
from simcore.games.russian_railroads.rules.state import State
from simcore.games.russian_railroads.rules.terms import BLACK, COLOUR_COUNT, COUNTS, NOTHING, SLOTS, TRANSSIB
from simcore.games.russian_railroads.rules.track import reach
from simcore.games.russian_railroads.rules.words import BAG_WORDS
from simcore.kernel.bits import has, lowest
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.records import Floats, Ints, copy_record

__all__ = [
    "FORECASTS",
    "MoveView",
    "Notes",
    "View",
    "describe_move",
    "forecasts_now",
    "is_routine",
    "measure",
    "observe",
    "plan_points",
    "prepare",
    "search_window",
]

FORECASTS = COUNTS
GIVEN = (
    *BAG_WORDS,
    *("doubler", "rouble", "temporary_worker", "worker", "black_worker", "hire", "card_engineer", "repeat", "token"),
    *("card", "end_bonus", "second_marker", "medal", "revaluation", "extra_locomotive"),
)
# The spots on a board: for each line and colour, then each industry marker, and last the tiles.
ROW = terms.MAX_INDUSTRY
INDUSTRY_SPOTS = terms.FIRST_MARKER * ROW
TILE_SPOTS = INDUSTRY_SPOTS + 2 * ROW


class MoveView:
    gives: Annotated[Ints, len(GIVEN), Scale(2)]  # only of an effect that varies
    points: Annotated[int, Scale(10)]  # at once
    gain: Annotated[int, Scale(10)]  # the parts of its prospect
    prize: Annotated[int, Scale(20)]
    stake: Annotated[int, Scale(10)]
    card_points: Annotated[int, Scale(10)]  # that an end-bonus card is expected to pay,
    hope: Annotated[int, Scale(10)]  # how many of those are still to be earned,
    upside: Annotated[int, Scale(10)]  # and how many more if it is played for
    majority: Annotated[int, Scale(20)]  # as things stand
    nearness: Annotated[int, Scale(10)]  # of the special spaces ahead, by their prospects
    rouble_cost: int  # in place of workers
    own_engineer: int
    leaves_nothing: int
    unused: Annotated[int, Scale(2)]  # pieces, on passing
    unlocks: int
    beyond_reach: int
    same_marker: int
    rise: Annotated[int, Scale(4)]  # of a line's reach
    displaced: Annotated[int, Scale(4)]
    spot: Annotated[int, Mark("spot")]  # that a step or tile comes to
    setting_out: Annotated[int, Mark("start")]  # where an action's steps or tile would begin
    hires: Annotated[int, Mark("engineer")]
    sets_off: Annotated[int, Mark("factory")]
    replaces: Annotated[int, Mark("factory")]


@inlined
def search_window(state: State) -> float:
    """Wide, since these networks are very sure of their moves, and play-outs with so little luck can overrule them."""
    return 10.0 * worth_searching(state)


@inlined
def forecasts_now(state: State) -> bool:
    return state.decision == terms.END_BONUS


@inlined
def measure(state: State, rules: Rules, seat: int, forecast: int) -> float:
    return count_of(state.players[seat], rules, forecast) / USUAL[forecast]


@inlined
def prepare(state: State, rules: Rules, view: View, notes: Notes, forecasts: Floats) -> Notes:
    notes.known, notes.scorings, notes.majority = 0, view.scorings, view.majority
    notes.in_hand, notes.roubles, notes.engineer_numbers = view.own.in_hand, view.own.roubles, view.engineer_numbers
    notes.industry_room[0], notes.industry_room[1] = view.industry_room[0], view.industry_room[1]
    for line in range(terms.LINE_COUNT):
        notes.incomes[line] = view.own.incomes[line]
        for colour in range(COLOUR_COUNT):
            notes.room[line, colour] = view.room[line, colour]
    find_stakes(state.players[state.to_move], rules, notes.stakes)
    for count in range(len(notes.finals) if forecasts_now(state) else 0):
        notes.finals[count] = max(0.0, forecasts[count] * USUAL[count])
    return notes


@inlined
def _note(prospect: int, facts: MoveView) -> None:
    facts.prize, facts.stake = (prospect >> 16) & 0xFFFF, prospect & 0xFFFF
    facts.gain = (prospect >> 32) - facts.prize - facts.stake


@compiled
def _work_out(state: State, rules: Rules, notes: Notes, effect: Effect) -> None:
    """Into `notes.counted`: a rate as what it gives now, and an `or` as its richest option that is open."""
    player, best, most = state.players[state.to_move], effect, -(2**62)
    options = open_options(state, rules, player, effect.options) or effect.options
    while options:
        option = option_effect(state, rules, lowest(options))
        options &= options - 1
        _count(state, rules, notes, option)
        worth = prospect_of(state, rules, notes, notes.counted, notes.counted.bag)
        worth += reward(player, notes, notes.counted) - GAIN * notes.counted.point
        if worth > most:
            best, most = option, worth
    _count(state, rules, notes, best)


@compiled
def _count(state: State, rules: Rules, notes: Notes, effect: Effect) -> None:
    copy_record(notes.counted, effect)
    add_rates(notes.counted, state.players[state.to_move], rules, effect)
    notes.counted.may_give, notes.counted.varies = notes.counted.bag, 0


@compiled
def _note_gifts(effect: Effect, gives: Ints) -> None:
    for kind in range(bags.KINDS):
        gives[kind] = bags.held(effect.bag, kind)
    rest = (
        effect.doubler, effect.rouble, effect.temporary_worker, effect.worker, effect.black_worker, effect.hire,
        effect.card_engineer, effect.repeats, effect.token, effect.card, effect.end_bonus, effect.second_marker,
        effect.medal, effect.revaluation, effect.extra_locomotive,
    )  # fmt: skip
    for at in range(len(rest)):
        gives[bags.KINDS + at] = rest[at]


@compiled
def _best_repeat(state: State, rules: Rules, notes: Notes) -> int:
    best, targets = 0, state.players[state.to_move].repeatable
    while targets:
        effect = rules.actions[lowest(targets)].effect
        best = max(best, prospect_of(state, rules, notes, effect, effect.bag))
        targets &= targets - 1
    return best


@compiled
def _hiring(state: State, rules: Rules, notes: Notes, engineer: int, facts: MoveView) -> None:
    """It is tried on the player's own board, and taken back."""
    player = state.players[state.to_move]
    top, facts.hires = player.top_engineer, 1 + engineer - rules.space_count
    player.engineer_count, player.top_engineer = player.engineer_count + 1, max(top, rules.actions[engineer].number)
    facts.majority = majority_prize(state, rules, state.to_move, extra_engineers(player, rules)) - notes.majority
    player.engineer_count, player.top_engineer = player.engineer_count - 1, top


@compiled
def _describe_gift(state: State, rules: Rules, notes: Notes, written: Effect, more: int, facts: MoveView) -> None:
    """`more` is a bag of steps that come on top."""
    player, effect = state.players[state.to_move], written
    if written.varies or state.decision == terms.OPTION:
        _work_out(state, rules, notes, written)
        effect = notes.counted
        _note_gifts(effect, facts.gives)
    prospect = prospect_of(state, rules, notes, effect, bags.joined(effect.bag, more))
    facts.points = prospects.tally(player, notes, effect)
    if effect.bag & bags.TILES:
        facts.setting_out = 1 + TILE_SPOTS + state.top_tile
    elif bags.held(effect.bag, bags.INDUSTRY):
        facts.setting_out = 1 + INDUSTRY_SPOTS + player.industry[0]
    elif effect.bag & (bags.one(COLOUR_COUNT) - 1):
        colour = lowest(effect.bag) // bags.BITS
        facts.setting_out = 1 + colour * ROW + player.track[TRANSSIB, colour]
    if effect.unusual:
        prospect += _best_repeat(state, rules, notes) if effect.repeats else 0
        engineer = state.for_hire if effect.hire else card_engineer(state, rules) if effect.card_engineer else NOTHING
        if engineer != NOTHING:
            _hiring(state, rules, notes, engineer, facts)
    _note(prospect, facts)


@compiled
def _describe_step(state: State, rules: Rules, notes: Notes, move: int, facts: MoveView) -> None:
    player, line = state.players[state.to_move], move // COLOUR_COUNT
    colour = move - line * COLOUR_COUNT
    space, reached = player.track[line, colour] + 1, reach(player, line)
    prospects.look_along(player, rules, notes, line, colour, 1)
    _note(notes.lines[line, 1], facts)
    facts.spot, facts.beyond_reach, facts.same_marker = (
        1 + move * ROW + space,
        space > reached,
        notes.room[line, colour] > 1,
    )
    for later in range(1, COLOUR_COUNT if move == 0 else 0):
        facts.unlocks += rules.unlock_space[later] == space
    waiting = rules.track_specials[line, colour] & ~player.rewarded
    while waiting:
        special = rules.specials[lowest(waiting)]
        waiting &= waiting - 1
        missing = special.space - space + (special.reach > reached)
        if special.space >= space and 0 < missing <= prospects.AHEAD:
            facts.nearness += (prospects.special_prospect(player, rules, notes, special) >> 32) >> missing


@compiled
def _describe_effect(state: State, rules: Rules, notes: Notes, move: int, facts: MoveView) -> None:
    player = state.players[state.to_move]
    if move <= terms.SECOND_MARKER:
        marker = move - terms.FIRST_MARKER
        step = player.industry[marker] + 1
        _note(prospects.industry_step(player, rules, notes, marker, step), facts)
        facts.spot = 1 + move * ROW + step
        if rules.gap_at[step] != NOTHING:
            facts.sets_off = 1 + rules.tile_row[player.factories[rules.gap_at[step]]]
    elif move == terms.TAKE_DOUBLER:
        _note(prospects.doublers(state, rules, notes, 1), facts)
    elif move == terms.TAKE_LOCOMOTIVE:
        _note(prospects.locomotive(player, rules, notes, state.top_tile), facts)
        facts.spot = 1 + TILE_SPOTS + state.top_tile
    elif move >= terms.NEW_FACTORY:
        effect = rules.factories[rules.tile_number[(move - terms.NEW_FACTORY) >> 1]]
        _note(STAKE * notes.stakes[counts.FACTORY] * (player.factory_count < rules.gaps), facts)
        facts.hope = prospects.tally(player, notes, effect)


@compiled
def _describe_card(state: State, rules: Rules, notes: Notes, move: int, facts: MoveView) -> None:
    player = state.players[state.to_move]
    if move == rules.end_bonus_count:
        facts.card_points = rules.declined_card_points
        return
    card = rules.end_bonuses[move]
    if card.counts == terms.FOR_MAJORITY:
        extra = extra_engineers(player, rules) + card.points
        facts.card_points = facts.hope = majority_prize(state, rules, state.to_move, extra) - notes.majority
        return
    now, final = count_of(player, rules, card.counts), notes.finals[card.counts]
    spread = 0.2 + 0.3 * abs(final - now) + 0.04 * USUAL[card.counts] * notes.scorings
    if card.counts == terms.FLAT:
        final, spread = 1.0, 0.01
    facts.card_points = int(expected_points(card, final, spread))
    facts.hope = facts.card_points - card_points(card, now)
    facts.upside = int(expected_points(card, final + 2 * spread, spread)) - facts.card_points


@compiled
def _describe_action(state: State, rules: Rules, notes: Notes, move: int, facts: MoveView) -> None:
    player, placing = state.players[state.to_move], state.decision == terms.ACTION
    if move == rules.action_count:
        facts.unused = notes.in_hand * placing
        return
    action = rules.actions[move]
    black_worker = placing & (player.pieces[terms.BLACK_WORKER] > 0) & (action.shows_black > 0)
    black_worker |= (state.decision == terms.REPEAT) & has(black_step_repeats(player, rules), move)
    more = black_worker * rules.black_worker_steps * bags.one(BLACK)
    _describe_gift(state, rules, notes, action.effect, more, facts)
    facts.own_engineer = has(player.engineers, move)
    if placing:
        facts.rouble_cost = max(0, action.workers - notes.in_hand + notes.roubles)
        facts.leaves_nothing = action.workers + action.roubles == notes.in_hand


@compiled
def describe_move(state: State, rules: Rules, notes: Notes, move: int, facts: MoveView) -> None:
    player, decision = state.players[state.to_move], state.decision
    if decision == terms.ACTION or decision == terms.MOVE_ON or decision == terms.REPEAT:
        _describe_action(state, rules, notes, move, facts)
    elif decision == terms.EFFECT and move < terms.FIRST_MARKER:
        _describe_step(state, rules, notes, move, facts)
    elif decision == terms.EFFECT:
        _describe_effect(state, rules, notes, move, facts)
    elif decision == terms.PLACE_LOCOMOTIVE:
        line, slot = divmod(move, SLOTS)
        _note(prospects.displacing(player, rules, notes, line, slot, state.now.locomotive), facts)
        facts.displaced = player.locomotives[line, slot]
        facts.rise = state.now.locomotive - facts.displaced
    elif decision == terms.REPLACE_FACTORY:
        if player.industry[player.markers - 1] <= rules.industry_limit[move]:
            facts.sets_off, facts.replaces = (
                1 + rules.tile_row[state.now.factory],
                1 + rules.tile_row[player.factories[move]],
            )
    elif decision == terms.END_BONUS:
        _describe_card(state, rules, notes, move, facts)
    else:
        gifts = (
            rules.tokens if decision == terms.TOKEN else rules.cards if decision == terms.CARD else rules.start_bonuses
        )
        effect = option_effect(state, rules, move) if decision == terms.OPTION else gifts[move]
        _describe_gift(state, rules, notes, effect, 0, facts)
