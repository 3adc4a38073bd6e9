"""Rank the things of one kind, by playing each on from the same positions."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from pathlib import Path
from typing import Any

import polars as pl

from simcore.arguments import checked_seed, whole_number
from simcore.defaults import DEFAULT_SEED, WORTH_GAMES, WORTH_MARGIN
from simcore.errors import InputError
from simcore.experiments.compare.play import looks
from simcore.experiments.worth.play import kept_blocks, spacing
from simcore.experiments.worth.question import ask
from simcore.experiments.worth.result import Worth, checked_by
from simcore.parallel import interruptible, open_workers
from simcore.plots.files import chart_output, rendered
from simcore.progress import progress_bar
from simcore.simulation.setup import Bot, make_setup
from simcore.storage.outputs import Output
from simcore.text import csv_text

BLOCK_GAMES = 250
MOST_GAMES = 1_000_000  # the play-outs are held in memory


def worth(
    game: str,
    kind: str,
    *,
    by: str | Sequence[str] | None = None,
    games: int = WORTH_GAMES,
    items: str | Iterable[str] | None = None,
    round: int | None = None,
    against: str | None = None,
    positions: str | None = None,
    granted: bool | None = None,
    margin: float = WORTH_MARGIN,
    precision: float | None = None,
    players: int | None = None,
    bots: Bot | Sequence[Bot] | None = None,
    fixed_seats: bool = False,
    rules: str | Path | None = None,
    overrides: Mapping[str, Any] | None = None,
    seed: int = DEFAULT_SEED,
    csv: str | Path | None = None,
    chart: str | Path | None = None,
    replace: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = True,
) -> Worth:
    """What each choice of a decision, or each item of a kind, is worth to the seat that gets it.

    Positions come from `games` ordinary games. A choice is forced there, and an item that is no choice is granted.
    `by` is `round`, `seat`, or a column of `rounds` as it stood when the round began. `margin` is a share of wins.
    With `precision`, in points, play stops once the intervals are that narrow, and `games` is the most to play.
    """
    setup = make_setup(game, players=players, bots=bots, fixed_seats=fixed_seats, rules=rules, overrides=overrides)
    groups = checked_by(setup, by)
    question = ask(setup, kind, groups, items=items, at=round, against=against, positions=positions, granted=granted)
    games, seed = whole_number("games", games, 1, MOST_GAMES), checked_seed(seed)
    if not isinstance(margin, Real) or not 0 <= float(margin) < 1:
        raise InputError(
            f"margin must be from 0 to below 1, not {margin!r}. It is a share: 0.03 is 3 percentage points."
        )
    if precision is not None and not (isinstance(precision, Real) and float(precision) > 0):
        raise InputError(f"precision must be a number of points above 0, not {precision!r}.")
    table_file = None if csv is None else Output.file("table of worth", csv, replace)
    chart_file = None if chart is None else chart_output("chart of worth", chart, replace)

    blocks, done, still_open = list[pl.DataFrame](), 0, question
    with (
        open_workers(setup.game, jobs, scheduler) as workers,
        progress_bar(progress, f"Worth of each {kind}") as report,
    ):
        step = interruptible(spacing, setup, question, seed)
        for end in [*(looks(games) if precision else ()), games]:
            wanted = [range(first, min(first + BLOCK_GAMES, end)) for first in range(done, end, BLOCK_GAMES)]
            for numbers, block in zip(wanted, kept_blocks(workers, setup, still_open, seed, step, wanted), strict=True):
                blocks.append(block)
                report(numbers.stop, games)
            done = end
            result = Worth(setup, question, seed, done, pl.concat(blocks), groups, float(margin), precision)
            # Width alone ends a round, never where the interval lies.
            if not (rounds := tuple(at for at in still_open.rounds if not result.is_precise(at))):
                break
            still_open = dataclasses.replace(question, rounds=rounds)
    result.files = [
        *(table_file.write_file(csv_text(result.table)) if table_file else ()),
        *(chart_file.write(rendered(result.plot(), chart_file.names)) if chart_file else ()),
    ]
    return result
