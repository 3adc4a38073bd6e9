"""The worth of track steps, locomotives and doublers."""

from simcore.games.russian_railroads import terms
from simcore.games.russian_railroads.rulebook import Rules
from simcore.games.russian_railroads.scoring import track_points
from simcore.games.russian_railroads.state import Player
from simcore.games.russian_railroads.terms import BLACK, COLOUR_COUNT, LINE_COUNT, SLOTS, TRANSSIB
from simcore.games.russian_railroads.track import line_room, reach, unlocked
from simcore.games.russian_railroads.valuation.mind import AHEAD, Mind
from simcore.games.russian_railroads.valuation.promise import promise
from simcore.kernel.bits import has, lowest
from simcore.kernel.compiler import compiled, inlined


@inlined
def nearness(mind: Mind, share: float, steps_missing: int, reach_missing: int) -> float:
    """The share of a special space's prize that a player has in hand."""
    if steps_missing <= 0 and reach_missing <= 0:
        return 1.0
    weights = mind.weights
    distance = (1 + abs(weights.track_gap) * max(0, steps_missing)) * (
        1 + abs(weights.reach_gap) * max(0, reach_missing)
    )
    return share * mind.hope / distance


@inlined
def line_factor(player: Player, rules: Rules, line: int) -> int:
    factor, met = 1, rules.line_specials[line] & rules.doubling_specials & player.rewarded
    while met:
        factor, met = 2 * factor, met & (met - 1)
    return factor


@compiled
def _value_prizes(player: Player, rules: Rules, mind: Mind, line: int) -> None:
    weights, waiting = mind.weights, rules.line_specials[line] & ~player.rewarded
    while waiting:
        index = lowest(waiting)
        waiting &= waiting - 1
        special = rules.specials[index]
        income = special.round_points * (weights.medal_hope * mind.hope if special.needs_medal > player.medal else 1.0)
        if special.doubles_line:
            reached = max(special.reach, reach(player, line))
            income += track_points(player, rules, line, reached, player.revalued) + weights.doubling * mind.hope
        if has(rules.round_specials, index):
            mind.prizes[index], mind.near[index] = income * mind.rounds, weights.near_income
        else:
            mind.prizes[index] = 0.0
            mind.near[index] = weights.near_worker if special.effect.worker else weights.near_token
        if special.effect.bag or special.effect.unusual or special.effect.point or special.effect.rouble:
            mind.prizes[index] += promise(player, rules, mind, special.effect)


@inlined
def _step_hope(rules: Rules, mind: Mind, line: int, colour: int, space: int) -> float:
    if line != TRANSSIB or colour != BLACK:
        return mind.weights.step[line, colour]
    for later in range(1, COLOUR_COUNT):
        if space <= rules.unlock_space[later]:
            return mind.weights.toward[later]
    return 0.0


@compiled
def _value_line(player: Player, rules: Rules, mind: Mind, line: int) -> None:
    """From the last colour to the first, since a step is also worth the room that it makes."""
    _value_prizes(player, rules, mind, line)
    weights, hope, reached = mind.weights, mind.hope, reach(player, line)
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
        income = (plain + (revalued - plain) * revaluing) * factor * mind.rounds
        total = 0.0
        for count in range(1, max(1, min(room, AHEAD)) + 1):
            space = at + count
            worth = income * (2.0 if space <= doublers else 1 + weights.doubler_hope * hope * (space <= doubler_spaces))
            if space > reached:
                worth *= weights.unreached[line] * hope / (1 + abs(weights.unreached_decay) * (space - reached))
            spare_room = max(0, space - 2 - follower_space)
            worth += hope * (
                _step_hope(rules, mind, line, colour, space)
                + weights.room * follower / (1 + abs(weights.room_decay) * spare_room)
            )
            if colour == BLACK:
                worth += mind.card_units[terms.PER_BLACK_SPACE]
                end = rules.end_points[line] + mind.card_units[terms.PER_FINISHED_LINE]
                left = rules.length[line] - space
                worth += end * (
                    nearness(mind, weights.near_income, left, 0) - nearness(mind, weights.near_income, left + 1, 0)
                )
            waiting = rules.track_specials[line, colour] & ~player.rewarded
            while waiting:
                index = lowest(waiting)
                waiting &= waiting - 1
                special = rules.specials[index]
                if space <= special.space:
                    steps, short, near = special.space - space, special.reach - reached, mind.near[index]
                    worth += mind.prizes[index] * (
                        nearness(mind, near, steps, short) - nearness(mind, near, steps + 1, short)
                    )
            if count == 1:
                mind.next_step[line, colour] = worth
            total += worth if room else 0.0
            mind.steps[line, colour, count] = total
        for count in range(max(1, room) + 1, AHEAD + 1):
            mind.steps[line, colour, count] = total
        follower = max(0.0, mind.next_step[line, colour]) * (1.0 if unlocked(player, rules, colour) else hope * 0.5)
        follower_space = at
    mind.reaches_known[line] = 0


