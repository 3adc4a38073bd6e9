"""The worth of track steps, locomotives and doublers."""

from simcore.games.russian_railroads.heuristic.memory import AHEAD, Memory
from simcore.games.russian_railroads.heuristic.promise import promise
from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.income import track_points
from simcore.games.russian_railroads.rules.legal import empty_slots
from simcore.games.russian_railroads.rules.rulebook import Rules
from simcore.games.russian_railroads.rules.state import Player
from simcore.games.russian_railroads.rules.terms import BLACK, COLOUR_COUNT, LINE_COUNT, SLOTS, TRANSSIB
from simcore.games.russian_railroads.rules.track import line_room, reach, unlocked
from simcore.kernel.bits import has, lowest
from simcore.kernel.compiler import compiled, inlined


@inlined
def nearness(memory: Memory, share: float, steps_missing: int, reach_missing: int) -> float:
    """The share of a special space's prize that a player has in hand."""
    if steps_missing <= 0 and reach_missing <= 0:
        return 1.0
    weights = memory.weights
    distance = (1 + abs(weights.track_gap) * max(0, steps_missing)) * (
        1 + abs(weights.reach_gap) * max(0, reach_missing)
    )
    return share * memory.hope / distance


@inlined
def line_factor(player: Player, rules: Rules, line: int) -> int:
    factor, met = 1, rules.line_specials[line] & rules.doubling_specials & player.rewarded
    while met:
        factor, met = 2 * factor, met & (met - 1)
    return factor


@compiled
def _value_prizes(player: Player, rules: Rules, memory: Memory, line: int) -> None:
    weights, waiting = memory.weights, rules.line_specials[line] & ~player.rewarded
    while waiting:
        index = lowest(waiting)
        waiting &= waiting - 1
        special = rules.specials[index]
        income = special.round_points * (
            weights.medal_hope * memory.hope if special.needs_medal > player.medal else 1.0
        )
        if special.doubles_line:
            reached = max(special.reach, reach(player, line))
            income += track_points(player, rules, line, reached, player.revalued) + weights.doubling * memory.hope
        if has(rules.round_specials, index):
            memory.prizes[index], memory.near[index] = income * memory.rounds, weights.near_income
        else:
            memory.prizes[index] = 0.0
            memory.near[index] = weights.near_worker if special.effect.worker else weights.near_token
        if special.effect.bag or special.effect.unusual or special.effect.point or special.effect.rouble:
            memory.prizes[index] += promise(player, rules, memory, special.effect)


@inlined
def _step_hope(rules: Rules, memory: Memory, line: int, colour: int, space: int) -> float:
    if line != TRANSSIB or colour != BLACK:
        return memory.weights.step[line, colour]
    for later in range(1, COLOUR_COUNT):
        if space <= rules.unlock_space[later]:
            return memory.weights.toward[later]
    return 0.0


@compiled
def _value_line(player: Player, rules: Rules, memory: Memory, line: int) -> None:
    """From the last colour to the first, since a step is also worth the room that it makes."""
    _value_prizes(player, rules, memory, line)
    weights, hope, reached = memory.weights, memory.hope, reach(player, line)
    factor = float(line_factor(player, rules, line))
    if rules.line_specials[line] & rules.doubling_specials & ~player.rewarded:
        factor += weights.doubling_hope * hope
    doublers, doubler_spaces = (player.doublers, rules.doubler_spaces) if line == TRANSSIB else (0, 0)
    revaluing = 1.0 if player.revalued else weights.revaluation_hope * hope
    follower, follower_space = 0.0, 0
    for colour in range(rules.colours[line] - 1, -1, -1):
        at, room = player.track[line, colour], line_room(player, rules, line, colour)
        plain, revalued = rules.track_points[0, colour], rules.track_points[1, colour]
        if colour != BLACK:
            plain, revalued = plain - rules.track_points[0, colour - 1], revalued - rules.track_points[1, colour - 1]
        income = (plain + (revalued - plain) * revaluing) * factor * memory.rounds
        total = 0.0
        for count in range(1, max(1, min(room, AHEAD)) + 1):
            space = at + count
            worth = income * (2.0 if space <= doublers else 1 + weights.doubler_hope * hope * (space <= doubler_spaces))
            if space > reached:
                worth *= weights.unreached[line] * hope / (1 + abs(weights.unreached_decay) * (space - reached))
            spare_room = max(0, space - 2 - follower_space)
            worth += hope * (
                _step_hope(rules, memory, line, colour, space)
                + weights.room * follower / (1 + abs(weights.room_decay) * spare_room)
            )
            worth += memory.card_units[terms.PER_LINE_SPACE + line * COLOUR_COUNT + colour]
            if colour == BLACK:
                end = rules.end_points[line] + memory.card_units[terms.PER_FINISHED_LINE]
                left = rules.length[line] - space
                worth += end * (
                    nearness(memory, weights.near_income, left, 0) - nearness(memory, weights.near_income, left + 1, 0)
                )
            waiting = rules.track_specials[line, colour] & ~player.rewarded
            while waiting:
                index = lowest(waiting)
                waiting &= waiting - 1
                special = rules.specials[index]
                if space <= special.space:
                    steps, short, near = special.space - space, special.reach - reached, memory.near[index]
                    worth += memory.prizes[index] * (
                        nearness(memory, near, steps, short) - nearness(memory, near, steps + 1, short)
                    )
            if count == 1:
                memory.next_step[line, colour] = worth
            total += worth if room else 0.0
            memory.steps[line, colour, count] = total
        for count in range(max(1, room) + 1, AHEAD + 1):
            memory.steps[line, colour, count] = total
        follower = max(0.0, memory.next_step[line, colour]) * (1.0 if unlocked(player, rules, colour) else hope * 0.5)
        follower_space = at
    memory.reaches_known[line] = 0


