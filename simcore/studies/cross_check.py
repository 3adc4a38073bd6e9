"""A headline, measured again under other bots and other assumed values."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import hypot

import polars as pl

from simcore.runs.setup import Setup
from simcore.stats.verdicts import FEWEST_GAMES, MARGINS
from simcore.studies.conditions import bot_fields, other_assumptions
from simcore.studies.estimates import clear_of, judged, ranked, row_of
from simcore.studies.headlines import Measure
from simcore.studies.lab import Lab
from simcore.studies.sections import Headline, Table
from simcore.studies.wording import BLANK, Row, amount, listed, number, percent, rate

MAIN, BOTS, ASSUMED = "this study", "bots", "assumed values"
NAMED_READINGS = 4


def overall(rows: pl.DataFrame) -> str:
    """One row that matters is enough; to be fair, all must be."""
    verdicts = set(rows["verdict"])
    return "matters" if "matters" in verdicts else "fair" if verdicts == {"fair"} else "undecided"


@dataclass(frozen=True)
class CrossCheck:
    measure: Measure
    rows: pl.DataFrame  # varies, condition, and a judged row for each item

    @cached_property
    def main(self) -> pl.DataFrame:
        """With each item's range over the bot fields."""
        fields = self.rows.filter(pl.col("varies") != ASSUMED).group_by("item")
        span = fields.agg(field_low=pl.min("value"), field_high=pl.max("value"))
        return self.rows.filter(varies=MAIN).drop("varies", "condition").join(span, "item", maintain_order="left")

    def _under(self, varies: str) -> Iterator[tuple[str, pl.DataFrame]]:
        for (condition,), rows in self.rows.filter(varies=varies).group_by("condition", maintain_order=True):
            yield str(condition), rows

    def _shown(self, value: float) -> str:
        return number(self.measure.axis.scale * value, signed=True) if self.measure.signed else percent(value)

    def _objection(self, rows: pl.DataFrame) -> str | None:
        """How these rows contradict the main ones, if they clearly do."""
        mine, theirs, objections = ranked(self.main), ranked(rows), []
        if len(mine) > 1 and len(theirs) > 1:
            best, worst = (row_of(rows, item=mine[end]["item"]) for end in (0, -1))
            objections += [f"{theirs[0]['item']} beats {best['item']}"] * clear_of(theirs[0], best)
            if self.measure.both_ends and clear_of(worst, theirs[-1]):
                objections.append(f"{theirs[-1]['item']} falls below {worst['item']}")
        if {overall(self.main), overall(rows)} == {"fair", "matters"}:
            objections.append("it is inside the margin" if overall(rows) == "fair" else "it is outside the margin")
        return listed(objections) if objections else None

    def _largest_move(self, rows: pl.DataFrame) -> tuple[str | None, bool]:
        """In words, and whether its whole interval is outside the margin."""
        moves = []
        for theirs in ranked(rows):
            if (mine := row_of(self.main, item=theirs["item"]))["low"] is not None:
                size, chance = abs(theirs["value"] - mine["value"]), hypot(_reach(mine), _reach(theirs))
                clear = size - chance > MARGINS[mine["metric"]] and theirs["games"] >= FEWEST_GAMES
                subject = f"{mine['item']} " if self.main.height > 1 else ""
                moves.append(
                    (clear, size, f"{subject}from {self._shown(mine['value'])} to {self._shown(theirs['value'])}")
                )
        clear, _, words = max(moves, default=(False, 0, None))
        return words, clear

    def _change(self, rows: pl.DataFrame) -> str | None:
        """All that clearly differs. A turned order alone can hide that the main effect is gone."""
        move, clear = self._largest_move(rows)
        return "; ".join(filter(None, [self._objection(rows), move if clear else None])) or None

    def fields_text(self) -> str:
        order, fields = ranked(self.main), dict(self._under(BOTS))
        spans = [
            f"{row['item'] if len(order) > 1 else 'it'} runs from {self._shown(row['field_low'])} to "
            f"{self._shown(row['field_high'])}"
            for row in order[:1] + order[1:][-1:] * self.measure.both_ends
        ]
        if objections := [f"with {name} bots, {text}" for name in fields if (text := self._objection(fields[name]))]:
            agreement = f"The fields disagree: {'; '.join(objections)}"
        elif any(self._largest_move(rows)[1] for rows in fields.values()):
            agreement = "No field clearly overturns it, but its size depends on who plays"
        else:
            agreement = "No field clearly differs"
        return f"Other bots: across {len(fields) + 1} fields, {listed(spans)}. {agreement}."

    def _assumptions_text(self) -> str:
        moving, steady = [], []
        for name, rows in self._under(ASSUMED):
            if change := self._change(rows):
                moving.append(f"{name} ({change})")
            else:
                steady.append(name)
        parts = [f"changes with {listed(moving)}"] * bool(moving)
        unmoved = listed(steady, "or") if len(steady) <= NAMED_READINGS else f"{len(steady)} readings that were tried"
        parts += [f"shows no clear change with {unmoved}"] * bool(steady)
        return f"Assumed values: it {'; it '.join(parts)}." if parts else "No assumed value was left to vary."

    def headline(self, text: str) -> Headline:
        """The finding, with how far it holds."""
        return Headline(text, details=[self.fields_text(), self._assumptions_text()])

    @property
    def table(self) -> Table:
        def cell(row: Row) -> str:
            figure = amount(row, scale=self.measure.axis.scale, signed=True) if self.measure.signed else rate(row)
            return f"{row['item']}: {figure}" if self.main.height > 1 else figure

        lines = []
        for varies in (MAIN, BOTS, ASSUMED):
            for name, rows in self._under(varies):
                order, against = ranked(rows), self._change(rows) or "no clear change"
                ends = [cell(order[end]) if order else BLANK for end in (0, -1)]
                lines.append(
                    (name if varies == ASSUMED else f"{name} bots", *ends, BLANK if varies == MAIN else against)
                )
        shown = pl.DataFrame(lines, ["With", "Highest", "Lowest", "Against the first row"], orient="row")
        if self.main.height == 1:
            shown = shown.drop("Lowest").rename({"Highest": "Result"})
        caption = f"Other bots, then other readings of assumed values: {self.measure.title}."
        return Table(f"{self.measure.name}-cross-check", caption, shown, self.rows)


