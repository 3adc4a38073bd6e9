import polars as pl

from simcore import analysis
from simcore.analysis import Result
from simcore.bots import EXPERT
from simcore.studies.lab import Lab
from simcore.studies.plans import win_rates


def _alone(lab: Lab, game: str, bots: list[str], share: float) -> Result:
    runs = {bot: lab.at_table(game, [bot], share) for bot in bots}
    seats = pl.concat(run.seats.filter(bot=bot) for bot, run in runs.items())
    return lab.show(analysis.mean(seats, "win", "bot", source=runs), "Win rate alone against the field")


def exploitation(lab: Lab, game: str) -> Result:
    return win_rates(lab, game)


def ladder(lab: Lab, game: str) -> Result:
    return _alone(lab, game, [EXPERT, "novice", "random"], 0.05)


def search(lab: Lab, game: str) -> Result:
    return _alone(lab, game, ["search"], 0.002)
