import polars as pl

from simcore import analysis
from simcore.analysis import Result
from simcore.studies.lab import Lab


def tension(lab: Lab, game: str) -> Result:
    run = lab.main_run(game)
    leaders = run.rounds.filter(pl.col("score") == pl.col("score").max().over("game", "round"))
    leaders = leaders.join(run.seats.select("game", "seat", "win"), on=["game", "seat"])
    return lab.show(analysis.mean(leaders, "win", "round", source=run), "How often a round's leader wins")
