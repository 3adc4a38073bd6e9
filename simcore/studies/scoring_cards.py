from simcore import analysis, lookup
from simcore.analysis import Result
from simcore.studies.catalog import DYNASTIES
from simcore.studies.lab import Lab


def green_cards(lab: Lab) -> Result:
    run = lab.main_run(DYNASTIES)
    cards = lookup.labelled(run.items.filter("green"), run)
    return lab.show(analysis.mean(cards, "points", "item", source=run), "What each green card paid its holders")


def by_round(lab: Lab) -> Result:
    return lab.worth(DYNASTIES, "scoring_card", 0.005, granted=True, by="round")


def hold_or_play(lab: Lab) -> Result:
    return lab.worth(DYNASTIES, "scoring_card", 0.05, against="average")


def draw_three(lab: Lab) -> Result:
    return lab.worth(DYNASTIES, "bonus_action")
