from simcore import analysis
from simcore.analysis import Result
from simcore.studies.lab import Lab


def fairness(lab: Lab, game: str) -> Result:
    return lab.show(analysis.seat_rates(lab.main_run(game)))


def by_player_count(lab: Lab, game: str) -> Result:
    runs = {f"{count} players": lab.simulate(game, players=count) for count in lab.articles[game].player_counts}
    return lab.show(analysis.seat_rates(runs, "players"))


def handicap(lab: Lab, game: str) -> Result:
    return lab.show(analysis.handicap(lab.main_run(game)))
