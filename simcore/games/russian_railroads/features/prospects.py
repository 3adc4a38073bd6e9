"""What an effect leads to on the mover's board, if it is used as well as one look can tell.

A prospect is one int, so that prospects add up and compare: so many times GAIN, for points that are sure by the end of
the game; PRIZE, for rough points in place of tokens, workers and further effects; and STAKE, on end-bonus cards.
"""

from typing import Annotated

from simcore.games.russian_railroads.features import counts
from simcore.games.russian_railroads.features.view import SECRET_CARD
from simcore.games.russian_railroads.rules import bag as bags
from simcore.games.russian_railroads.rules.counts import two_best_locomotives
from simcore.games.russian_railroads.rules.income import line_income, track_points
from simcore.games.russian_railroads.rules.legal import doubler_room
from simcore.games.russian_railroads.rules.rulebook import Effect, Rules, Special
from simcore.games.russian_railroads.rules.state import Player, State
from simcore.games.russian_railroads.rules.terms import BLACK, COLOUR_COUNT, COUNTS, GRAY, LINE_COUNT, NOTHING, TRANSSIB
from simcore.games.russian_railroads.rules.track import is_met, reach
from simcore.kernel.bits import has, how_many, lowest
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.records import Floats, Ints

GAIN, PRIZE, STAKE = 1 << 32, 1 << 32 | 1 << 16, 1 << 32 | 1
AHEAD = 3  # track steps looked ahead
ROUGH_POINTS = (6, 6, 9, 12, 15, 9, 7, 9, 9, 15, 15, 15)  # by kind of the bag
ROUGH_PIECE, ROUGH_PRIZE = 8, 30


class Notes:
    """What the moves of one decision share."""

    scorings: int  # these are as in the view
    majority: int
    in_hand: int
    roubles: int
    engineer_numbers: int
    incomes: Annotated[Ints, LINE_COUNT]
    room: Annotated[Ints, (LINE_COUNT, COLOUR_COUNT)]
    industry_room: Annotated[Ints, 2]

    known: int  # the set of colours whose steps are worked out, and after them the locomotive
    locomotive: int  # the top tile
    lines: Annotated[Ints, (LINE_COUNT, AHEAD + 1)]  # so many steps of the colour that was last looked at
    steps: Annotated[Ints, (COLOUR_COUNT, AHEAD + 1)]  # split over the lines
    stakes: Annotated[Ints, len(counts.PIECES)]
    finals: Annotated[Floats, len(COUNTS)]  # the counts as the network expects them to end
    counted: Effect  # with its rates worked out


@inlined
def tally(player: Player, notes: Notes, effect: Effect) -> int:
    if not effect.unusual:
        return effect.point
    best_two = two_best_locomotives(player) if effect.locomotive_points else 0
    return effect.point + effect.engineer_points * notes.engineer_numbers + best_two


@compiled
def reward(player: Player, notes: Notes, effect: Effect) -> int:
    """Of an effect that a move sets off in its turn. Only its points are exact."""
    rough, bag = ROUGH_PIECE * (effect.doubler + effect.rouble), effect.may_give
    while bag:
        kind = lowest(bag) // bags.BITS
        rough += ROUGH_POINTS[kind] * min(bags.held(bag, kind), AHEAD)
        bag &= ~(31 * bags.one(kind))
    if not effect.unusual:
        return GAIN * effect.point + PRIZE * rough
    workers = effect.worker + effect.black_worker
    rough += ROUGH_PIECE * (effect.temporary_worker + 2 * effect.may_repeat + workers * notes.scorings + effect.varies)
    rough += SECRET_CARD * effect.end_bonus + ROUGH_PRIZE * (effect.token + effect.card + effect.card_engineer)
    rough += ROUGH_PRIZE * (effect.extra_locomotive + effect.second_marker + effect.medal + effect.revaluation)
    stake = effect.token * notes.stakes[counts.TOKEN] + workers * notes.stakes[counts.WORKER]
    return GAIN * tally(player, notes, effect) + PRIZE * rough + STAKE * stake


@compiled
def special_prospect(player: Player, rules: Rules, notes: Notes, special: Special) -> int:
    income = special.round_points if player.medal >= special.needs_medal else 0
    if special.doubles_line:
        income += track_points(player, rules, special.line, reach(player, special.line), player.revalued)
    return GAIN * income * notes.scorings + reward(player, notes, special.effect)


