"""A comparison on the console, and as CSV files."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from textwrap import fill
from typing import Any

import polars as pl

from simcore.cli.printing import print_table, say
from simcore.experiments.compare_arms import differences
from simcore.experiments.compare_result import Comparison
from simcore.stats.verdicts import SCORE_MARGIN, WIN_RATE_MARGIN, judge, rounded_up
from simcore.text import write_csv

LISTED_CHANGES = 10
SHARES = ("win_rate", "comeback")
FIGURES = ("baseline", "variant", "difference", "interval")


def show_comparison(
    comparison: Comparison,
    *,
    games: int,
    seed: int,
    where: str | None,
    measures: Sequence[tuple[str, str]],
    details: bool,
    csv: Path | None,
) -> None:
    tables = {"seats": comparison.verdicts()}
    if comparison.applied_is_prior and comparison.applied:
        tables["on_seat"] = judge(comparison.on_seat, family=1)
        tables["when_applied"] = judge(comparison.when_applied, family=comparison.baseline.players)
    for name, table in tables.items():  # as a number for --games, of which only a share counts
        played = pl.col("games_needed") * games / pl.col("games")
        tables[name] = table.with_columns(played.ceil().cast(pl.Int64, strict=False))
    if measures:
        tables["measures"] = pl.concat(comparison.measure(sql, table=table) for table, sql in measures)
    if details:
        tables |= {"tension": comparison.tension, "plans": comparison.plans()}
        tables |= {"items": comparison.items(), "choices": comparison.choices()}
    if csv:
        csv.mkdir(parents=True, exist_ok=True)
        for name, table in tables.items():
            write_csv(table, csv / f"{name}.csv")

    run = comparison.baseline
    bots = ", ".join(dict.fromkeys(bot.name for bot in run.setup.bots))
    say(f"{run.description.title}, {_games(games)} in each arm, {run.players} players, {bots} bots, seed {seed}")
    for line in _opening(comparison, where):
        say(line)
    if comparison.applied != 0 or not comparison.applied_is_prior:  # zeros would pass for a finding
        _show_verdicts(comparison, tables)
        if measures:
            _show("Your measures, per game", tables["measures"], ["metric"], digits=3)
        if details:
            _show_details(tables)
    for note in filter(None, [*comparison.notes, comparison.caveat]):
        say(f"\nNote: {note}")
    say(f"\nThe runs are in {comparison.baseline.path}\n            and {comparison.variant.path}")
    if csv:
        say(f"The tables are in {csv}")


def _games(count: int) -> str:
    return f"{count:,} game{'s' * (count != 1)}"


def _opening(comparison: Comparison, where: str | None) -> Iterator[str]:
    baseline, variant = comparison.baseline.setup, comparison.variant.setup
    for arm, found in (("Baseline", differences(baseline, variant)), ("Variant", differences(variant, baseline))):
        more = f"; and {len(found) - LISTED_CHANGES} more" if len(found) > LISTED_CHANGES else ""
        yield f"{arm}: {'; '.join(found[:LISTED_CHANGES]) or 'no change'}{more}"
    if where:
        yield f"Only the {_games(comparison.games)} where {where}"
    if comparison.applied is not None:
        yield f"The intervention applied in {comparison.applied:.1%} of games."
    if comparison.interventions.height > 1:
        yield from (f"  {arm}, {words}: {share:.1%}" for arm, words, share in comparison.interventions.iter_rows())


def _show_verdicts(comparison: Comparison, tables: dict[str, pl.DataFrame]) -> None:
    diluted = ", in all games, applied or not" if comparison.applied not in (None, 1) else ""
    _show(f"Win rate in percent{diluted}", tables["seats"].filter(metric="win_rate"), ["seat"])
    _show(f"Score in points{diluted}", tables["seats"].filter(metric="score"), ["seat"])
    if "on_seat" in tables:
        own = tables["on_seat"]
        _show(f"The seat that it applied to, in {_games(own['games'][0])}", own, ["metric"])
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


def _show_details(tables: dict[str, pl.DataFrame]) -> None:
    _show(
        "Winning margin, wins from behind at half-time (%), and the winner's worst deficit",
        tables["tension"],
        ["metric"],
    )
    if tables["plans"].height:
        _show("Seats that end on each plan, in percent", tables["plans"], ["plan"], scale=100)
    for name, keys in (("items", ["kind", "item"]), ("choices", ["decision", "choice"])):
        changed = tables[name].filter(pl.col("difference") != 0)
        clearest = changed.sort((pl.col("difference") / pl.col("error")).abs(), descending=True).head(LISTED_CHANGES)
        if clearest.height:
            title = f"{name.capitalize()} per game, in {_games(changed['games'][0])}"
            _show(f"{title}: the clearest changes of {tables[name].height}", clearest, keys)


def _show(title: str, frame: pl.DataFrame, keys: list[str], *, digits: int = 2, scale: int = 1) -> None:
    def cells(row: dict[str, Any]) -> Iterator[object]:
        factor = 100 if row.get("metric") in SHARES else scale
        yield from ("win rate %" if row[key] == "win_rate" else row[key] for key in keys)
        yield from (f"{factor * row[arm]:.{digits}f}" for arm in ("baseline", "variant"))
        yield f"{factor * row['difference']:+.{digits}f}"
        yield "" if row["low"] is None else f"{factor * row['low']:+.{digits}f} to {factor * row['high']:+.{digits}f}"
        if "verdict" in row:
            needed = row["games_needed"] and f" ({rounded_up(row['games_needed']):,})"
            yield f"{row['verdict']}{needed or ''}"

    say(f"\n{title}")
    headers = [*keys, *FIGURES, *(["verdict"] if "verdict" in frame.columns else [])]
    print_table(headers, [list(cells(row)) for row in frame.iter_rows(named=True)], left=len(keys))
