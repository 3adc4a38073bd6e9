"""Is every seat as good as any other?"""

from collections.abc import Mapping
from typing import Any

import polars as pl

from simcore.analysis.estimates import with_verdicts
from simcore.errors import InputError
from simcore.results.footer import played
from simcore.results.result import Chart, Estimates, Result, stack
from simcore.results.summaries import contrast
from simcore.results.wording import percent
from simcore.runs.run import Run
from simcore.stats.verdicts import WIN_RATE_MARGIN

Runs = Run | Mapping[Any, Run]


def each_run(runs: Runs) -> list[Run]:
    found = list(runs.values()) if isinstance(runs, Mapping) else [runs]
    if not found or not all(isinstance(run, Run) for run in found):
        raise InputError("Give a run, or a dict of runs by name. A comparison has two: .baseline and .variant.")
    return found


def _rates(run: Run, margin: float) -> pl.DataFrame:
    rates = run.win_rates("seat").rename({"mean_score": "score"}).with_columns(fair=1 / run.players)
    return with_verdicts(rates, "win_rate", margin, 1 / run.players, run.players)


def seat_rates(runs: Runs, column: str = "bots", *, margin: float = WIN_RATE_MARGIN) -> Result:
    """By seat: `games`, `win_rate`, `low`, `high`, the mean `score`, the `fair` share, `verdict` and `games_needed`.

    The keys of a dict of runs go in a first `column`. A run's verdicts hold for all its seats at once.
    """
    tables = [_rates(run, margin) for run in each_run(runs)]
    table = stack(dict(zip(runs, tables, strict=True)), column) if isinstance(runs, Mapping) else tables[0]
    options = {
        "x": "win_rate",
        "y": "seat",
        "series": column if isinstance(runs, Mapping) else None,
        "percent": True,
        "fair": table["fair"][0] if table["fair"].n_unique() == 1 else None,
        "xlabel": "Win rate (%), with 95% interval",
    }
    summary = contrast(table, "win_rate", ["seat"], "win rate", percent, [column] if isinstance(runs, Mapping) else [])
    return Estimates(table, summary, Chart("intervals", table, options), played(runs))