@compiled
def look_along(player: Player, rules: Rules, notes: Notes, line: int, colour: int, most: int) -> None:
    """Fill `notes.lines[line]` up to `most` steps. Those that there is no room for add nothing."""
    at, room, reached, sums = (
        player.track[line, colour],
        min(notes.room[line, colour], most),
        reach(player, line),
        notes.lines[line],
    )
    rise = rules.track_points[player.revalued, colour] - rules.track_points[player.revalued, max(0, colour - 1)] * (
        colour > 0
    )
    rise = GAIN * notes.scorings * rise << how_many(
        rules.line_specials[line] & rules.doubling_specials & player.rewarded
    )
    doublers, stake = player.doublers * (line == TRANSSIB), STAKE * notes.stakes[line * COLOUR_COUNT + colour]
    for steps in range(1, AHEAD + 1):
        space = at + steps
        ends = GAIN * rules.end_points[line] * ((colour == BLACK) & (space == rules.length[line]))
        step = rise * (space <= reached) * (1 + (space <= doublers)) + ends + stake
        sums[steps] = sums[steps - 1] + step * (steps <= room)
    waiting = rules.track_specials[line, colour] & ~player.rewarded
    while waiting:
        special = rules.specials[lowest(waiting)]
        waiting &= waiting - 1
        if (special.space - at <= room) & (special.reach <= reached):
            prospect = special_prospect(player, rules, notes, special)
            for steps in range(1, AHEAD + 1):
                sums[steps] += prospect * (steps >= special.space - at)


@compiled
def _steps(player: Player, rules: Rules, notes: Notes, colour: int, count: int) -> int:
    best = notes.steps[colour]
    if not has(notes.known, colour):
        notes.known |= 1 << colour
        best[1] = best[2] = best[3] = 0
        for line in range(LINE_COUNT):
            if notes.room[line, colour]:
                look_along(player, rules, notes, line, colour, AHEAD)
                one, two, three = notes.lines[line, 1], notes.lines[line, 2], notes.lines[line, 3]
                best[3] = max(best[3], best[2] + one, best[1] + two, three)
                best[2], best[1] = max(best[2], best[1] + one, two), max(best[1], one)
    return best[min(count, AHEAD)]


@compiled
def _free_steps(player: Player, rules: Rules, notes: Notes, colours: int, count: int) -> int:
    """Of any of the first so many colours: all of one, or shared between two."""
    best, one, rest = 0, 0, 0
    for colour in range(colours):
        whole = _steps(player, rules, notes, colour, count)
        own_one, own_rest = notes.steps[colour, 1], notes.steps[colour, min(count - 1, AHEAD)]
        best = max(best, whole, own_one + rest * (count > 1), own_rest + one * (count > 1))
        one, rest = max(one, own_one), max(rest, own_rest)
    return best


@compiled
def industry_step(player: Player, rules: Rules, notes: Notes, marker: int, step: int) -> int:
    prospect = GAIN * notes.scorings * (rules.industry_points[step] - rules.industry_points[step - 1])
    if rules.gap_at[step] != NOTHING:
        prospect += reward(player, notes, rules.factories[player.factories[rules.gap_at[step]]])
    elif marker == 0 and has(rules.rewarding_steps, step):
        prospect += reward(player, notes, rules.industry_effects[step])
    return prospect + STAKE * notes.stakes[counts.MARKER + marker]


@compiled
def _industry(player: Player, rules: Rules, notes: Notes, count: int) -> int:
    """Each step goes to the second marker in turn, for as long as that has room."""
    first, prospect = min(count, notes.industry_room[0]), 0
    for step in range(first):
        prospect += industry_step(player, rules, notes, 0, player.industry[0] + step + 1)
    best = prospect
    for second in range(1, min(count, notes.industry_room[1]) + 1):
        prospect += industry_step(player, rules, notes, 1, player.industry[1] + second)
        if first + second > count:
            prospect -= industry_step(player, rules, notes, 0, player.industry[0] + first)
            first -= 1
        best = max(best, prospect)
    return best


@compiled
def placing(player: Player, rules: Rules, notes: Notes, line: int, slot: int, number: int) -> int:
    """A locomotive in one slot, where it is tried and taken back."""
    before, player.locomotives[line, slot] = player.locomotives[line, slot], number
    prospect = GAIN * notes.scorings * (line_income(player, rules, line) - notes.incomes[line])
    waiting = rules.line_specials[line] & ~player.rewarded & ~rules.round_specials
    while waiting:
        special = rules.specials[lowest(waiting)]
        waiting &= waiting - 1
        prospect += reward(player, notes, special.effect) if is_met(player, special) else 0
    player.locomotives[line, slot] = before
    stake = (number - before) * notes.stakes[counts.REACH + line] + (before == 0) * notes.stakes[counts.LOCOMOTIVE]
    return prospect + STAKE * stake


