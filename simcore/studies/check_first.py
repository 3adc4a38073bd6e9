from simcore import analysis, lookup
from simcore.analysis import Result
from simcore.studies.catalog import DYNASTIES, RAILROADS
from simcore.studies.lab import Lab


def check_first(lab: Lab) -> Result:
    """One other reading for each game. The article `check-the-box` plays them all."""
    usual = lab.simulate(RAILROADS)
    numbers = {key: value for key, value in lookup.rule_values(usual, "assumed").items() if key.endswith(".number")}
    other = lab.simulate(RAILROADS, overrides=dict(zip(numbers, reversed(numbers.values()), strict=True)))
    lab.show(analysis.seat_rates({"as assumed": usual, "engineers' numbers reversed": other}, "reading"))
    crowns = {"each crown scores": False, "crowns need all countries": True}
    runs = {name: lab.simulate(DYNASTIES, overrides={"crowns_need_all": value}) for name, value in crowns.items()}
    return lab.show(analysis.seat_rates(runs, "reading"))
