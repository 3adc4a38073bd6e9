from simcore.analysis import Result
from simcore.studies.catalog import RAILROADS
from simcore.studies.lab import Lab


def tier_list(lab: Lab) -> Result:
    return lab.worth(RAILROADS, "end_bonus")


def by_round(lab: Lab) -> Result:
    return lab.worth(RAILROADS, "end_bonus", by="round")


def by_plan(lab: Lab) -> Result:
    return lab.worth(RAILROADS, "end_bonus", by="plan")
