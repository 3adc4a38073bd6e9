"""A comparison's tables as a reader sees them."""

from collections.abc import Mapping

import polars as pl

from simcore.experiments.compare.arms import LISTED_CHANGES
from simcore.results.result import Sections
from simcore.results.tables import Table
from simcore.stats.verdicts import SCORE_MARGIN, WIN_RATE_MARGIN, rounded_up
from simcore.text import counted

SHARES = ("win_rate", "comeback")
Shown = Mapping[str, pl.DataFrame]  # by the names of `--csv`, with players' names for ids


def _table(title: str, frame: pl.DataFrame, *keys: str, digits: int = 2, scale: int = 1) -> Table:
    figures = ("baseline", "variant", "difference", "low", "high")
    factor = pl.when(pl.col("metric").is_in(SHARES)).then(100).otherwise(scale) if "metric" in frame else scale
    shown = frame.select(*keys, pl.col(figures) * factor)
    if "metric" in keys:
        shown = shown.with_columns(pl.col("metric").replace("win_rate", "win rate %"))
    if "verdict" in frame:
        verdicts = frame.select("verdict", "games_needed").rows()
        words = [f"{verdict} ({rounded_up(games):,})" if games else verdict for verdict, games in verdicts]
        shown = shown.with_columns(verdict=pl.Series(words, dtype=pl.String))
    return Table(shown, title, (), ["difference"], digits)


def verdict_sections(tables: Shown, applied: float | None, saving: Mapping[str, float | None]) -> Sections:
    diluted = ", in all games, applied or not" if applied not in (None, 1) else ""
    yield _table(f"Win rate in percent{diluted}", tables["seats"].filter(metric="win_rate"), "seat")
    yield _table(f"Score in VP{diluted}", tables["seats"].filter(metric="score"), "seat")
    if (own := tables.get("on_seat")) is not None:
        yield _table(f"The seat that it applied to, in {counted(own['games'][0], 'game')}", own, "metric")
    saved = [f"{factor:,.1f} times for {name.replace('_', ' ')}" for name, factor in saving.items() if factor]
    yield (
        f"The intervals hold for all seats at once. Fair: wholly within {100 * WIN_RATE_MARGIN:g} percentage point or "
        f"{SCORE_MARGIN:g} VP of no change. Matters: wholly beyond. An undecided row gives the --games that it needs."
    ) + f" Pairing multiplies the worth of a game {' and '.join(saved)}." * bool(saved)
    if "measures" in tables:
        yield _table("Your measures, per game", tables["measures"], "metric", digits=3)
    if "tension" in tables:
        yield from _details(tables)


def _details(tables: Shown) -> Sections:
    title = "Winning margin, wins from behind at half-time (%), and the winner's worst deficit"
    yield _table(title, tables["tension"], "metric")
    yield _table("Seats that end on each plan, in percent", tables["plans"], "plan", scale=100)
    for name, keys in (("items", ["kind", "item"]), ("choices", ["decision", "choice"])):
        changed, clarity = tables[name].filter(pl.col("difference") != 0), pl.col("difference") / pl.col("error")
        if changed.height:
            title = f"{name.capitalize()} per game, in {counted(changed['games'][0], 'game')}"
            clearest = changed.sort(clarity.abs(), descending=True, nulls_last=True).head(LISTED_CHANGES)
            yield _table(f"{title}: the clearest changes of {tables[name].height}", clearest, *keys)
    yield "In each of these tables the intervals hold for all rows at once, shown or not."
