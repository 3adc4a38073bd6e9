"""Is every seat as good as any other?"""

from collections.abc import Mapping
from typing import Any

import polars as pl

from simcore.analysis.estimates import with_verdicts
from simcore.errors import InputError
from simcore.people import People, allowing_for_skill
from simcore.results.footer import played
from simcore.results.result import Chart, Estimates, Result, stack
from simcore.results.summaries import contrast
from simcore.results.wording import percent
from simcore.runs.games import Games
from simcore.stats.verdicts import WIN_RATE_MARGIN

Runs = Games | Mapping[Any, Games]


def by_name(runs: Runs) -> dict[Any, Games]:
    """One alone is named for who played. People's games are parted by their number of players."""
    found = dict(runs) if isinstance(runs, Mapping) else {None: runs}
    if not found or not all(isinstance(run, Games) for run in found.values()):
        raise InputError("Give a run, or a dict of runs by name. A comparison has two: .baseline and .variant.")
    named: dict[Any, Games] = {}
    for key, run in found.items():
        first = run.played[0]
        name = first.people or ", ".join(dict.fromkeys(bot.name for bot in first.setup.bots)) if key is None else key
        if isinstance(run, People) and len(run.player_counts) > 1:
            named |= {f"{name}, {count} players": part for count, part in run.by_players().items()}
        else:
            named[name] = run
    return named


def _rates(run: Games, margin: float) -> pl.DataFrame:
    rates = run.win_rates("seat").rename({"mean_score": "score"}).with_columns(fair=1 / run.players)
    return with_verdicts(rates, "win_rate", margin, 1 / run.players, run.players)


def seat_rates(runs: Runs, column: str = "bots", *, margin: float = WIN_RATE_MARGIN) -> Result:
    """By seat: `games`, `win_rate`, `low`, `high`, the mean `score`, the `fair` share, `verdict` and `games_needed`.

    The keys of a dict of runs go in a first `column`. A run's verdicts hold for all its seats at once.
    """
    tables = {name: _rates(run, margin) for name, run in by_name(runs).items()}
    series = column if isinstance(runs, Mapping) or len(tables) > 1 else None
    table = stack(tables, series) if series else next(iter(tables.values()))
    fair = table["fair"][0] if table["fair"].n_unique() == 1 else None
    axes = {"x": "win_rate", "y": "seat", "xlabel": "Win rate (%), with 95% interval"}
    chart = Chart("intervals", table, series=series, percent=True, fair=fair, **axes)
    summary = contrast(table, "win_rate", ["seat"], "win rate", percent, [series] if series else [])
    return Estimates(table, summary, chart, allowing_for_skill(played(runs)))
