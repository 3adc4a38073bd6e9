from simcore import analysis
from simcore.analysis import Result
from simcore.studies.catalog import RAILROADS
from simcore.studies.lab import Lab


def draft(lab: Lab) -> Result:
    runs = {mode: lab.simulate(RAILROADS, overrides={"start_bonus_mode": mode}) for mode in ("draft", "none", "random")}
    return lab.show(
        analysis.seat_rates(runs, "bonuses"), "Win rate by seat, and by how the start bonuses are given out"
    )


def worth(lab: Lab) -> Result:
    return lab.worth(RAILROADS, "start_bonus", granted=True, overrides={"start_bonus_mode": "none"})


def best_bonus(lab: Lab) -> Result:
    return lab.worth(RAILROADS, "start_bonus")


def pick_order(lab: Lab) -> Result:
    return lab.worth(RAILROADS, "start_bonus", by="seat")
