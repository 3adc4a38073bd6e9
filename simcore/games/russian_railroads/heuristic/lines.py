"""The worth of track steps, locomotives and doublers."""

from math import inf

from simcore.games.russian_railroads.heuristic.memory import AHEAD, Memory
from simcore.games.russian_railroads.heuristic.promise import promise
from simcore.games.russian_railroads.heuristic.shares import only_if, whole_if
from simcore.games.russian_railroads.rules import bag as bags
from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.income import track_points
from simcore.games.russian_railroads.rules.legal import empty_slots, slots_for
from simcore.games.russian_railroads.rules.rulebook import Rules
from simcore.games.russian_railroads.rules.state import Player
from simcore.games.russian_railroads.rules.terms import BLACK, COLOUR_COUNT, GRAY, LINE_COUNT, TRANSSIB
from simcore.games.russian_railroads.rules.track import line_and_slot, line_room, reach, unlocked
from simcore.kernel.bits import has, how_many, lowest
from simcore.kernel.compiler import compiled, inlined

STAMP_BITS = 5  # for each number in a line's stamp
Worths = tuple[float, float, float]  # of the first, second and third step of a marker


@inlined
def nearness(memory: Memory, share: float, steps_missing: int, reach_missing: int) -> float:
    """The share of a special space's prize that a player has in hand."""
    weights, steps, short = memory.weights, max(0, steps_missing), max(0, reach_missing)
    distance = (1 + abs(weights.track_gap) * steps) * (1 + abs(weights.reach_gap) * short)
    return whole_if(steps + short == 0, share * memory.hope) / distance


@inlined
def line_factor(player: Player, rules: Rules, line: int) -> int:
    return 1 << how_many(rules.line_specials[line] & rules.doubling_specials & player.rewarded)


@compiled
def _value_prizes(player: Player, rules: Rules, memory: Memory, line: int, specials: int) -> None:
    weights, waiting = memory.weights, specials & ~player.rewarded
    while waiting:
        index = lowest(waiting)
        waiting &= waiting - 1
        special = rules.specials[index]
        income = special.round_points * whole_if(special.needs_medal <= player.medal, weights.medal_hope * memory.hope)
        if special.doubles_line:
            reached = max(special.reach, reach(player, line))
            income += track_points(player, rules, line, reached, player.revalued) + weights.doubling * memory.hope
        if has(rules.round_specials, index):
            memory.prizes[index], memory.near[index] = income * memory.rounds, weights.near_income
        else:
            memory.prizes[index] = 0.0
            memory.near[index] = weights.near_worker if special.effect.worker else weights.near_token
        if special.effect.bag | special.effect.unusual | special.effect.point | special.effect.rouble:
            memory.prizes[index] += promise(player, rules, memory, special.effect)


@inlined
def _step_hope(rules: Rules, memory: Memory, line: int, colour: int, space: int) -> float:
    if line != TRANSSIB or colour != BLACK:
        return memory.weights.step[line, colour]
    return only_if(rules.next_unlock[space] != BLACK, memory.weights.toward[rules.next_unlock[space]])


@inlined
def _follower_space(player: Player, line: int, colour: int) -> int:
    return player.track[line, colour + 1] if colour + 1 < COLOUR_COUNT else 0


@inlined
def _space_worth(
    player: Player, rules: Rules, memory: Memory, line: int, colour: int, count: int, income: float, follower: float
) -> float:
    """Of the space so many ahead of a marker: its income, and a share of the following step that it makes room for."""
    weights, hope, space = memory.weights, memory.hope, player.track[line, colour] + count
    if line == TRANSSIB:
        hoped = only_if(space <= rules.doubler_spaces, weights.doubler_hope * hope)
        income *= 1 + whole_if(space <= player.doublers, hoped)
    beyond = max(0, space - reach(player, line))
    income *= whole_if(beyond == 0, weights.unreached[line] * hope) / (1 + abs(weights.unreached_decay) * beyond)
    spare_room = max(0, space - 2 - _follower_space(player, line, colour))
    made_room = weights.room * follower / (1 + abs(weights.room_decay) * spare_room)
    worth = income + hope * (_step_hope(rules, memory, line, colour, space) + made_room)
    return worth + memory.card_units[terms.PER_LINE_SPACE + line * COLOUR_COUNT + colour]


@inlined
def _with_prize(memory: Memory, worths: Worths, prize: float, share: float, steps: int, short: int) -> Worths:
    """Each step gets what it brings in hand of a prize that is so many steps away."""
    now, one = nearness(memory, share, steps, short), nearness(memory, share, steps - 1, short)
    two, three = nearness(memory, share, steps - 2, short), nearness(memory, share, steps - 3, short)
    return worths[0] + prize * (one - now), worths[1] + prize * (two - one), worths[2] + prize * (three - two)


