"""Every seat's chance of winning, over the course of a game."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from math import sqrt

import polars as pl

from simcore.games.views import listed
from simcore.positions.lineup import Lineup
from simcore.positions.playouts import Progress, Trial, playing_on
from simcore.positions.stepping import Node

POINTS, OWN_POINTS, POINT_GAMES = 35, 14, 200  # moves of one seat that sees all lines, or of each that sees its own
COLUMNS = {**dict.fromkeys(("move", "turn", "round", "seat"), pl.Int64), "win_chance": pl.Float64}
MARKS = (
    " A mark stands at the chance with the better move. A drop with no mark comes from luck, from rivals' moves, "
    "or from a loss that the review does not list."
)


def _spread(steps: Sequence[Node], seat: int, points: int) -> Iterator[Node]:
    """The start of a few of the seat's turns in each round, among them its first."""
    own = (node for node in steps if node.seat == seat and not node.is_secret and seat not in node.guessed_seats)
    turns = [next(nodes) for _, nodes in groupby(own, lambda node: node.turn)]
    for _, group in groupby(turns, lambda node: node.round):
        nodes, count = list(group), max(1, points // steps[0].setup.rounds)
        yield from (nodes[len(nodes) * part // count] for part in range(count))


def win_chances(
    game: Node,
    lineup: Lineup,
    seat: int | None,
    better: Mapping[int, str],
    seed: int,
    jobs: int | None,
    progress: Progress,
) -> pl.DataFrame:
    """A line keeps to what one seat could see. It would zigzag between those who know a hand and those who do not.

    At a mistake it drops from the `better` choice to the one made, since the bot might make that mistake itself.
    """
    steps, seats = list(game.steps()), range(1, game.setup.players + 1)
    trials = {}
    for viewer in [seat] if seat else seats:
        own = [move for move in better if game.history[move].seat == viewer]
        for node in _spread(steps, viewer, POINTS if seat else OWN_POINTS):
            trials[len(node.history), viewer] = Trial(node, [None], POINT_GAMES)
        trials |= {(move + 1, viewer): Trial(steps[move], [game.history[move].choice], POINT_GAMES) for move in own}
        trials |= {(move, viewer): Trial(steps[move], [better[move]], POINT_GAMES) for move in own}
    table = Lineup(lineup.table(seat), {})  # whoever moves, no rival gives up its seat to the advising bot
    with playing_on(table, seed, jobs, progress, "Win chances") as playouts:
        played = playouts.play(list(trials.values()))
    chances = {
        (move, shown): results.table_wins[0, :, shown - 1].mean()
        for (move, viewer), results in zip(trials, played, strict=True)
        for shown in (seats if seat else [viewer])
    }
    if game.over and not game.guessed_seats:
        chances |= {(len(game.history), shown): (shown in game.winners) / len(game.winners) for shown in seats}
    rows = [(move, steps[move].turn, steps[move].round, shown, chances[move, shown]) for move, shown in sorted(chances)]
    return pl.DataFrame(rows, COLUMNS, orient="row")


def method(lineup: Lineup, seat: int | None, marked: bool = True) -> str:
    """The chart's footer."""
    setup, viewer = lineup.table(seat), f"seat {seat}" if seat else "each line's own seat"
    bots = listed(dict.fromkeys(bot.name for bot in setup.bots))
    changed = f" Changed rules: {'; '.join(setup.rule_changes)}." if setup.rule_changes else ""
    return (
        f"{setup.game.title}, {setup.players} players. Each point is from {POINT_GAMES} games (at most "
        f"±{100 / sqrt(POINT_GAMES):.0f} percentage points), played by {bots} from what {viewer} could see."
        f"{MARKS * marked}{changed}"
    )
