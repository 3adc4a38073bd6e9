"""Where track may go, and whether a set of steps can be done in full."""

from simcore.games.russian_railroads.rules.bag import ANY_COLOUR, BLACK_OR_GRAY, held, one, step_payer
from simcore.games.russian_railroads.rules.rulebook import Rules, Special
from simcore.games.russian_railroads.rules.state import Player
from simcore.games.russian_railroads.rules.terms import BLACK, COLOUR_COUNT, GRAY, LINE_COUNT, TRANSSIB
from simcore.kernel.compiler import compiled, inlined


@inlined
def reach(player: Player, line: int) -> int:
    return player.locomotives[line, 0] + player.locomotives[line, 1]


@inlined
def unlocked(player: Player, rules: Rules, colour: int) -> bool:
    return player.track[TRANSSIB, BLACK] >= rules.unlock_space[colour]


@inlined
def line_room(player: Player, rules: Rules, line: int, colour: int) -> int:
    """How many steps a marker can take. It stays strictly behind the colour before it."""
    if colour == BLACK:
        return rules.length[line] - player.track[line, BLACK]
    if colour >= rules.colours[line] or not unlocked(player, rules, colour):
        return 0
    return max(0, player.track[line, colour - 1] - 1 - player.track[line, colour])


@inlined
def colour_room(player: Player, rules: Rules, colour: int) -> int:
    room = 0
    for line in range(LINE_COUNT):
        room += line_room(player, rules, line, colour)
    return room


@inlined
def is_met(player: Player, special: Special) -> bool:
    return player.track[special.line, special.colour] >= special.space and reach(player, special.line) >= special.reach


@compiled
def steps_possible(player: Player, rules: Rules, steps: int) -> bool:
    """Whether some order does all the steps in a bag; they may make room for each other."""
    spare, spare_dark, short, helped = 0, 0, False, False
    for colour in range(COLOUR_COUNT):
        left = colour_room(player, rules, colour) - held(steps, colour)
        if left < 0:
            if colour == BLACK or not (helped or held(steps, ANY_COLOUR) or held(steps, BLACK_OR_GRAY)):
                return False
            short = True
        helped = helped or held(steps, colour) > 0
        spare += left
        spare_dark += left if colour <= GRAY else 0
    dark = held(steps, BLACK_OR_GRAY)
    if not short and spare_dark >= dark and spare >= dark + held(steps, ANY_COLOUR):
        return True
    return _some_order_works(player, rules, steps)


@compiled
def _some_order_works(player: Player, rules: Rules, steps: int) -> bool:
    """Try steps on the player's own board, and take them back.

    A colour only makes room for later ones, so it is enough to try the markers in order of colour, then line.
    `path` is the stack: six bits a step, for the marker and for the effect that paid.
    """
    path, depth, marker, found = 0, 0, 0, steps == 0
    while depth > 0 or not (found or marker == LINE_COUNT * COLOUR_COUNT):
        if found or marker == LINE_COUNT * COLOUR_COUNT:
            marker, paid = (path >> 2) & 15, path & 3
            colour, line = divmod(marker, LINE_COUNT)
            player.track[line, colour] -= 1
            steps += one(colour if paid == 0 else BLACK_OR_GRAY if paid == 1 else ANY_COLOUR)
            path, depth, marker = path >> 6, depth - 1, marker + 1
            continue
        colour, line = divmod(marker, LINE_COUNT)
        effect = step_payer(steps, colour)
        if effect and line_room(player, rules, line, colour) > 0:
            player.track[line, colour] += 1
            steps -= effect
            paid = 0 if effect == one(colour) else 1 if effect == one(BLACK_OR_GRAY) else 2
            path, depth, found = (path << 6) | (marker << 2) | paid, depth + 1, steps == 0
        else:
            marker += 1
    return found
