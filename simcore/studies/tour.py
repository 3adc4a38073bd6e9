import polars as pl

from simcore import analysis, lookup
from simcore.analysis import Result
from simcore.studies.catalog import RAILROADS
from simcore.studies.lab import Lab


def scores(lab: Lab, game: str) -> Result:
    run = lab.main_run(game)
    points = run.seats.unpivot(pl.selectors.starts_with("points_"), index=["game", "rank"]).with_columns(
        source=pl.col("variable").str.strip_prefix("points_").str.replace_all("_", " "),
        who=pl.when(rank=1).then(pl.lit("winners")).otherwise(pl.lit("the others")),
        points="value",
    )
    return lab.show(analysis.mean(points, "points", ["source", "who"], source=run), "Where points come from")


def observed_and_causal(lab: Lab) -> Result:
    run = lab.main_run(RAILROADS)
    holders = lookup.labelled(run.seats.drop_nulls("start_bonus"), run)
    lab.show(analysis.mean(holders, "win", "start_bonus", source=run), "Observed: the win rate of each bonus's holders")
    return lab.worth(RAILROADS, "start_bonus")