def _reach(row: Row) -> float:
    return float(row["high"] - row["low"]) / 2


def _measured(
    lab: Lab, measure: Measure, centre: float, varies: str, setups: Mapping[str, Setup], games: int, label: str
) -> list[pl.DataFrame]:
    return [
        judged(measure.take(lab, setup, lab.sized(games), label), centre).select(
            pl.lit(varies).alias("varies"), pl.lit(name).alias("condition"), pl.all()
        )
        for name, setup in setups.items()
    ]


def field_check(lab: Lab, measure: Measure, main: Setup, centre: float) -> CrossCheck:
    """Under other bots alone."""
    own = _measured(lab, measure, centre, MAIN, {main.bots[0].name: main}, measure.games, measure.title)
    others = _measured(lab, measure, centre, BOTS, bot_fields(lab, main), measure.field_games, "other bot fields")
    return CrossCheck(measure, pl.concat([*own, *others], how="vertical_relaxed"))


def cross_check(lab: Lab, measure: Measure, centre: float = 0.0) -> CrossCheck:
    """`centre` is the fair value, for the verdicts."""
    fields, readings = field_check(lab, measure, lab.setups[measure.game], centre), other_assumptions(lab, measure.game)
    assumed = _measured(lab, measure, centre, ASSUMED, readings, measure.assumption_games, "other assumed values")
    return CrossCheck(measure, pl.concat([fields.rows, *assumed], how="vertical_relaxed"))
