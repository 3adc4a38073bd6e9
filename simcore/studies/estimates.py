"""Estimates in the one shape that charts and wording take: keys, games, value, low, high."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import polars as pl

from simcore.plots.estimates import Axis
from simcore.runs.blocks import Block, blocks_of
from simcore.runs.run import Run
from simcore.stats.paired import Frame, means, paired_differences
from simcore.stats.rates import wilson
from simcore.stats.verdicts import FEWEST_GAMES, judge, simultaneous, verdict_text
from simcore.studies.lab import Lab
from simcore.studies.wording import Row, listed

GAIN = {
    "score": Axis("Gain (game points)", fair=0, fair_label="no gain"),
    "win_rate": Axis("Gain (points of win rate)", 100, fair=0, fair_label="no gain"),
}
TOO_FEW = "Too few games gave a case to answer this. Play more with --games."


def blocks(run: Run, rows: Callable[[Block], Frame]) -> Iterable[Frame]:
    return map(rows, blocks_of(run))


def outcomes(run: Run, games: int) -> pl.DataFrame:
    """The first games of a run, as the untouched arm of an experiment."""
    return run.seats.filter(pl.col("game") < games).select("game", "seat", "score", win_rate="win").collect()


def average(rows: Frame | Iterable[Frame], values: str | Sequence[str], by: str | Sequence[str] = ()) -> pl.DataFrame:
    return means(rows, values, by=by).rename({"mean": "value"}).drop("error")


def share(rows: Frame | Iterable[Frame], values: str | Sequence[str], by: str | Sequence[str] = ()) -> pl.DataFrame:
    """An average of yes and no. What never happened in n games may still happen in 3 of n."""
    value, unseen = pl.col("value"), pl.col("value").is_in([0.0, 1.0])
    return average(rows, values, by).with_columns(
        low=pl.when(unseen).then(value - 3 / pl.col("games")).otherwise("low").clip(0, 1),
        high=pl.when(unseen).then(value + 3 / pl.col("games")).otherwise("high").clip(0, 1),
    )


def effect(lab: Lab, baseline: pl.DataFrame, variant: pl.DataFrame, by: str | Sequence[str] = ()) -> pl.DataFrame:
    """Variant minus baseline, in score and win rate, for the seats that are in both. `by` is read from the variant."""
    keys = ["game", "seat", *(["turn"] if "turn" in baseline.columns and "turn" in variant.columns else [])]
    labels = [column for column in ([by] if isinstance(by, str) else by) if column not in keys]
    labelled = variant.select(*keys, *labels).join(baseline.select(*keys, *GAIN), on=keys)
    keys += labels  # one baseline may serve several variants
    found = paired_differences(labelled, variant, list(GAIN), by=by, on=keys)
    lab.savings += found.filter(pl.col("games") >= FEWEST_GAMES, metric="score")["saving"].drop_nulls().to_list()
    return found.rename({"difference": "value"}).drop("error")


def together(frame: pl.DataFrame) -> pl.DataFrame:
    """Intervals that hold for a whole chart at once."""
    return simultaneous(frame, "value")


def shares_together(frame: pl.DataFrame) -> pl.DataFrame:
    return together(frame).with_columns(pl.col("low", "high").clip(0, 1))


def judged(frame: pl.DataFrame, centre: float | pl.Expr = 0.0) -> pl.DataFrame:
    """`together`, with a verdict for each row by the margin of its `metric`."""
    return judge(frame, "value", centre=centre)


def verdict(row: Row, fair: str = "too small to matter") -> str:
    """What follows "which is"."""
    words = {"fair": fair, "matters": "enough to matter"}
    return words.get(row["verdict"]) or verdict_text(row["verdict"], row["games_needed"])


def _matching(where: Mapping[str, Any]) -> pl.Expr:
    return pl.all_horizontal(pl.lit(True), *(pl.col(key).eq_missing(value) for key, value in where.items()))


def ranked(frame: pl.DataFrame, **where: Any) -> list[dict[str, Any]]:
    """The rows that have an interval, highest first."""
    rows = frame.filter(_matching(where)).drop_nulls(["value", "low"])
    return rows.sort("value", descending=True, maintain_order=True).to_dicts()


def row_of(frame: pl.DataFrame, **where: Any) -> dict[str, Any]:
    """The one such row, or a blank one."""
    rows = frame.filter(_matching(where)).to_dicts()
    return (
        rows[0]
        if rows
        else {**dict.fromkeys(frame.columns), **where, "games": 0, "verdict": "undecided", "games_needed": None}
    )


def best_first(frame: pl.DataFrame, by: str, **where: Any) -> pl.DataFrame:
    """Order the groups of `by` by the mean of their rows that match `where`."""
    strength = pl.when(_matching(where)).then("value").mean().over(by)
    return frame.sort(strength, by, descending=[True, False], nulls_last=True, maintain_order=True)


def clear_of(first: Row, second: Row) -> bool:
    """Whether the first interval lies wholly above the second."""
    enough = min(first["games"], second["games"]) >= FEWEST_GAMES
    return enough and first["low"] is not None and second["high"] is not None and first["low"] > second["high"]


def level_with_best(order: Sequence[Row]) -> list[Row]:
    """Of ranked rows: the others that the intervals do not tell from the first."""
    return [row for row in order[1:] if not clear_of(order[0], row)]


def close_calls(order: Sequence[Row], key: str, name: str = "{}", *, both_ends: bool = False) -> list[str]:
    """Of ranked rows: a sentence for each end that the intervals do not tell from other rows."""
    if len(order) < 2:
        return []
    ends = [("best", order[0], level_with_best(order))]
    if both_ends:
        ends.append(("worst", order[-1], [row for row in order[:-1] if not clear_of(row, order[-1])]))
    return [
        f"As the {end}, {name.format(first[key])} is not clear of "
        f"{listed((name.format(row[key]) for row in rivals), 'or')}."
        for end, first, rivals in ends
        if rivals
    ]


def finishing_order() -> pl.Expr:
    """A key that sorts a game's seats by rank. Of level seats, the earlier comes first in every other game.

    Seats play differently, so always taking the earlier one would credit its style to the winners.
    """
    return pl.col("rank") * 100 + pl.col("seat") * (1 - 2 * (pl.col("game") % 2))


def proportions(counts: pl.DataFrame, games: int) -> pl.DataFrame:
    """Each row's `cases`, of which a game has at most one, as a share of all games."""
    value = pl.col("cases") / games
    low, high = wilson(value, pl.lit(games))
    return counts.with_columns(games=games, value=value, low=low, high=high)


def mark_rare(frame: pl.DataFrame, precision: float | None = None) -> pl.DataFrame:
    """Add the `mark` of a heat map to cells of few games, and to those not known within `precision`."""
    reach = (pl.col("high") - pl.col("low")) / 2
    rare = (pl.col("games") < FEWEST_GAMES) | (reach > (precision or float("inf")))
    return frame.with_columns(mark=pl.when(rare).then(pl.lit("too rare")))
