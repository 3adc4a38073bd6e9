"""What the lines and the industry of a board score in a round."""

from simcore.games.russian_railroads.rules.rulebook import Rules
from simcore.games.russian_railroads.rules.state import Player
from simcore.games.russian_railroads.rules.terms import TRANSSIB
from simcore.games.russian_railroads.rules.track import is_met, reach
from simcore.kernel.bits import lowest
from simcore.kernel.compiler import compiled, inlined


@inlined
def track_points(player: Player, rules: Rules, line: int, reached: int, revalued: int) -> int:
    """A space has the colour of the nearest marker on or ahead of it, so each colour adds what it has over the last."""
    doublers = player.doublers if line == TRANSSIB else 0
    points, before = 0, 0
    for colour in range(rules.colours[line]):
        spaces = min(player.track[line, colour], reached)
        points += (spaces + min(spaces, doublers)) * (rules.track_points[revalued, colour] - before)
        before = rules.track_points[revalued, colour]
    return points


@compiled
def line_income(player: Player, rules: Rules, line: int) -> int:
    points, stars = track_points(player, rules, line, reach(player, line), player.revalued), 0
    specials = rules.line_specials[line] & rules.round_specials
    while specials:
        special = rules.specials[lowest(specials)]
        if is_met(player, special):
            points *= 1 + special.doubles_line
            stars += special.round_points if player.medal >= special.needs_medal else 0
        specials &= specials - 1
    return points + stars


@inlined
def industry_income(player: Player, rules: Rules) -> int:
    second = rules.industry_points[player.industry[1]] if player.markers == 2 else 0
    return rules.industry_points[player.industry[0]] + second
