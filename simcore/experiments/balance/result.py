"""What a search for fair rules found, and what it did not."""

from functools import cached_property
from typing import Any

import polars as pl

from simcore.experiments.balance.search import Measured, Search
from simcore.experiments.parameters import shown, with_changes
from simcore.kernel.records import Ints
from simcore.results.result import Chart, Result, Sections, stack
from simcore.results.tables import Table
from simcore.results.wording import listed, percent, percentage_points


def _who(measured: Measured) -> str:
    return listed(dict.fromkeys(bot.name for games in measured.played for bot in games.setup.bots))


class Balance(Result):
    """A change is `found` if it levels the seats for the bots of the search, on new games. It is `fair` only if it does
    so for two experts that have adapted to it. If none was found, `changes` and `after` are of the closest."""

    def __init__(
        self, search: Search, setting: Ints, before: Measured, after: Measured, checks: list[Measured]
    ) -> None:
        self.changes, self.margin = search.changes(setting), search.margin
        self._was = {parameter.key: parameter.current for parameter in search.parameters}
        self.setup, self.trials = with_changes(search.setup, self.changes), pl.DataFrame(search.log)
        self.before, self.after, self.games = before.rates, after.rates, int(self.trials["games"].sum())
        self.found, self.fair = after.is_level, bool(checks) and all(each.is_level for each in (after, *checks))
        stages = {f"before: {_who(before)}": before} | {f"after: {_who(each)}": each for each in (after, *checks)}
        self.table = stack({name: each.rates for name, each in stages.items()}, "stage")
        self.played = [games for each in (after, *checks, before) for games in each.played]
        self.summary = self._summary(after, checks)

    def _summary(self, after: Measured, checks: list[Measured]) -> str:
        level = f"every seat within {percentage_points(self.margin)} of {percent(1 / self.setup.players)}"
        if not self.found:
            return f"No change was found that brings {level} for {_who(after)}"
        rules = "The change brings" if self.changes else "The rules already bring"
        if self.fair:
            return f"Fair: {rules.lower()} {level} for {listed(_who(each) for each in (after, *checks))}"
        doubts = [
            f"{'not' if 'matters' in each.rates['verdict'] else 'not clearly'} for {_who(each)}"
            for each in checks
            if not each.is_level
        ]
        doubt = listed(doubts) if checks else "this game has no two experts to check it"
        return f"Not confirmed as fair: {rules.lower()} {level} for {_who(after)}, but {doubt}"

    @cached_property
    def _shown_rows(self) -> pl.DataFrame:
        tuning = [pl.format("tuning {}", "tuning")] * ("tuning" in self.table.columns)
        return self.table.with_columns(stage=pl.concat_str("stage", *tuning, separator=", ", ignore_nulls=True))

    @cached_property
    def chart(self) -> Chart:
        axis = {"percent": True, "fair": 1 / self.setup.players, "xlabel": "Win rate (%), with 95% interval"}
        return Chart("intervals", self._shown_rows, x="win_rate", y="seat", series="stage", **axis)

    def sections(self) -> Sections:
        lines = [f"  {key} = {shown(value)} (was {shown(self._was[key])})" for key, value in self.changes.items()]
        heading = "The smallest change found" if self.found else "The closest"
        yield "\n".join(
            [f"{heading}, in {self.trials.height} trials and {self.games:,} games:", *(lines or ["  no change"])]
        )
        verdict = pl.col("verdict").replace({"fair": "level", "matters": "not level"})
        rows = self._shown_rows.select("stage", "seat", "games", "win_rate", "low", "high", verdict)
        yield Table(rows, "Win rates. The intervals hold for all seats at once, and each stage plays new games")
        if not self.fair and "matters" not in self.table.filter(pl.col("stage").str.starts_with("after"))["verdict"]:
            yield "More --games might decide the rest." if "undecided" in self.table["verdict"] else None
        elif not self.fair:
            yield "Try wider ranges, other values, or a wider --margin."

    def fields(self) -> dict[str, Any]:
        names = ("found", "fair", "changes", "margin", "games", "before", "after", "table", "trials")
        return {name: getattr(self, name) for name in names}
