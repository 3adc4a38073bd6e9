import polars as pl

from simcore import analysis, lookup
from simcore.analysis import Result
from simcore.studies.catalog import RAILROADS
from simcore.studies.lab import Lab


def scores(lab: Lab, game: str) -> Result:
    run = lab.main_run(game)
    if game == RAILROADS:
        lab.show(analysis.championship())
    return lab.show(analysis.mean(run.seats, "score", "rank", source=run), "The bots' scores by final place")


def majority(lab: Lab) -> Result:
    run = lab.main_run(RAILROADS)
    seats = run.seats.with_columns(paid=pl.col("points_majority") > 0)
    return lab.show(analysis.mean(seats, "paid", "rank", source=run), "Who gets a majority prize, by final place")


def whole_game(lab: Lab, game: str) -> Result:
    run = lab.main_run(game)
    counts = run.items.group_by("game", "kind").len("gained")
    every = run.games.select("game").join(counts.select("kind").unique().sort("kind"), how="cross")
    gains = lookup.labelled(every.join(counts, on=["game", "kind"], how="left").fill_null(0), run)
    return lab.show(analysis.mean(gains, "gained", "kind", source=run), "How many of each thing a game hands out")