@compiled
def _split_steps(player: Player, rules: Rules, mind: Mind) -> None:
    """The best use of one, two and three steps of each colour, and of steps of any colour."""
    steps, best = mind.steps, mind.best_steps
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
            double = max(double, steps[line, colour, 1] + opened_step(player, rules, mind, line, colour))
    mind.any_steps[1], mind.any_steps[2] = single, max(double, single + runner_up)


@inlined
def opened_step(player: Player, rules: Rules, mind: Mind, line: int, colour: int) -> float:
    """The next colour's step, if it waits for just this one."""
    behind = colour + 1
    if behind >= rules.colours[line] or mind.steps[line, colour, 1] == 0:
        return 0.0
    waits = player.track[line, behind] + 1 == player.track[line, colour] and unlocked(player, rules, behind)
    return mind.next_step[line, behind] if waits else 0.0


@compiled
def value_lines(player: Player, rules: Rules, mind: Mind) -> None:
    colours = 0
    for colour in range(COLOUR_COUNT):
        colours |= (1 if unlocked(player, rules, colour) else 0) << colour
    changed = False
    for line in range(LINE_COUNT):
        stamp = (colours * 32 + reach(player, line)) * 32 + (player.doublers if line == TRANSSIB else 0)
        for colour in range(COLOUR_COUNT):
            stamp = stamp * 32 + player.track[line, colour]
        if stamp != mind.line_stamps[line]:
            mind.line_stamps[line], changed = stamp, True
            _value_line(player, rules, mind, line)
    if changed:
        _split_steps(player, rules, mind)


@compiled
def _reach_worth(player: Player, rules: Rules, mind: Mind, line: int, reached: int) -> float:
    if has(mind.reaches_known[line], reached):
        return mind.reaches[line, reached]
    weights, spaces = mind.weights, min(reached, rules.length[line])
    income = track_points(player, rules, line, reached, player.revalued) * line_factor(player, rules, line)
    worth = income * mind.rounds * weights.locomotive_income + reached * mind.card_units[terms.PER_LOCOMOTIVE]
    far = max(0, spaces - rules.doubler_spaces) if line == TRANSSIB else 0
    worth += mind.hope * (weights.reach[line] * (spaces - far) + weights.far_reach * far)
    waiting = rules.line_specials[line] & ~player.rewarded
    while waiting:
        index = lowest(waiting)
        waiting &= waiting - 1
        special = rules.specials[index]
        steps = special.space - player.track[line, special.colour]
        worth += mind.prizes[index] * nearness(mind, mind.near[index], steps, special.reach - reached)
    mind.reaches[line, reached] = worth
    mind.reaches_known[line] |= 1 << reached
    return worth


@inlined
def _swap_worth(player: Player, rules: Rules, mind: Mind, line: int, slot: int, number: int) -> float:
    before = mind.slots[line, 0] + mind.slots[line, 1]
    after = before + number - mind.slots[line, slot]
    return _reach_worth(player, rules, mind, line, after) - _reach_worth(player, rules, mind, line, before)


@compiled
def chain_worth(player: Player, rules: Rules, mind: Mind, number: int, choice: int) -> float:
    """A locomotive in one slot, with each one that it displaces going where it adds most."""
    for line in range(LINE_COUNT):
        for slot in range(SLOTS):
            mind.slots[line, slot] = player.locomotives[line, slot]
    to_line, to_slot = divmod(choice, SLOTS)
    total = _swap_worth(player, rules, mind, to_line, to_slot, number)
    while True:
        mind.slots[to_line, to_slot], number = number, mind.slots[to_line, to_slot]
        best, fits = 0.0, False
        for line in range(LINE_COUNT if number else 0):
            for slot in range(rules.slots[line]):
                if mind.slots[line, slot] < number:
                    worth = _swap_worth(player, rules, mind, line, slot, number)
                    if worth > best or not fits:
                        best, fits, to_line, to_slot = worth, True, line, slot
        if not fits:
            return total
        total += best


@compiled
def locomotive_worth(player: Player, rules: Rules, mind: Mind, number: int) -> float:
    best = 0.0
    for line in range(LINE_COUNT):
        for slot in range(rules.slots[line]):
            if player.locomotives[line, slot] < number:
                best = max(best, chain_worth(player, rules, mind, number, line * SLOTS + slot))
    return best + mind.weights.locomotive * mind.hope


@inlined
def space_points(player: Player, rules: Rules, space: int) -> int:
    """What a Trans-Siberian space scores before its doubler."""
    points = 0
    for colour in range(COLOUR_COUNT):
        if player.track[TRANSSIB, colour] >= space:
            points = rules.track_points[player.revalued, colour]
    return points


@compiled
def doublers_worth(player: Player, rules: Rules, mind: Mind, count: int) -> float:
    weights, worth = mind.weights, 0.0
    for space in range(player.doublers + 1, min(player.doublers + count, rules.doubler_spaces) + 1):
        share = 1.0 if space <= reach(player, TRANSSIB) else weights.unreached[TRANSSIB] * mind.hope
        worth += space_points(player, rules, space) * share * mind.rounds + mind.card_units[terms.PER_DOUBLER]
        worth += mind.hope * (weights.doubler + weights.doubler_growth * mind.rounds)
    return worth
