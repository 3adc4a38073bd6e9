import polars as pl

from simcore import analysis
from simcore.analysis import Result
from simcore.studies.catalog import DYNASTIES
from simcore.studies.lab import Lab


def contests(lab: Lab, game: str) -> pl.LazyFrame:
    """For each game, round and majority: the first of the seats that have the most, and whether it is `level`."""
    counts = lab.main_run(game).rounds.unpivot("^(engineers|.*_presence)$", index=["game", "round", "seat"])
    most = pl.col("value") == pl.col("value").max()
    return counts.group_by("game", "round", "variable").agg(
        leader=pl.col("seat").filter(most).min(), level=most.sum() > 1
    )


def decisiveness(lab: Lab, game: str) -> Result:
    return lab.show(
        analysis.decided_by(lab.main_run(game), "points_majority"), "How often majorities change the winner"
    )


def swing(lab: Lab, game: str) -> Result:
    run = lab.main_run(game)
    return lab.show(analysis.mean(run.seats, "points_majority", "rank", source=run), "Majority points by final place")


def race(lab: Lab, game: str) -> Result:
    leads = contests(lab, game).with_columns(pl.when(~pl.col("level")).then("leader"))
    last = pl.col("leader").sort_by("round").last().over("game", "variable")
    leads = leads.with_columns(kept=pl.col("leader").eq_missing(last)).drop_nulls("leader")
    kept = analysis.mean(leads, "kept", "round", source=lab.main_run(game))
    return lab.show(kept, "How often a sole leader in a majority is so at the end")


def sweep(lab: Lab, game: str) -> Result:
    def prizes(percent: int) -> dict[str, object]:
        if game == DYNASTIES:
            return {"majority_percent": percent}
        return {
            "engineer_majority": [
                prize * percent // 100 for prize in dict(lab.articles[game].rules)["engineer_majority"]
            ]
        }

    runs = {f"{percent}%": lab.simulate(game, overrides=prizes(percent)) for percent in (50, 100, 150)}
    return lab.show(analysis.decided_by(runs, "points_majority", "prizes"), "Other prizes, and how often they decide")
