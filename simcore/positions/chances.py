"""Every seat's chance of winning, over the course of a game."""

from collections.abc import Collection
from math import sqrt

import numpy as np
import polars as pl

from simcore.positions.lineup import Lineup
from simcore.positions.playouts import Progress, Trial, playing_on
from simcore.positions.stepping import Node

POINTS, POINT_GAMES = 32, 250
COLUMNS = {**dict.fromkeys(("move", "turn", "round", "seat"), pl.Int64), "win_chance": pl.Float64}


def _points(game: Node, seat: int | None, marked: Collection[int]) -> list[Node]:
    """Turns that are evenly spread, and each marked move with the turn after it."""
    seen = [node for node in game.steps() if not node.over and node.seat not in node.guessed_seats]
    own = [node for node in seen if seat in (None, node.seat) and not node.is_secret]
    turns = list({node.turn: node for node in reversed(own)}.values())[::-1]
    marks = [node for node in seen if len(node.history) in marked]
    after = [later for mark in marks for later in [node for node in turns if node.turn > mark.turn][:1]]
    spread = np.linspace(0, len(turns) - 1, min(len(turns), POINTS)).round().astype(int)
    points = {len(node.history): node for node in [*(turns[at] for at in spread), *marks, *after]}
    return [points[move] for move in sorted(points)]


def win_chances(
    game: Node,
    lineup: Lineup,
    seat: int | None,
    marked: Collection[int],
    seed: int,
    jobs: int | None,
    progress: Progress,
) -> pl.DataFrame:
    points, players = _points(game, seat, marked), game.setup.players
    table = Lineup(lineup.table(seat), {})  # whoever moves, nobody gives up a seat to the advising bot
    with playing_on(table, seed, jobs, progress, "Win chances") as playouts:
        played = playouts.play([Trial(node, [None], POINT_GAMES) for node in points])
    chances = [results.table_wins[0].mean(axis=0) for results in played]
    if game.over and not game.guessed_seats:
        points.append(game)
        chances.append(np.isin(np.arange(players) + 1, game.winners) / len(game.winners))
    rows = [
        (len(node.history), node.turn, node.round, place, chance)
        for node, shares in zip(points, chances, strict=True)
        for place, chance in enumerate(shares.tolist(), 1)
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
