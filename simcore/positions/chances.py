"""Every seat's chance of winning, over the course of a game."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from math import sqrt

import numpy as np
import polars as pl

from simcore.positions.lineup import Lineup
from simcore.positions.playouts import Progress, Trial, playing_on
from simcore.positions.stepping import Node

POINTS, POINT_GAMES = 35, 200
COLUMNS = {**dict.fromkeys(("move", "turn", "round", "seat"), pl.Int64), "win_chance": pl.Float64}


def _spread(steps: Sequence[Node], seat: int | None) -> Iterator[Node]:
    """The start of a few turns of each round, among them its first."""
    known = (node for node in steps if not (node.over or node.is_secret or node.seat in node.guessed_seats))
    own = (node for node in known if seat in (None, node.seat))
    turns = [next(nodes) for _, nodes in groupby(own, lambda node: node.turn)]
    for _, group in groupby(turns, lambda node: node.round):
        nodes, count = list(group), max(1, POINTS // steps[0].setup.rounds)
        yield from (nodes[len(nodes) * part // count] for part in range(count))


def win_chances(
    game: Node,
    lineup: Lineup,
    seat: int | None,
    marked: Collection[int],
    seed: int,
    jobs: int | None,
    progress: Progress,
) -> pl.DataFrame:
    steps = list(game.steps())
    before = [*_spread(steps, seat), *(steps[move] for move in marked)]
    trials = {len(node.history): Trial(node, [None], POINT_GAMES) for node in before}
    # Seen by the same seat, so that the step in the line is the move's own.
    trials |= {move + 1: Trial(steps[move], [game.history[move].choice], POINT_GAMES) for move in marked}
    table = Lineup(lineup.table(seat), {})  # whoever moves, nobody gives up a seat to the advising bot
    with playing_on(table, seed, jobs, progress, "Win chances") as playouts:
        played = playouts.play(list(trials.values()))
    chances = {move: results.table_wins[0].mean(axis=0) for move, results in zip(trials, played, strict=True)}
    if game.over and not game.guessed_seats:
        chances[len(game.history)] = np.isin(np.arange(game.setup.players) + 1, game.winners) / len(game.winners)
    rows = [
        (move, steps[move].turn, steps[move].round, place, chance)
        for move in sorted(chances)
        for place, chance in enumerate(chances[move].tolist(), 1)
    ]
    return pl.DataFrame(rows, COLUMNS, orient="row")


def method(lineup: Lineup, seat: int | None) -> str:
    """The chart's footer."""
    setup, viewer = lineup.table(seat), f"seat {seat}" if seat else "the mover"
    bots = ", ".join(dict.fromkeys(bot.name for bot in setup.bots))
    changed = f" Changed rules: {'; '.join(setup.rule_changes)}." if setup.rule_changes else ""
    return (
        f"{setup.game.title}, {setup.players} players. Each point is from {POINT_GAMES} games (at most "
        f"±{100 / sqrt(POINT_GAMES):.0f} percentage points), played by {bots} from what {viewer} could see.{changed}"
    )
