import polars as pl

from simcore import analysis, lookup
from simcore.analysis import Result
from simcore.games import get_game
from simcore.runs.result import stack
from simcore.studies.lab import Lab


def _assigned(lab: Lab, game: str, table: str, seats: int = 1) -> tuple[pl.DataFrame, list[object]]:
    """The rows of the seats that a plan's own bot played, with that plan as `assigned`; and their runs."""
    runs = {plan: lab.at_table(game, [plan] * seats) for plan in get_game(game).plans}
    names = lookup.names(runs, "plan")
    rows = {
        names[plan]: run.table(table).join(run.seats.filter(bot=plan), on=["game", "seat"], how="semi")
        for plan, run in runs.items()
    }
    return stack(rows, "assigned"), list(runs.values())


def win_rates(lab: Lab, game: str) -> Result:
    seats, runs = _assigned(lab, game, "seats")
    return lab.show(analysis.mean(seats, "win", "assigned", source=runs), "Each plan's own bot, alone at the table")


def scoring(lab: Lab, game: str) -> Result:
    rounds, runs = _assigned(lab, game, "rounds")
    return lab.show(analysis.mean(rounds, "score", ["round", "assigned"], source=runs), "Each plan's score by round")


def crowding(lab: Lab, game: str) -> Result:
    (alone, first), (two, second) = (_assigned(lab, game, "seats", seats) for seats in (1, 2))
    seats = stack({"alone": alone, "two on the plan": two}, "table")
    return lab.show(analysis.mean(seats, "win", ["assigned", "table"], source=[first, second]), "Plans, when contested")
