from itertools import zip_longest

from simcore import analysis
from simcore.analysis import Result
from simcore.studies.lab import Lab
from simcore.studies.start_bonus import draft


def proposals(lab: Lab) -> dict[str, list[int]]:
    """By game, the `seat_handicap` that levels its main run."""
    found = {}
    for game, article in lab.articles.items():
        more = analysis.handicap(lab.main_run(game)).table["points"]
        found[game] = [sum(pair) for pair in zip_longest(dict(article.rules)["seat_handicap"], more, fillvalue=0)]
    return found


def fair_versions(lab: Lab, found: dict[str, list[int]]) -> Result:
    runs = {
        f"{lab.articles[game].title}, {points}": lab.simulate(
            game, overrides={"seat_handicap": points}, seed=lab.fresh_seed
        )
        for game, points in found.items()
    }
    return lab.show(analysis.seat_rates(runs, "handicap"), "Win rate by seat with a handicap, on new games")


def house_rules(lab: Lab, found: dict[str, list[int]]) -> Result:
    return draft(lab)
