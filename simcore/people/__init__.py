"""People's own results, to set beside the bots'."""

import math
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl

from simcore.errors import InputError, unknown
from simcore.forks import refuse_stuck_fork
from simcore.people.seats import read_seats
from simcore.results.footer import Played
from simcore.results.result import stack
from simcore.results.wording import listed, percent
from simcore.runs.games import Games
from simcore.simulation.setup import Setup, make_setup, one_or_more
from simcore.stats.paired import normal_value
from simcore.stats.skill import rates_allowing_for_skill
from simcore.stats.verdicts import rounded_up
from simcore.storage.files import user_path
from simcore.text import counted

GAPS = (0.1, 0.05, 0.02, 0.01, 0.005)
POWER = 0.8
UNADJUSTED, ADJUSTED = "Not adjusted for who sat where.", "People's win rates allow for who sat where."


def games_to_tell(rate: float, other: float) -> int:
    """After so many, a 95% interval around `other` leaves `rate` out four times in five."""
    spread = normal_value() * math.sqrt(rate * (1 - rate)) + normal_value(1, 2 * POWER - 1) * math.sqrt(
        other * (1 - other)
    )
    return math.ceil((spread / (other - rate)) ** 2)


def allowing_for_skill(source: Sequence[Played]) -> list[Played]:
    """For a table of their `win_rates` by seat, the one figure that is adjusted."""
    return [games._replace(caveat=games.caveat.replace(UNADJUSTED, ADJUSTED)) for games in source]


class People(Games):
    """Get one from `open_results`."""

    def __init__(self, setup: Setup, seats: pl.DataFrame, name: str) -> None:
        self.setup, self.name = setup, name
        self._seats = seats.with_columns(game=pl.col("game").rank("dense").cast(pl.Int64) - 1)
        self.game_count = seats["game"].n_unique()
        self.player_counts: list[int] = seats["players"].unique().sort().to_list()
        self._has_players = "player" in seats.columns
        self.caveat = " ".join(games.caveat for games in self.played)

    def __repr__(self) -> str:
        return f"<People: {self.footer}>"

    @property
    def players(self) -> int:
        if len(self.player_counts) > 1:
            raise InputError(
                f"{self.name} has games of {listed(self.player_counts)} players. Choose one with players=."
            )
        return self.player_counts[0]

    def by_players(self) -> dict[int, "People"]:
        return {count: People(self.setup, self._seats.filter(players=count), self.name) for count in self.player_counts}

    @cached_property
    def played(self) -> list[Played]:
        found, identity = [], zlib.crc32(self._seats.write_csv().encode())  # in place of a seed
        for count in self.player_counts:
            games, fair = self._seats.filter(players=count)["game"].n_unique(), 1 / count
            gap = next(gap for gap in GAPS if games_to_tell(fair, fair + gap) > games)
            needed = rounded_up(games_to_tell(fair, fair + gap))
            rates = f"{percent(fair)} from {percent(fair + gap)}"
            doubt = f"{counted(games, 'game')} cannot tell {rates}; about {needed:,} would."
            skill = f" {UNADJUSTED}" * self._has_players
            found.append(
                Played(replace(self.setup, players=count), games, identity, people=self.name, caveat=doubt + skill)
            )
        return found

    def table(self, name: str) -> pl.LazyFrame:
        if name != "seats":
            raise unknown("table", name, ["seats"])
        return self._seats.lazy()

    def win_rates(
        self, by: str | Sequence[str] = "seat", *, table: str = "seats", where: pl.Expr | str | None = None
    ) -> pl.DataFrame:
        """As a run's, but by `players` first if there are several counts. By seat alone, they allow for skill if the
        sheet names the players, and `observed_rate` is then the plain rate."""
        if len(self.player_counts) > 1:
            parts = {count: part.win_rates(by, table=table, where=where) for count, part in self.by_players().items()}
            return stack({count: rates.drop("players", strict=False) for count, rates in parts.items()}, "players")
        rates = super().win_rates(by, table=table, where=where)
        if not self._has_players or one_or_more(by) != ["seat"] or where is not None:
            return rates
        return rates.with_columns(observed_rate="win_rate").update(rates_allowing_for_skill(self._seats), on="seat")


def open_results(
    game: str,
    path: str | Path,
    *,
    players: int | None = None,
    sheet: str | None = None,
    rules: str | Path | None = None,
    overrides: Mapping[str, Any] | None = None,
) -> People:
    """Read a club's CSV or .xlsx file: a row for each game and player, or for each game. See docs/own-games.md."""
    refuse_stuck_fork()
    setup, file = make_setup(game, players=players, bots="random", rules=rules, overrides=overrides), user_path(path)
    people = People(setup, read_seats(setup, file, sheet), file.name)
    if players is not None and players not in people.player_counts:
        raise InputError(f"{path} has games of {listed(people.player_counts)} players, and none of {players}.")
    return people if players is None else people.by_players()[players]
