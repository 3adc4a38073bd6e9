"""Where track may go, and whether a set of steps can be done in full."""

from simcore.games.russian_railroads.rules.bag import (
    ANY_COLOUR,
    BITS,
    BLACK_OR_GRAY,
    held,
    kinds_in,
    narrowest,
    one,
)
from simcore.games.russian_railroads.rules.rulebook import Rules, Special
from simcore.games.russian_railroads.rules.state import Player
from simcore.games.russian_railroads.rules.terms import BLACK, COLOUR_COUNT, GRAY, LINE_COUNT, TRANSSIB
from simcore.kernel.bits import lowest
from simcore.kernel.compiler import compiled, inlined


@inlined
def reach(player: Player, line: int) -> int:
    return player.locomotives[line, 0] + player.locomotives[line, 1]


@inlined
def unlocked(player: Player, rules: Rules, colour: int) -> bool:
    return player.track[TRANSSIB, BLACK] >= rules.unlock_space[colour]


@inlined
def line_and_colour(marker: int) -> tuple[int, int]:
    """Of line * COLOUR_COUNT + colour. It is quicker than `divmod`."""
    line = int(marker >= COLOUR_COUNT) + int(marker >= 2 * COLOUR_COUNT)
    return line, marker - line * COLOUR_COUNT


@inlined
def line_and_slot(choice: int) -> tuple[int, int]:
    return choice >> 1, choice & 1


@inlined
def line_room(player: Player, rules: Rules, line: int, colour: int) -> int:
    """How many steps a marker can take. It stays strictly behind the colour before it."""
    if colour == BLACK:
        return rules.length[line] - player.track[line, BLACK]
    room = max(0, player.track[line, colour - 1] - 1 - player.track[line, colour])
    return room * rules.may_lay[player.track[TRANSSIB, BLACK], line, colour]


@inlined
def markers_with_room(player: Player, rules: Rules) -> int:
    markers = 0
    for line in range(LINE_COUNT):
        ahead = rules.length[line] + 1
        for colour in range(COLOUR_COUNT):
            markers |= (player.track[line, colour] + 1 < ahead) << (line * COLOUR_COUNT + colour)
            ahead = player.track[line, colour]
    return markers & rules.open_markers[player.track[TRANSSIB, BLACK]]


@inlined
def paid_choices(rules: Rules, bag: int) -> int:
    """The set of choices of the `effect` decision that something in a bag pays for."""
    choices, kinds = 0, kinds_in(bag)
    while kinds:
        choices |= rules.paid_choices[lowest(kinds) // BITS]
        kinds &= kinds - 1
    return choices


@inlined
def colour_room(player: Player, rules: Rules, colour: int) -> int:
    room = 0
    for line in range(LINE_COUNT):
        room += line_room(player, rules, line, colour)
    return room


@inlined
def is_met(player: Player, special: Special) -> bool:
    built = player.track[special.line, special.colour] >= special.space
    return built & (reach(player, special.line) >= special.reach)


@inlined
def met_specials(player: Player, rules: Rules, line: int) -> int:
    built = 0
    for colour in range(COLOUR_COUNT):
        built |= rules.built_specials[line, colour, player.track[line, colour]]
    return built & rules.reached_specials[reach(player, line)]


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

    A step only makes room for later colours, or unlocks them from the first line, so it is enough to try the markers
    in order. `path` is the stack: six bits a step, for the marker and for the effect that paid.
    """
    path, depth, first, found = 0, 0, 0, False
    while True:
        markers = 0 if found else (markers_with_room(player, rules) & paid_choices(rules, steps)) >> first
        if markers:
            first += lowest(markers)
            line, colour = line_and_colour(first)
            effect = narrowest(steps, rules.payers[first])
            player.track[line, colour] += 1
            steps -= effect
            paid = (effect == one(BLACK_OR_GRAY)) + 2 * (effect == one(ANY_COLOUR))
            path, depth, found = (path << 6) | (first << 2) | paid, depth + 1, steps == 0
        elif depth:
            marker, paid = (path >> 2) & 15, path & 3
            line, colour = line_and_colour(marker)
            player.track[line, colour] -= 1
            steps += one(colour if paid == 0 else BLACK_OR_GRAY if paid == 1 else ANY_COLOUR)
            path, depth, first = path >> 6, depth - 1, marker + 1
        else:
            return found
