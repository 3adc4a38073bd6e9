"""What the lines and the industry of a board score in a round."""

from simcore.games.russian_railroads.rules.rulebook import Rules
from simcore.games.russian_railroads.rules.state import Player
from simcore.games.russian_railroads.rules.terms import COLOUR_COUNT, MAX_SPECIALS, TRANSSIB
from simcore.games.russian_railroads.rules.track import met_specials, reach
from simcore.kernel.bits import how_many
from simcore.kernel.compiler import compiled, inlined


@inlined
def track_points(player: Player, rules: Rules, line: int, reached: int, revalued: int) -> int:
    """A space has the colour of the nearest marker on or ahead of it, so each colour adds what it has over the last."""
    doubled, points = min(reached, player.doublers * (line == TRANSSIB)), 0
    for colour in range(COLOUR_COUNT):
        at = player.track[line, colour]
        points += (min(at, reached) + min(at, doubled)) * rules.track_rises[revalued, colour]
    return points


@compiled
def line_income(player: Player, rules: Rules, line: int) -> int:
    met = met_specials(player, rules, line)
    points = track_points(player, rules, line, reach(player, line), player.revalued)
    points <<= how_many(met & rules.doubling_specials)
    stars = met & rules.paying_specials[player.medal]
    for byte in range(MAX_SPECIALS // 8):
        points += rules.star_points[byte, stars >> (8 * byte) & 255]
    return points


@inlined
def industry_income(player: Player, rules: Rules) -> int:
    second = rules.industry_points[player.industry[1]] * (player.markers - 1)
    return rules.industry_points[player.industry[0]] + second
