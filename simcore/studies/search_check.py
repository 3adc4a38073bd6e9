"""The stronger players of this check are now the experts."""

from simcore import analysis
from simcore.analysis import Result
from simcore.bots import EXPERT
from simcore.studies.catalog import RAILROADS
from simcore.studies.lab import Lab


def seats(lab: Lab, game: str) -> Result:
    return lab.show(analysis.seat_rates(lab.simulate(game, bots=EXPERT)))


def start_bonus(lab: Lab) -> Result:
    return lab.worth(RAILROADS, "start_bonus", bots=EXPERT)


def cards(lab: Lab) -> Result:
    return lab.worth(RAILROADS, "end_bonus", bots=EXPERT)


def majority(lab: Lab) -> Result:
    decided = analysis.decided_by(lab.simulate(RAILROADS, bots=EXPERT), "points_majority")
    return lab.show(decided, "How often the majority changes the winner")
