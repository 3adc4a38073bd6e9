from IPython.display import display

from simcore.analysis import Result
from simcore.studies.catalog import DYNASTIES
from simcore.studies.lab import Lab


def arms_and_upgraders(lab: Lab) -> Result:
    display(lab.worth(DYNASTIES, "arms", granted=True))
    return lab.worth(DYNASTIES, "upgrader", granted=True)
