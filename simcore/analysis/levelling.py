"""The starting points that would level the seats."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from simcore.analysis.seats import Runs, by_name
from simcore.errors import InputError
from simcore.kernel.records import Floats, Ints
from simcore.results.result import Chart, Estimates, Result
from simcore.results.wording import listed

MOST_GAMES = 200_000  # of each run; more would not move a whole point


def _unfairness(scores: Floats) -> float:
    first = scores == scores.max(axis=0)
    return float(np.square((first / first.sum(axis=0)).mean(axis=1) - 1 / len(scores)).sum())


def levelling_points(tables: Sequence[Floats]) -> Ints:
    """The whole points, by seat, that bring these tables of scores (seat by game) nearest to equal win rates."""
    averages = np.mean([scores.mean(axis=1) for scores in tables], axis=0)
    points = np.rint(averages.max() - averages).astype(np.int64)
    steps = np.eye(len(points), dtype=np.int64)
    while True:
        tries = [points, *(points + size * step for size in (1, -1, 4, -4) for step in steps)]
        misses = [sum(_unfairness(scores + tried[:, None]) for scores in tables) for tried in tries]
        if not (best := int(np.argmin(misses))):
            return points - points.min()
        points = tries[best]


def handicap(runs: Runs) -> Result:
    """By seat: the `points` to add to its final score so that all win equally often, and the `bid` that does the same.

    Several runs get one handicap, in which each has an equal say. It is fitted to finished games, whose players did
    not know of it, so confirm it by new games with the column `seat_handicap`, which includes any that they had.
    """
    found = list(by_name(runs).values())
    if len({run.players for run in found}) > 1:
        raise InputError("One handicap cannot serve different numbers of players. Give runs with the same number.")
    used = [run.played[0]._replace(games=min(run.game_count, MOST_GAMES)) for run in found]
    scores = (
        run.seats.head(part.games * run.players).sort("seat", "game").select(pl.col("score").cast(pl.Float64)).collect()
        for run, part in zip(found, used, strict=True)
    )
    points = levelling_points([table.to_numpy().reshape(found[0].players, -1) for table in scores])
    had = [*getattr(used[0].setup.rules, "seat_handicap", ()), *[0] * len(points)][: len(points)]
    columns = {"points": points, "bid": points.max() - points, "seat_handicap": points + had - min(points + had)}
    table = pl.DataFrame({"seat": np.arange(len(points)) + 1, **columns})
    chart = Chart("intervals", table, x="points", y="seat", xlabel="Handicap (VP)")
    summary = f"Adding {listed(points)} VP, by seat, would have levelled these games best"
    return Estimates(table, summary, chart, used)
