import os
import warnings
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Annotated

from typer import Option

from simcore.cli import options
from simcore.cli.printing import print_win_rates, say
from simcore.runs import DEFAULT_GAMES

if TYPE_CHECKING:
    from simcore.runs.run import Run


def command(
    game: options.Game,
    games: Annotated[
        int | None,
        Option(metavar="N", help=f"How many games; by default {DEFAULT_GAMES:,}. With --precision, the most to play."),
    ] = None,
    players: options.Players = None,
    bots: options.Bots = None,
    fixed_seats: options.FixedSeats = False,
    rules: options.Rules = None,
    overrides: options.Overrides = None,
    seed: options.Seed = options.SEED,
    jobs: options.Jobs = None,
    tables: Annotated[
        str, Option(metavar="A,B,..", help="Which of games, seats, rounds, items and moves to store; seats always is.")
    ] = "games,seats,rounds,items",
    out: Annotated[
        Path | None,
        Option(metavar="DIR", help="The run's folder; by default one in data/runs, named for the settings."),
    ] = None,
    precision: Annotated[
        float | None, Option(metavar="P", help="Play until each seat's win rate is known to within P, such as 0.002.")
    ] = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Play games, store them and show the win rates.

    The same command resumes a run that was stopped and repairs one that was damaged. A larger --games extends it.
    """
    started = perf_counter()
    if jobs and 0 < jobs < (os.cpu_count() or 1) and not scheduler:
        os.environ.setdefault("POLARS_MAX_THREADS", str(jobs))  # writing keeps to those cores too
    from simcore.runs.runner import simulate

    run = simulate(game, tables=options.split_names(tables), out=out, precision=precision, **options.shared(locals()))
    _summarise(run)
    say(f"\nDone in {perf_counter() - started:.1f} s. Tables ({', '.join(run.tables)}) are in {run.path}")
    if run.description.games > run.game_count:
        say(f"That run is of {run.description.games:,} games; these are its first {run.game_count:,}.")


def _summarise(run: "Run") -> None:
    from simcore.stats.rates import SeatWarning

    say(f"{run.headline}\n")
    print_win_rates(run.win_rates("seat"), ["seat"])
    if len({bot["name"] for bot in run.description.bots}) > 1:
        with warnings.catch_warnings(action="ignore", category=SeatWarning):
            say()
            print_win_rates(run.win_rates("bot"), ["bot"])
        if run.description.fixed_seats:
            say("Seats were fixed, so a bot's win rate includes the worth of its seat.")
    if run.caveat:
        say(f"\nNote: {run.caveat}")
