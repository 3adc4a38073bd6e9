"""How often the bots take a choice that they are offered."""

from collections.abc import Sequence

import polars as pl

from simcore.studies.estimates import share
from simcore.studies.lab import Lab

LOGGED_GAMES = 5_000


def decisions(lab: Lab, game: str, decision: str) -> pl.LazyFrame:
    """The rows of `moves` for one decision, in the first games of the main run."""
    run = lab.run(lab.setups[game], lab.sized(LOGGED_GAMES), "main run", tables=("moves",))
    return run.moves.filter(decision=decision)


def picked_when_offered(moves: pl.LazyFrame, by: Sequence[str] = ()) -> pl.DataFrame:
    """By `item`, the choice. `games` counts those in which it was offered."""
    offers = moves.select("game", *by, "choice", item="offered").explode("item")
    return share(offers.with_columns(picked=pl.col("choice") == pl.col("item")), "picked", ["item", *by])
