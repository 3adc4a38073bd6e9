"""The observed win rates by any columns, as `simcore chart` draws them."""

import warnings
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

import polars as pl

from simcore.analysis.estimates import chart_of
from simcore.errors import InputError
from simcore.people import People, allowing_for_skill
from simcore.results.result import Result, Sections
from simcore.results.summaries import contrast
from simcore.results.tables import Table
from simcore.results.wording import percent
from simcore.runs.games import picked_rows
from simcore.runs.run import Run
from simcore.simulation.labels import WITHIN, as_shown, with_names
from simcore.stats.rates import SeatWarning

SEAT_BOUND = "Some groups are nearly always one seat, so their win rates include the worth of that seat."


@dataclass(eq=False, repr=False)
class Observed(Result):
    run: Run | People
    by: list[str]
    source: str  # the table that has those columns
    where: str | None

    def __post_init__(self) -> None:
        with warnings.catch_warnings(record=True, action="always", category=SeatWarning) as caught:
            self.table = self.run.win_rates(self.by, table=self.source, where=self.where)
        self.by = self.table.columns[: self.table.columns.index("games")]  # people's games add `players`
        if self.table.is_empty():
            picked = f" {self.where!r}" if self.where else ""
            raise InputError(f"No rows of {self.source} match{picked}, so there is nothing to chart.")
        try:
            self.played = allowing_for_skill(self.run.played) if "observed_rate" in self.table else self.run.played
        except InputError:  # its tables open even if its rules no longer do, or its game is not installed
            self.played = ()
        self._is_seat_bound = any(isinstance(warning.message, SeatWarning) for warning in caught)
        for warning in (warning.message for warning in caught):
            if isinstance(warning, SeatWarning):
                warning = SeatWarning.about(self.by, as_shown(self._named(warning.cases)))
            warnings.warn(warning, stacklevel=1)
        shown = as_shown(self._named(self.table))
        if len(self.by) == 1 and shown[self.by[0]].dtype == pl.String:
            shown = shown.sort("win_rate", descending=True, maintain_order=True)
        apart, groups = [name for name in self.by if name == "players"], [name for name in self.by if name != "players"]
        self.summary = contrast(shown, "win_rate", groups, "win rate", percent, apart)
        label, fair = "Observed win rate (%), with 95% interval", None if apart else 1 / self.run.players
        self.chart = chart_of(shown, "win_rate", groups + apart, label, percent=True, fair=fair)

    @cached_property
    def _within(self) -> dict[str, list[str]]:
        """The rows that `where` picks say which kind an item is of, though the groups do not."""

        def values(key: str) -> list[str]:
            blocks = self.run.in_blocks(lambda tables: picked_rows(tables, self.source, self.where).select("game", key))
            return sorted({value for block in blocks for value in block[key].unique()})

        return {key: values(key) for column, key in WITHIN.items() if column in self.by and key not in self.by}

    def _named(self, frame: pl.DataFrame) -> pl.DataFrame:
        return with_names(frame, self.run.setup, self._within) if self.played else frame

    @property
    def caveat(self) -> str | None:
        return super().caveat if self.played else self.run.caveat

    @property
    def footer(self) -> str:
        games = super().footer or f"{cast(Run, self.run).headline}. {self.run.caveat or ''}".strip()
        picked = f"Only {self.source} where {self.where}." * bool(self.where)
        return " ".join(filter(None, [picked, games, SEAT_BOUND * self._is_seat_bound]))

    def sections(self) -> Sections:
        return [Table(self.chart.frame.drop("_group", strict=False), digits=2)]

    def fields(self) -> dict[str, Any]:
        stored = {"game": self.run.description.game, "path": self.run.path} if isinstance(self.run, Run) else {}
        return {**stored, "games": self.run.game_count, "by": self.by, "win_rates": self._named(self.table)}
