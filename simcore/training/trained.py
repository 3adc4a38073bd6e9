"""What a training or a tuning gives: a bot, and its gain on games that it never saw."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl

from simcore.bots.files import write_profile
from simcore.bots.profile import Profile
from simcore.errors import InputError
from simcore.games.game import Game
from simcore.results.footer import Played
from simcore.results.result import Chart, Result, Sections
from simcore.results.tables import Table
from simcore.results.wording import listed, percentage_points
from simcore.storage.files import user_path
from simcore.storage.locks import sole_writer
from simcore.storage.outputs import Output

FEWEST_GAMES = 100


@dataclass(eq=False, repr=False)
class Trained(Result):
    """`table`, or `confirmation`, is one row: the win rate against the `field` of the start (`baseline`) and of
    `profile` (`variant`), and their paired `difference` with its 95% interval. `seats` has a row for each seat."""

    profile: Profile
    field: list[str]
    games: int  # that it learned from
    table: pl.DataFrame
    seats: pl.DataFrame
    played: Sequence[Played]

    @property
    def confirmation(self) -> pl.DataFrame:
        return self.table

    @cached_property
    def summary(self) -> str:
        row = self.table.row(0, named=True)
        gain = f"{percentage_points(abs(row['difference']))} against {listed(self.field)}"
        if row["low"] > 0:
            return f"The gain is confirmed: {gain}"
        return f"The new profile is worse, by {gain}" if row["high"] < 0 else "No gain is confirmed"

    @cached_property
    def chart(self) -> Chart:
        label = "Gain in win rate (percentage points)"
        return Chart("intervals", self.seats, x="difference", y="seat", percent=True, fair=0, xlabel=label)

    def sections(self) -> Sections:
        rows = pl.concat([self.seats, self.table.with_columns(seat=pl.lit("any"))], how="diagonal_relaxed")
        shown = rows.select("seat", "games", "baseline", "variant", "difference", "low", "high")
        names = {"baseline": "before", "variant": "after", "difference": "gain"}
        title = f"Win rate against {listed(self.field)}, on new games"
        return [Table(shown.rename(names), title, percent=names.values(), signed=["gain"])]

    def fields(self) -> dict[str, Any]:
        return {"games": self.games, "field": self.field, "confirmation": self.table, "seats": self.seats}


def refuse_searchers(bots: Sequence[Profile]) -> None:
    if slow := [bot.name for bot in bots if bot.skill.search_budget]:
        raise InputError(f"The bot {slow[0]!r} searches, which is too slow for tuning. Choose one that does not.")


def saved(game: Game, out: str | Path, replace: bool, heading: str, work: Callable[..., Trained]) -> Trained:
    """Do the work, which is given its `checkpoint`, and write its profile. `heading` may hold {games}."""
    path = user_path(out)
    if path.suffix != ".toml":
        raise InputError(f"A profile is a .toml file. Try --out {path.name}.toml.")
    output, checkpoint = Output.file("profile", out, replace), path.with_name(f"{path.name}.progress")
    with sole_writer(path, is_file=True):
        trained = work(checkpoint=checkpoint)
        trained.profile = trained.profile.model_copy(update={"name": path.stem})
        trained.files = write_profile(game, trained.profile, output, heading.replace("{games}", f"{trained.games:,}"))
        checkpoint.unlink(missing_ok=True)
    return trained
