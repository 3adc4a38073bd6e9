from simcore.analysis import Result
from simcore.studies.catalog import DYNASTIES
from simcore.studies.lab import Lab


def chooser_or_splitter(lab: Lab) -> Result:
    return lab.worth(DYNASTIES, "ship", against="average")


def personalities(lab: Lab) -> Result:
    return lab.worth(DYNASTIES, "personality")
