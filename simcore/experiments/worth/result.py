"""From the play-outs of `worth` to a ranking."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import polars as pl

from simcore.errors import unknown
from simcore.experiments.compare.cases import Where, expression
from simcore.experiments.worth.play import KEYS, PER_ITEM
from simcore.experiments.worth.question import Question
from simcore.results.footer import Played
from simcore.results.result import Chart, Result, Sections
from simcore.results.summaries import contrast
from simcore.results.tables import Table
from simcore.results.wording import vp
from simcore.simulation.labels import as_shown, with_names
from simcore.simulation.setup import Setup, one_or_more
from simcore.simulation.tables import rounds_table
from simcore.stats.few_games import clip_shares, small_sample_intervals
from simcore.stats.frames import as_input_error
from simcore.stats.paired import means
from simcore.stats.verdicts import FEWEST_GAMES
from simcore.text import counted

METRICS = ("points", "win_rate")
ESTIMATES = [f"{metric}{end}" for metric in METRICS for end in ("", "_low", "_high")]
USUAL_SHARE = 0.5  # an item on offer less than half as often as the median one rests on other positions
NOT_RANKED = "not ranked"
DRAWN_ITEMS = 60


def checked_by(setup: Setup, by: str | Sequence[str] | None) -> list[str]:
    """Only what was true before the choice, since a group that depends on it would bias the result."""
    valid = [*(name for name in rounds_table(setup, []).columns if name != "game"), "lead", "bot"]
    columns = [] if by is None else one_or_more(by)
    for column in columns:
        if not isinstance(column, str) or column not in valid:
            raise unknown("column for by", column, valid)
    return list(dict.fromkeys(columns))


def _within(value: pl.Expr, by: Sequence[str]) -> pl.Expr:
    return value.over(by) if by else value


def _intervals(cases: pl.DataFrame, keys: list[str], reference: str | None) -> pl.DataFrame:
    found = means(cases, METRICS, by=keys).rename({"mean": "difference"})
    of_wins = (pl.col("metric") == "win_rate") & pl.col("item").ne_missing(reference)
    found = clip_shares(small_sample_intervals(found, of_wins), of_wins)
    points, wins = (
        found.filter(metric=metric).select(
            *keys, "games", **{metric: "difference", f"{metric}_low": "low", f"{metric}_high": "high"}
        )
        for metric in METRICS
    )
    return points.join(wins.drop("games"), on=keys, nulls_equal=True)


def _verdict(by: Sequence[str], margin: float) -> pl.Expr:
    median = _within(pl.col("win_rate").filter("ranked").median(), by)
    low, high = pl.col("win_rate_low") - median, pl.col("win_rate_high") - median
    return (
        pl.when(~pl.col("ranked"))
        .then(pl.lit(NOT_RANKED))
        .when(low > margin)
        .then(pl.lit("too strong"))
        .when(high < -margin)
        .then(pl.lit("too weak"))
        .when(low >= -margin, high <= margin)
        .then(pl.lit("fair"))
        .otherwise(pl.lit("undecided"))
    )


@dataclass(eq=False, repr=False)
class Worth(Result):
    """What `simcore.worth` returns. See docs/worth.md."""

    setup: Setup
    question: Question
    seed: int
    games: int
    positions: pl.DataFrame  # as `play_block` gives them
    by: list[str]
    margin: float
    precision: float | None

    def __post_init__(self) -> None:
        self.against, self.granted = self.question.in_words(self.setup), self.question.granted
        self.played, self.estimates = [Played(self.setup, self.games, self.seed)], self._estimates(self.by)
        self.table = self.estimates.select("item", "label", *self.by, "cases", *ESTIMATES, "verdict")

    def _estimates(self, by: list[str]) -> pl.DataFrame:
        keys, kind, names = ["item", *by], self.question.kind, self.setup.vocabulary
        positions = self.positions.select("game", *by, "outcomes", positions=_within(pl.len(), by))
        cases = positions.explode("outcomes").unnest("outcomes")
        counts = cases.group_by(keys).agg(
            cases=pl.len().cast(pl.Int64),
            offered=pl.len() / pl.first("positions"),
            **{name: pl.mean(name) for name in ("picked", "paid", "taken_anyway")},
        )
        usual = pl.col("offered") >= USUAL_SHARE * _within(pl.median("offered"), by)
        margin_of_error = (pl.col("points_high") - pl.col("points_low")) / 2
        ranked = (
            pl.col("usual") & (pl.col("games") >= FEWEST_GAMES) & (margin_of_error <= (self.precision or float("inf")))
        )
        labels = {item: names.label(kind, item) for item in self.question.items}
        return (
            counts.join(_intervals(cases, keys, self.question.reference), on=keys, nulls_equal=True)
            .with_columns(usual=usual, label=pl.col("item").replace(labels))
            .with_columns(ranked=ranked.fill_null(False))
            .with_columns(verdict=_verdict(by, self.margin))
            .sort(*by, ~pl.col("ranked"), -pl.col("points"), "item", nulls_last=True)
            .select("item", "label", *by, "cases", *ESTIMATES, "verdict", "ranked", "usual", *counts.columns[-4:])
        )

    @cached_property
    def cases(self) -> pl.DataFrame:
        """A row for each position and item."""
        return self.positions.explode("outcomes").unnest("outcomes")

    def regroup(self, by: str | Sequence[str] | None = None, where: Where | None = None) -> "Worth":
        """The same play-outs in other groups, and perhaps only those from some positions. Nothing is played."""
        positions = self.positions
        if where is not None:
            test, known = expression(where, "where"), [name for name in positions.columns if name != "outcomes"]
            for column in set(test.meta.root_names()) - set(known):
                raise unknown("column for where", column, known)
            with as_input_error("where cannot be applied"):
                positions = positions.filter(test)
        return replace(self, positions=positions, precision=None, by=checked_by(self.setup, by))

    def beside(self, item: str) -> "Worth":
        """The same play-outs, with each item set against this one in the positions that have both."""
        known = [*self.question.items, *filter(None, [self.question.reference])]
        if item not in known:
            raise unknown("item", item, known)
        own = self.cases.filter(item=item).select(*KEYS, _points="points", _win_rate="win_rate")
        gains = {metric: pl.col(metric) - pl.col(f"_{metric}") for metric in METRICS}
        outcomes = self.cases.join(own, on=KEYS, maintain_order="left").with_columns(**gains)
        outcomes = outcomes.group_by(KEYS, maintain_order=True).agg(outcomes=pl.struct(PER_ITEM))
        positions = self.positions.drop("outcomes").join(outcomes, on=KEYS, maintain_order="left")
        return replace(self, positions=positions, question=replace(self.question, reference=item), precision=None)

    def is_precise(self, at: int) -> bool:
        """Whether more positions from a round could rank nothing more."""
        rows = self.estimates.filter(round=at) if "round" in self.by else self.estimates
        return not rows.is_empty() and rows.filter("usual")["ranked"].all()

    @cached_property
    def notes(self) -> Sequence[str]:
        question, rows = self.question, self.estimates
        how = "granted for free" if self.granted else "forced"
        notes = [f"Each is {how}, and compared with {self.against}, in {counted(len(self.positions), 'position')}."]
        if rows.is_empty():
            return [f"No game gave a case of {question.kind}."]
        if not rows["ranked"].all():
            width = f", has an interval wider than ±{self.precision:g} VP," if self.precision else ""
            notes.append(
                f"A row is not ranked if it rests on fewer than {FEWEST_GAMES} games{width} or was on offer less than "
                "half as often as the median one."
            )
        if absent := [item for item in question.items if item not in rows["item"]]:
            some = ", ".join(self.setup.vocabulary.label(question.kind, item) for item in absent[:8])
            notes.append(
                f"Never to be had in these positions: {some}{f', and {len(absent) - 8} more' * (len(absent) > 8)}."
            )
        if len(leaks := rows.filter(pl.col("taken_anyway") > 0)["label"].unique(maintain_order=True)):
            notes.append(f"At times nothing else was legal, so the seat could not do without: {', '.join(leaks)}.")
        return notes

    def _drawn(self) -> pl.DataFrame:
        """Best first. Of very many items, it has the best and the worst."""
        rows = self.estimates.filter(pl.col("item").ne_missing(self.question.reference))
        order = rows.group_by("item", "label").agg(pl.col("points").filter("ranked").mean(), unranked=pl.mean("points"))
        order = order.sort("points", "unranked", "item", descending=True, nulls_last=True)
        if len(order) > DRAWN_ITEMS:
            order = order.filter(pl.col("points").is_not_null()) if rows["ranked"].any() else order
            ends = order.head(DRAWN_ITEMS // 2), order.tail(DRAWN_ITEMS // 2)
            order = pl.concat(ends).unique("item", maintain_order=True)
        twice = Counter(order["label"])
        names = {item: f"{label} ({item})" if twice[label] > 1 else label for item, label, *_ in order.iter_rows()}
        rows = order.select("item").join(rows, on="item", maintain_order="left_right")
        cases = pl.Series([counted(count, "case") for count in rows["cases"]], dtype=pl.String)
        label, few = pl.col("item").replace(names), pl.when(~pl.col("ranked")).then(cases)
        if not self.by:
            mark = pl.when(pl.col("verdict").str.starts_with("too")).then("verdict").otherwise(few)
            return rows.with_columns(
                label=pl.concat_str(label, pl.format("({})", mark), separator=" ", ignore_nulls=True)
            )
        shown = as_shown(with_names(rows.select(self.by), self.setup))
        group = shown.to_series()
        if len(self.by) > 1 or group.has_nulls():
            group = shown.select(pl.concat_str(pl.all().cast(pl.String).fill_null("none"), separator=", ")).to_series()
        return rows.with_columns(label=label, note=few, group=group)

    @cached_property
    def summary(self) -> str:
        ranked = self.estimates.filter("ranked")
        if ranked.is_empty() and self.estimates.height:
            return "Too few games to rank anything"
        groups = as_shown(with_names(ranked.select(self.by), self.setup))
        rows = ranked.with_columns(*groups, label=pl.format("“{}”", "label"))
        return contrast(rows, "points", ["label"], f"gain over {self.against}", partial(vp, signed=True), self.by)

    @cached_property
    def chart(self) -> Chart:
        measure = f"VP over {self.against}"
        if self.by:
            labels = {"label": measure, "xlabel": " and ".join(self.by).replace("_", " ").capitalize()}
            return Chart("heatmap", self._drawn(), x="group", y="label", value="points", note="note", fair=0, **labels)
        marked = "\nToo strong and too weak go by the win rate" * self.table["verdict"].str.starts_with("too").any()
        xlabel = f"{measure}, with 95% interval{marked}"
        return Chart("intervals", self._drawn(), x="points", y="label", fair=0, xlabel=xlabel)

    def sections(self) -> Sections:
        names = {"label": "free grant" if self.granted else "choice", "points": "VP", "win_rate": "wins"}
        names |= {f"{old}_{end}": f"{names[old]}_{end}" for old in METRICS for end in ("low", "high")}
        shown = self.table.select(*self.by, pl.exclude("item", *self.by)).rename(names)
        verdicts = f"Too strong or too weak is clearly over {100 * self.margin:g} from the median."
        return [Table(shown, percent=["wins"], signed=["VP", "wins"]), f"Wins are in percentage points. {verdicts}"]

    def fields(self) -> dict[str, Any]:
        question = {"kind": self.question.kind, "by": self.by, "granted": self.granted, "against": self.against}
        return {"games": self.games, **question, "margin": self.margin, "table": self.table}
