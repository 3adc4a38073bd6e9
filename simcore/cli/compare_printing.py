"""A comparison on the console."""

from collections.abc import Iterator
from textwrap import fill
from typing import Any

import polars as pl

from simcore.cli.compare_tables import Tables, named
from simcore.cli.headings import bot_list
from simcore.cli.printing import print_table, say
from simcore.experiments.compare.arms import describe, differences
from simcore.experiments.compare.result import Comparison
from simcore.simulation.labels import as_shown
from simcore.stats.verdicts import SCORE_MARGIN, WIN_RATE_MARGIN, rounded_up
from simcore.text import counted

LISTED_CHANGES = 10
SHARES = ("win_rate", "comeback")
FIGURES = ("baseline", "variant", "difference", "interval")


def print_comparison(comparison: Comparison, tables: Tables, games: int, seed: int, where: str | None) -> None:
    setup = comparison.baseline.setup
    size = counted(games, "game")
    say(f"{setup.game.title}, {size} in each arm, {setup.players} players, {bot_list(setup)} bots, seed {seed}")
    for line in _opening(comparison, where):
        say(line)
    if tables["seats"]["verdict"].is_null().all():  # zeros would pass for a finding
        return
    _show_verdicts(comparison, tables)
    if "measures" in tables:
        _show("Your measures, per game", tables["measures"], ["metric"], digits=3)
    if "tension" in tables:
        _show_details({name: as_shown(named(comparison, table)) for name, table in tables.items()})


def _opening(comparison: Comparison, where: str | None) -> Iterator[str]:
    baseline, variant = comparison.baseline.setup, comparison.variant.setup
    for arm, found in (("Baseline", differences(baseline, variant)), ("Variant", differences(variant, baseline))):
        more = f"; and {len(found) - LISTED_CHANGES} more" if len(found) > LISTED_CHANGES else ""
        yield f"{arm}: {'; '.join(found[:LISTED_CHANGES]) or 'no change'}{more}"
    if where:
        yield f"Only the {counted(comparison.games, 'game')} where {where}"
    if comparison.applied is not None:
        yield f"The intervention applied in {comparison.applied:.1%} of games."
    if comparison.interventions.height > 1:
        words = [describe(wish, setup.vocabulary) for setup in (baseline, variant) for wish in setup.interventions]
        for (arm, _, share), told in zip(comparison.interventions.iter_rows(), words, strict=True):
            yield f"  {arm}, {told}: {share:.1%}"


def _show_verdicts(comparison: Comparison, tables: Tables) -> None:
    diluted = ", in all games, applied or not" if comparison.applied not in (None, 1) else ""
    _show(f"Win rate in percent{diluted}", tables["seats"].filter(metric="win_rate"), ["seat"])
    _show(f"Score in points{diluted}", tables["seats"].filter(metric="score"), ["seat"])
    if "on_seat" in tables:
        own = tables["on_seat"]
        _show(f"The seat that it applied to, in {counted(own['games'][0], 'game')}", own, ["metric"])
    legend = (
        f"Intervals are 95%, for all seats at once. Fair: wholly within {100 * WIN_RATE_MARGIN:g} point of win rate or "
        f"{SCORE_MARGIN:g} game points of no change. Matters: wholly beyond. In brackets: the --games needed."
    )
    saved = [
        f"{factor:,.1f} times for {name.replace('_', ' ')}" for name, factor in comparison.saving.items() if factor
    ]
    if saved:
        legend += f" Pairing multiplies the worth of a game {' and '.join(saved)}."
    say(f"\n{fill(legend, 80)}")


def _show_details(tables: Tables) -> None:
    _show(
        "Winning margin, wins from behind at half-time (%), and the winner's worst deficit",
        tables["tension"],
        ["metric"],
    )
    if tables["plans"].height:
        _show("Seats that end on each plan, in percent", tables["plans"], ["plan"], scale=100)
    for name, keys in (("items", ["kind", "item"]), ("choices", ["decision", "choice"])):
        changed = tables[name].filter(pl.col("difference") != 0)
        clearest = changed.sort((pl.col("difference") / pl.col("error")).abs(), descending=True, nulls_last=True).head(
            LISTED_CHANGES
        )
        if clearest.height:
            title = f"{name.capitalize()} per game, in {counted(changed['games'][0], 'game')}"
            _show(f"{title}: the clearest changes of {tables[name].height}", clearest, keys)
    say("\nIn each of these tables the 95% intervals hold for all rows at once, shown or not.")


def _show(title: str, frame: pl.DataFrame, keys: list[str], *, digits: int = 2, scale: int = 1) -> None:
    def cells(row: dict[str, Any]) -> Iterator[object]:
        factor = 100 if row.get("metric") in SHARES else scale
        yield from ("win rate %" if row[key] == "win_rate" else row[key] for key in keys)
        yield from (f"{factor * row[arm]:.{digits}f}" for arm in ("baseline", "variant"))
        yield f"{factor * row['difference']:+.{digits}f}"
        limits = (f"{factor * row[end]:+.{digits}f}" for end in ("low", "high"))
        yield "too few games" if row["low"] is None else " to ".join(limits)
        if "verdict" in row:
            needed = row["games_needed"] and f" ({rounded_up(row['games_needed']):,})"
            yield f"{row['verdict']}{needed or ''}"

    say(f"\n{title}")
    headers = [*keys, *FIGURES, *(["verdict"] if "verdict" in frame.columns else [])]
    print_table(headers, [list(cells(row)) for row in frame.iter_rows(named=True)], left=len(keys))