@inlined
def _weaker_slot(player: Player, rules: Rules, line: int) -> int:
    return 1 if rules.slots[line] > 1 and player.locomotives[line, 1] < player.locomotives[line, 0] else 0


@compiled
def displacing(player: Player, rules: Rules, notes: Notes, line: int, slot: int, number: int) -> int:
    """As `placing`, with the one that it displaces on the best other line."""
    displaced, best = player.locomotives[line, slot], 0
    for other in range(LINE_COUNT):
        weaker = _weaker_slot(player, rules, other)
        if other != line and player.locomotives[other, weaker] < displaced:
            best = max(best, placing(player, rules, notes, other, weaker, displaced))
    return best + placing(player, rules, notes, line, slot, number)


@compiled
def locomotive(player: Player, rules: Rules, notes: Notes, number: int) -> int:
    best = 0
    for line in range(LINE_COUNT):
        slot = _weaker_slot(player, rules, line)
        if player.locomotives[line, slot] < number:
            best = max(best, displacing(player, rules, notes, line, slot, number))
    return best


@compiled
def doublers(state: State, rules: Rules, notes: Notes, count: int) -> int:
    player = state.players[state.to_move]
    count = min(count, doubler_room(state, rules, player))
    player.doublers += count
    income = line_income(player, rules, TRANSSIB) - notes.incomes[TRANSSIB]
    player.doublers -= count
    return GAIN * income * notes.scorings + STAKE * count * notes.stakes[counts.DOUBLER]


@compiled
def _unusual(state: State, rules: Rules, notes: Notes, effect: Effect) -> int:
    player, stakes = state.players[state.to_move], notes.stakes
    stake = effect.token * stakes[counts.TOKEN] + effect.end_bonus * stakes[counts.END_BONUS]
    stake += (effect.worker + effect.black_worker) * stakes[counts.WORKER]
    stake += (effect.hire + effect.card_engineer) * stakes[counts.ENGINEER]
    prospect = locomotive(player, rules, notes, rules.extra_locomotive) if effect.extra_locomotive else 0
    if effect.revaluation > player.revalued or effect.medal > player.medal:
        revalued, medal = player.revalued, player.medal
        stake += effect.revaluation * stakes[counts.REVALUED] + effect.medal * stakes[counts.MEDAL]
        player.revalued, player.medal = revalued | effect.revaluation, medal | effect.medal
        for line in range(LINE_COUNT):
            prospect += GAIN * notes.scorings * (line_income(player, rules, line) - notes.incomes[line])
        player.revalued, player.medal = revalued, medal
    return prospect + STAKE * stake


@compiled
def prospect_of(state: State, rules: Rules, notes: Notes, effect: Effect, bag: int) -> int:
    """Of an effect that does not vary, with this bag in place of its own."""
    player = state.players[state.to_move]
    prospect = GAIN * tally(player, notes, effect) + STAKE * effect.rouble * notes.stakes[counts.ROUBLE]
    while bag:
        kind = lowest(bag) // bags.BITS
        count = bags.held(bag, kind)
        bag -= count * bags.one(kind)
        if kind < COLOUR_COUNT:
            prospect += _steps(player, rules, notes, kind, count)
        elif kind <= bags.BLACK_OR_GRAY:
            prospect += _free_steps(player, rules, notes, COLOUR_COUNT if kind == bags.ANY_COLOUR else GRAY + 1, count)
        elif kind <= bags.AGAIN:
            prospect += _industry(player, rules, notes, count)
        else:
            if kind != bags.FACTORY and not has(notes.known, COLOUR_COUNT):
                notes.known |= 1 << COLOUR_COUNT
                notes.locomotive = locomotive(player, rules, notes, state.top_tile)
            built = (
                STAKE * notes.stakes[counts.FACTORY] * (kind != bags.LOCOMOTIVE) * (player.factory_count < rules.gaps)
            )
            prospect += max(built, notes.locomotive * (kind != bags.FACTORY))
    if effect.doubler:
        prospect += doublers(state, rules, notes, effect.doubler)
    return prospect + (_unusual(state, rules, notes, effect) if effect.unusual else 0)
