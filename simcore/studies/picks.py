"""What the main run shows about an item: how often the bots take it, and how its holders do."""

from collections.abc import Iterable, Sequence

import polars as pl

from simcore.stats.paired import Frame
from simcore.studies.estimates import blocks, ranked, row_of, share
from simcore.studies.headlines import stacked
from simcore.studies.lab import Lab
from simcore.studies.sections import Table
from simcore.studies.wording import amount, percent, rate

LOGGED_GAMES = 5_000


def decisions(lab: Lab, game: str, decision: str) -> pl.LazyFrame:
    """The rows of `moves` for one decision, in the first games of the main run."""
    run = lab.run(lab.setups[game], lab.sized(LOGGED_GAMES), "main run", tables=("moves",))
    return run.moves.filter(decision=decision)


def picked_when_offered(moves: pl.LazyFrame, by: Sequence[str] = ()) -> pl.DataFrame:
    """By `item`, the choice. `games` counts those in which it was offered."""
    offers = moves.select("game", *by, "choice", item="offered").explode("item")
    return share(offers.with_columns(picked=pl.col("choice") == pl.col("item")), "picked", ["item", *by])


def holders(lab: Lab, game: str, kind: str) -> Iterable[Frame]:
    """The items of one kind, each with its seat's results."""
    return blocks(
        lab.main_run(game), lambda block: block.table("items").filter(kind=kind).join(block.seats, on=["game", "seat"])
    )


def beside_causal(
    name: str, caption: str, header: str, held: pl.DataFrame, picks: pl.DataFrame, causal: pl.DataFrame
) -> Table:
    """A row for each item, best first."""
    lines = [
        {
            header: (item := row["item"]),
            "Picked when offered": percent(row_of(picks, item=item)["value"]),
            "Observed: holders win": rate(row_of(held, item=item)),
            "Causal: points of win rate": amount(row_of(causal, item=item, metric="win_rate"), scale=100, signed=True),
            "Causal: game points": amount(row, signed=True),
        }
        for row in ranked(causal, metric="score")
    ]
    data = stacked({"observed": held, "picked when offered": picks, "causal": causal}, "kind")
    return Table(name, caption, pl.DataFrame(lines), data)
