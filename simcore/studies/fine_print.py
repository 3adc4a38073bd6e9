import polars as pl

from simcore import analysis
from simcore.analysis import Result
from simcore.studies.lab import Lab
from simcore.studies.majority import contests


def fine_print(lab: Lab, game: str) -> Result:
    ends = contests(lab, game).filter(pl.col("round") == pl.col("round").max())
    return lab.show(analysis.mean(ends, "level", source=lab.main_run(game)), "How often a majority ends in a tie")