@compiled
def _split_steps(player: Player, rules: Rules, memory: Memory) -> None:
    """The best use of one, two and three steps of each colour, and of steps of any colour."""
    steps, best = memory.steps, memory.best_steps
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
        double = max(double, best[colour, 2])
        for line in range(LINE_COUNT):
            double = max(double, steps[line, colour, 1] + opened_step(player, rules, memory, line, colour))
    memory.any_steps[1], memory.any_steps[2] = single, max(double, single + runner_up)


@inlined
def opened_step(player: Player, rules: Rules, memory: Memory, line: int, colour: int) -> float:
    """The next colour's step, if it waits for just this one."""
    behind = colour + 1
    if behind >= rules.colours[line] or memory.steps[line, colour, 1] == 0:
        return 0.0
    waits = player.track[line, behind] + 1 == player.track[line, colour] and unlocked(player, rules, behind)
    return memory.next_step[line, behind] if waits else 0.0


@compiled
def value_lines(player: Player, rules: Rules, memory: Memory) -> None:
    colours = 0
    for colour in range(COLOUR_COUNT):
        colours |= (1 if unlocked(player, rules, colour) else 0) << colour
    changed = False
    for line in range(LINE_COUNT):
        stamp = (colours * 32 + reach(player, line)) * 32 + (player.doublers if line == TRANSSIB else 0)
        for colour in range(COLOUR_COUNT):
            stamp = stamp * 32 + player.track[line, colour]
        if stamp != memory.line_stamps[line]:
            memory.line_stamps[line], changed = stamp, True
            _value_line(player, rules, memory, line)
    if changed:
        _split_steps(player, rules, memory)


@compiled
def _reach_worth(player: Player, rules: Rules, memory: Memory, line: int, reached: int) -> float:
    if has(memory.reaches_known[line], reached):
        return memory.reaches[line, reached]
    weights, spaces = memory.weights, min(reached, rules.length[line])
    income = track_points(player, rules, line, reached, player.revalued) * line_factor(player, rules, line)
    worth = income * memory.rounds * weights.locomotive_income + reached * memory.card_units[terms.PER_REACH + line]
    far = max(0, spaces - rules.doubler_spaces) if line == TRANSSIB else 0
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
    return worth


@inlined
def _swap_worth(player: Player, rules: Rules, memory: Memory, line: int, slot: int, number: int) -> float:
    before = memory.slots[line, 0] + memory.slots[line, 1]
    after = before + number - memory.slots[line, slot]
    return _reach_worth(player, rules, memory, line, after) - _reach_worth(player, rules, memory, line, before)


@compiled
def chain_worth(player: Player, rules: Rules, memory: Memory, number: int, choice: int) -> float:
    """A locomotive in one slot, with each one that it displaces going where it adds most."""
    for line in range(LINE_COUNT):
        for slot in range(SLOTS):
            memory.slots[line, slot] = player.locomotives[line, slot]
    to_line, to_slot = divmod(choice, SLOTS)
    total = _swap_worth(player, rules, memory, to_line, to_slot, number)
    while True:
        memory.slots[to_line, to_slot], number = number, memory.slots[to_line, to_slot]
        best, fits = 0.0, False
        for line in range(LINE_COUNT if number else 0):
            for slot in range(rules.slots[line]):
                if memory.slots[line, slot] < number:
                    worth = _swap_worth(player, rules, memory, line, slot, number)
                    if worth > best or not fits:
                        best, fits, to_line, to_slot = worth, True, line, slot
        if not fits:
            return total
        total += best


@compiled
def locomotive_worth(player: Player, rules: Rules, memory: Memory, number: int) -> float:
    best = 0.0
    for line in range(LINE_COUNT):
        for slot in range(rules.slots[line]):
            if player.locomotives[line, slot] < number:
                best = max(best, chain_worth(player, rules, memory, number, line * SLOTS + slot))
    if memory.card_units[terms.PER_FILLED_SLOT] and empty_slots(player, rules):
        best += memory.card_units[terms.PER_FILLED_SLOT]
    return best + memory.weights.locomotive * memory.hope


@inlined
def space_points(player: Player, rules: Rules, space: int) -> int:
    """What a Trans-Siberian space scores before its doubler."""
    points = 0
    for colour in range(COLOUR_COUNT):
        if player.track[TRANSSIB, colour] >= space:
            points = rules.track_points[player.revalued, colour]
    return points


@compiled
def doublers_worth(player: Player, rules: Rules, memory: Memory, count: int) -> float:
    weights, worth = memory.weights, 0.0
    for space in range(player.doublers + 1, player.doublers + count + 1):
        share = 1.0 if space <= reach(player, TRANSSIB) else weights.unreached[TRANSSIB] * memory.hope
        worth += space_points(player, rules, space) * share * memory.rounds + memory.card_units[terms.PER_DOUBLER]
        worth += memory.hope * (weights.doubler + weights.doubler_growth * memory.rounds)
    return worth