@compiled
def _value_line(player: Player, rules: Rules, memory: Memory, line: int) -> None:
    """From the last colour to the first, since a step is also worth the room that it makes.

    Prizes and later colours are kept, unless the memory's stamp is new or a card's goal can change `card_units`.
    """
    changes, specials, last = memory.line_changes[line], rules.line_specials[line], rules.colours[line] - 1
    anew = changes == memory.line_stamps[line] or player.end_bonuses & rules.goal_cards != 0
    _value_prizes(player, rules, memory, line, specials if anew else specials & rules.shifting_specials)
    if not anew and (changes >> (STAMP_BITS * COLOUR_COUNT)) | (specials & rules.shifting_specials) == 0:
        last = min(last, COLOUR_COUNT - lowest(changes) // STAMP_BITS)  # a step changes nothing past the next colour
    weights, hope = memory.weights, memory.hope
    may_double = specials & rules.doubling_specials & ~player.rewarded != 0
    factor = line_factor(player, rules, line) + only_if(may_double, weights.doubling_hope * hope)
    revaluing = whole_if(player.revalued == 1, weights.revaluation_hope * hope)
    follower, waiting_step = memory.followers[line, last, 0], memory.followers[line, last, 1]
    for colour in range(last, -1, -1):
        memory.followers[line, colour, 0], memory.followers[line, colour, 1] = follower, waiting_step
        at, room = player.track[line, colour], line_room(player, rules, line, colour)
        plain, revalued = rules.track_rises[0, colour], rules.track_rises[1, colour]
        income = (plain + (revalued - plain) * revaluing) * factor * memory.rounds
        second = third = 0.0
        first = _space_worth(player, rules, memory, line, colour, 1, income, follower)
        if room > 1:
            second = _space_worth(player, rules, memory, line, colour, 2, income, follower)
            third = _space_worth(player, rules, memory, line, colour, 3, income, follower)
        worths = first, second, third
        if colour == BLACK:
            end = rules.end_points[line] + memory.card_units[terms.PER_FINISHED_LINE]
            worths = _with_prize(memory, worths, end, weights.near_income, room, 0)
        ahead = rules.track_specials[line, colour] & ~rules.built_specials[line, colour, at] & ~player.rewarded
        while ahead:
            index = lowest(ahead)
            ahead &= ahead - 1
            steps, short = rules.specials[index].space - at, rules.specials[index].reach - reach(player, line)
            worths = _with_prize(memory, worths, memory.prizes[index], memory.near[index], steps, short)
        total, is_open = 0.0, unlocked(player, rules, colour)
        for count in range(1, AHEAD + 1):
            total += only_if(count <= room, worths[count - 1])
            memory.steps[line, colour, count] = total
        waits = (_follower_space(player, line, colour) + 1 == at) & (room > 0)
        memory.opened[line, colour] = only_if(waits, waiting_step) if worths[0] != 0 else 0.0
        follower, waiting_step = max(0.0, worths[0]) * whole_if(is_open, hope * 0.5), only_if(is_open, worths[0])
    memory.reaches_known[line] = memory.chains_known = 0


@compiled
def split_steps(memory: Memory) -> None:
    """The best use of one, two and three steps of each colour, and of steps of any colour."""
    if not memory.unsplit:
        return
    steps, opened, best, memory.unsplit = memory.steps, memory.opened, memory.kinds, 0
    single, runner_up, double = 0.0, 0.0, 0.0
    for colour in range(COLOUR_COUNT):
        a, b, c = steps[0, colour, 1], steps[1, colour, 1], steps[2, colour, 1]
        a2, b2, c2 = steps[0, colour, 2], steps[1, colour, 2], steps[2, colour, 2]
        best[colour, 1] = max(a, b, c)
        best[colour, 2] = max(a2, b2, c2, a + b, a + c, b + c)
        best[colour, 3] = max(
            max(steps[0, colour, 3], steps[1, colour, 3], steps[2, colour, 3]),
            max(a2 + max(b, c), b2 + max(a, c), c2 + max(a, b), a + b + c),
        )
        single, runner_up = max(single, best[colour, 1]), max(runner_up, min(single, best[colour, 1]))
        opening = max(a + opened[0, colour], b + opened[1, colour], c + opened[2, colour])
        double = max(double, max(best[colour, 2], opening))
    double = max(double, single + runner_up)
    best[bags.ANY_COLOUR, 1], best[bags.ANY_COLOUR, 2], best[bags.ANY_COLOUR, 3] = single, double, double * 3 / 2
    for count in range(1, AHEAD + 1):
        best[bags.BLACK_OR_GRAY, count] = max(best[BLACK, count], best[GRAY, count])


@compiled
def value_lines(player: Player, rules: Rules, memory: Memory) -> None:
    colours, changed = rules.unlocked_colours[player.track[TRANSSIB, BLACK]], 0
    for line in range(LINE_COUNT):
        stamp = (colours << STAMP_BITS | reach(player, line)) << STAMP_BITS | player.doublers * (line == TRANSSIB)
        for colour in range(COLOUR_COUNT):
            stamp = (stamp << STAMP_BITS) + player.track[line, colour]
        changed |= (stamp != memory.line_stamps[line]) << line
        memory.line_changes[line], memory.line_stamps[line] = stamp ^ memory.line_stamps[line], stamp
    memory.unsplit |= changed
    while changed:
        _value_line(player, rules, memory, lowest(changed))
        changed &= changed - 1


@compiled
def _value_reach(player: Player, rules: Rules, memory: Memory, line: int, reached: int) -> None:
    weights, spaces = memory.weights, min(reached, rules.length[line])
    income = track_points(player, rules, line, reached, player.revalued) * line_factor(player, rules, line)
    worth = income * memory.rounds * weights.locomotive_income + reached * memory.card_units[terms.PER_REACH + line]
    far = max(0, spaces - rules.doubler_spaces) * (line == TRANSSIB)
    worth += memory.hope * (weights.reach[line] * (spaces - far) + weights.far_reach * far)
    waiting = rules.line_specials[line] & ~player.rewarded
    while waiting:
        index = lowest(waiting)
        waiting &= waiting - 1
        special = rules.specials[index]
        steps = special.space - player.track[line, special.colour]
        worth += memory.prizes[index] * nearness(memory, memory.near[index], steps, special.reach - reached)
    memory.reaches[line, reached] = worth
    memory.reaches_known[line] |= 1 << reached


@inlined
def _swap_worth(player: Player, rules: Rules, memory: Memory, choice: int, number: int) -> float:
    line, slot = line_and_slot(choice)
    before = memory.chain_reaches[line]
    after = before + number - player.locomotives[line, slot]
    unknown = (1 << before | 1 << after) & ~memory.reaches_known[line]
    while unknown:
        _value_reach(player, rules, memory, line, lowest(unknown))
        unknown &= unknown - 1
    return memory.reaches[line, after] - memory.reaches[line, before]


@inlined
def _best_slot(player: Player, rules: Rules, memory: Memory, slots: int, number: int) -> int:
    best, choice = -inf, 0
    while slots:
        worth = _swap_worth(player, rules, memory, lowest(slots), number)
        best, choice = max(best, worth), lowest(slots) if worth > best else choice
        slots &= slots - 1
    return choice


@compiled
def _follow_chain(player: Player, rules: Rules, memory: Memory, number: int, choice: int) -> float:
    """A locomotive in one slot, with each one that it displaces going where it adds most.

    The numbers in hand only fall, so no slot comes up twice.
    """
    for line in range(LINE_COUNT):
        memory.chain_reaches[line] = reach(player, line)
    total = 0.0
    while True:
        line, slot = line_and_slot(choice)
        total += _swap_worth(player, rules, memory, choice, number)
        memory.chain_reaches[line] += number - player.locomotives[line, slot]
        number = player.locomotives[line, slot]
        slots = slots_for(player, rules, number)
        if slots == 0:
            return total
        choice = _best_slot(player, rules, memory, slots, number) if slots & (slots - 1) else lowest(slots)


@inlined
def chain_worth(player: Player, rules: Rules, memory: Memory, number: int, choice: int) -> float:
    memory.chained, memory.chains_known = number, memory.chains_known * (memory.chained == number)
    if not has(memory.chains_known, choice):
        memory.chains[choice] = _follow_chain(player, rules, memory, number, choice)
        memory.chains_known |= 1 << choice
    return memory.chains[choice]


@compiled
def locomotive_worth(player: Player, rules: Rules, memory: Memory, number: int) -> float:
    best, slots = 0.0, slots_for(player, rules, number)
    while slots:
        best = max(best, chain_worth(player, rules, memory, number, lowest(slots)))
        slots &= slots - 1
    if memory.card_units[terms.PER_FILLED_SLOT] and empty_slots(player, rules):
        best += memory.card_units[terms.PER_FILLED_SLOT]
    return best + memory.weights.locomotive * memory.hope


@inlined
def space_points(player: Player, rules: Rules, space: int) -> int:
    """What a Trans-Siberian space scores before its doubler."""
    points = 0
    for colour in range(COLOUR_COUNT):
        points += rules.track_rises[player.revalued, colour] * (player.track[TRANSSIB, colour] >= space)
    return points


@compiled
def doublers_worth(player: Player, rules: Rules, memory: Memory, count: int) -> float:
    weights, worth = memory.weights, 0.0
    for space in range(player.doublers + 1, player.doublers + count + 1):
        share = whole_if(space <= reach(player, TRANSSIB), weights.unreached[TRANSSIB] * memory.hope)
        worth += space_points(player, rules, space) * share * memory.rounds + memory.card_units[terms.PER_DOUBLER]
        worth += memory.hope * (weights.doubler + weights.doubler_growth * memory.rounds)
    return worth
