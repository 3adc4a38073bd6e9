import os
import warnings
from pathlib import Path
from time import perf_counter
from typing import Annotated

from typer import Option

from simcore.arguments import DEFAULT_GAMES
from simcore.cli import options
from simcore.cli.headings import about, announce_rules
from simcore.cli.printing import print_json, print_win_rates, say, say_notes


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
    seed: options.Seed = options.SEED,
    jobs: options.Jobs = None,
    tables: Annotated[
        str, Option(metavar="A,B,..", help="Which of games, seats, rounds, items and moves to store; seats always is.")
    ] = "games,seats,rounds,items",
    out: Annotated[
        Path | None,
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
    started = perf_counter()
    if jobs and 0 < jobs < (os.cpu_count() or 1) and not scheduler:
        os.environ.setdefault("POLARS_MAX_THREADS", str(jobs))  # writing keeps to those cores too
    from simcore.runs.runner import simulate
    from simcore.stats.rates import SeatWarning

    asked = options.shared(locals())
    asked["start"] = start
    announce_rules(game, asked)
    run = simulate(game, tables=options.split_names(tables), out=out, precision=precision, **asked)
    rates, notes = {"seat": run.win_rates("seat")}, [run.caveat]
    if len({bot["name"] for bot in run.description.bots}) > 1:
        with warnings.catch_warnings(action="ignore", category=SeatWarning):
            rates["bot"] = run.win_rates("bot")
        if fixed_seats:
            notes.append("Seats were fixed, so a bot's win rate includes the worth of its seat.")
    if run.description.games > run.game_count:
        notes.append(f"That run is of {run.description.games:,} games; these are its first {run.game_count:,}.")
    if as_json:
        found = {f"by_{by}": table for by, table in rates.items()}
        print_json({**about(run.setup, seed), "games": run.game_count, "path": run.path, **found}, notes)
    else:
        say(run.headline)
        for by, table in rates.items():
            say()
            print_win_rates(table, [by])
        say_notes(*notes)
    say(f"\nDone in {perf_counter() - started:.1f} s. Tables ({', '.join(run.tables)}) are in {run.path}")
