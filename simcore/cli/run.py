import os
import warnings
from time import perf_counter
from typing import Annotated

from typer import Option

import simcore
from simcore.cli import options
from simcore.cli.headings import announce_rules
from simcore.cli.printing import print_json, say, say_tables
from simcore.defaults import DEFAULT_GAMES, DEFAULT_SEED, DEFAULT_TABLES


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
    start: options.Start = None,
    seed: options.Seed = DEFAULT_SEED,
    jobs: options.Jobs = None,
    tables: Annotated[
        str, Option(metavar="A,B,..", help="Which of games, seats, rounds, items and moves to store; seats always is.")
    ] = ",".join(DEFAULT_TABLES),
    out: Annotated[
        str | None,
        options.written("DIR", "The run's folder; by default one in data/runs, named for the settings."),
    ] = None,
    precision: Annotated[
        float | None, Option(metavar="P", help="Play until each seat's win rate is known to within P, such as 0.002.")
    ] = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
) -> None:
    """Play games, store them and show the win rates.

    The same command resumes a run that was stopped and repairs one that was damaged. A larger --games extends it.
    """
    given, started = options.arguments(locals()), perf_counter()
    if jobs and 0 < jobs < (os.cpu_count() or 1) and not scheduler:
        os.environ.setdefault("POLARS_MAX_THREADS", str(jobs))  # writing keeps to those cores too
    from simcore.results.tables import Table
    from simcore.stats.rates import SeatWarning

    announce_rules(given)
    run = simcore.simulate(**given)
    rates, notes = {"by_seat": run.win_rates("seat")}, []
    if len({bot.name for bot in run.setup.bots}) > 1:
        with warnings.catch_warnings(action="ignore", category=SeatWarning):
            rates["by_bot"] = run.win_rates("bot")
        if fixed_seats:
            notes.append("Seats were fixed, so a bot's win rate includes the worth of its seat.")
    if run.description.games > run.game_count:
        notes.append(f"That run is of {run.description.games:,} games; these are its first {run.game_count:,}.")
    if as_json:
        print_json({**run.setup.about(seed), "games": run.game_count, "path": run.path, **rates}, run.caveat, notes)
    else:
        say_tables(run.headline, *map(Table, rates.values()), *notes, run.caveat)
    say(f"\nDone in {perf_counter() - started:.1f} s. Tables ({', '.join(run.tables)}) are in {run.path}")
