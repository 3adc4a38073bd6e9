from simcore.analysis import Result
from simcore.studies.lab import Lab


def openings(lab: Lab, game: str) -> Result:
    return lab.worth(game, "action", 0.005, round=1, by="seat", positions="first", against="average")
