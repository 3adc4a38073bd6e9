from simcore.analysis import Result
from simcore.studies.catalog import RAILROADS
from simcore.studies.lab import Lab


def hiring(lab: Lab) -> Result:
    return lab.worth(RAILROADS, "action", 0.05, items="hire", against="without", by="round")
