"""The commands that make a run and look into it."""

import os
import re
import warnings
from pathlib import Path
from time import perf_counter
from typing import Any

import simcore
from simcore.cli.flags import GAME, JSON, REPLACE, REQUIRED, SEED, SETUP, START, WORKERS, Flag, split_names, takes
from simcore.cli.printing import announce_rules, print_json, say, say_changes, say_tables, say_written, show
from simcore.defaults import DEFAULT_GAMES, DEFAULT_TABLES
from simcore.errors import InputError
from simcore.storage.outputs import Output
from simcore.text import csv_text


@takes(
    GAME,
    Flag("--games N", f"How many games; by default {DEFAULT_GAMES:,}. With --precision, the most to play.", int),
    *SETUP,
    START,
    Flag(
        "--tables A,B,..",
        "Which of games, seats, rounds, items and moves to store; seats always is.",
        default=",".join(DEFAULT_TABLES),
        parse=split_names,
    ),
    Flag("--out DIR", "The run's folder; by default one in data/runs, named for the settings."),
    Flag("--precision P", "Play until each seat's win rate is known to within P, such as 0.002.", float),
    SEED,
    *WORKERS,
    JSON,
)
def run(as_json: bool, **given: Any) -> None:
    """Play games, store them and show the win rates.

    The same command resumes a run that was stopped and repairs one that was damaged. A larger --games extends it.
    """
    jobs, started = given["jobs"], perf_counter()
    if jobs and 0 < jobs < (os.cpu_count() or 1) and not given["scheduler"]:
        os.environ.setdefault("POLARS_MAX_THREADS", str(jobs))  # writing keeps to those cores too
    from simcore.results.tables import Table
    from simcore.stats.rates import SeatWarning

    announce_rules(given)
    run = simcore.simulate(**given)
    rates, notes = {"by_seat": run.win_rates("seat")}, []
    if len({bot.name for bot in run.setup.bots}) > 1:
        with warnings.catch_warnings(action="ignore", category=SeatWarning):
            rates["by_bot"] = run.win_rates("bot")
        if run.setup.fixed_seats:
            notes.append("Seats were fixed, so a bot's win rate includes the worth of its seat.")
    if run.description.games > run.game_count:
        notes.append(f"That run is of {run.description.games:,} games; these are its first {run.game_count:,}.")
    if as_json:
        found = {"games": run.game_count, "path": run.path, **rates}
        print_json({**run.setup.about(run.seed), **found}, run.caveat, notes)
    else:
        say_tables(run.headline, *map(Table, rates.values()), *notes, run.caveat)
    say(f"\nDone in {perf_counter() - started:.1f} s. Tables ({', '.join(run.tables)}) are in {run.path}")


@takes(
    Flag("DIR", "The folder of a run.", Path, REQUIRED, name="folder"),
    Flag("NUMBER", "A game's number, from 0; or typical, closest or comeback.", default=REQUIRED),
    Flag("--draw FILE", "Also draw the score race and the final boards: .png, .svg or .pdf."),
    Flag("--html FILE", "Also write one page that steps through the game, offline."),
    REPLACE,
    JSON,
)
def replay(folder: Path, number: str, draw: str | None, html: str | None, replace: bool, as_json: bool) -> None:
    """Tell one stored game, move by move.

    The game is played again from its seed and checked against the stored rows, so no moves need to be stored.
    """
    from simcore.plots.files import chart_output, rendered
    from simcore.simulation.labels import with_names

    if html is not None and not html.lower().endswith((".html", ".htm")):
        raise InputError(f"--html takes the name of a file that ends in .html, not {html!r}.")
    picture = None if draw is None else chart_output("picture of a replay", draw, replace)
    page = None if html is None else Output.file("page of a replay", html, replace)
    replay = simcore.open_run(folder).replay(int(number) if re.fullmatch(r"\s*[-+]?\d{1,20}\s*", number) else number)
    files = picture.write(rendered(replay.draw(), picture.names)) if picture else []
    files += page.write_file(simcore.replay_html(replay)) if page else []
    say_changes(replay.setup)
    if as_json:
        tables = {name: with_names(table, replay.setup) for name, table in replay.tables.items()}
        found = {"number": replay.number, "outcome": replay.outcome, **tables, "files": files}
        print_json({**replay.setup.about(replay.seed), **found}, replay.caveat)
    else:
        say(replay)
    say_written(files)


@takes(
    Flag("DIR|FILE", "The folder of a run, or a club's CSV or .xlsx file.", Path, REQUIRED, name="source"),
    Flag("--game GAME", "The game of a club's file."),
    Flag("--players N", "Only the club's games with so many players.", int),
    Flag("--sheet NAME", "The worksheet with the results."),
    Flag("--out FILE", "A .png, .svg or .pdf; or a .csv for the numbers."),
    Flag("--by COLUMNS", "The columns to group by, such as item,round.", default="seat", parse=split_names),
    Flag("--table NAME", "The table that has those columns.", default="seats"),
    Flag("--where SQL", "Only these rows, as in \"kind = 'engineer'\"."),
    Flag("--title TEXT", "By default the title states the finding."),
    REPLACE,
    JSON,
)
def chart(source: Path, game: str | None, out: str | None, replace: bool, as_json: bool, **given: Any) -> None:
    """Chart the observed win rates of a run or of a club's games, grouped by any columns."""
    from simcore.analysis.observed import Observed
    from simcore.plots.files import chart_output, rendered

    if out is None and not as_json:
        raise InputError("Give --out FILE for a chart or a CSV file, or --json for the numbers.")
    is_table = Path(out or "").suffix.lower() == ".csv"
    output = None if out is None else (Output.file if is_table else chart_output)("chart", out, replace)
    club = {"players": given["players"], "sheet": given["sheet"]}
    if game is None and (source.is_file() or any(club.values())):
        raise InputError(f"A club's file needs --game, and a run takes no --players or --sheet. Check {source}.")
    games = simcore.open_run(source) if game is None else simcore.open_results(game, source, **club)
    found = Observed(games, given["by"], given["table"], given["where"])
    if output and is_table:
        found.files = output.write_file(csv_text(found.table))
    elif output:
        found.files = output.write(rendered(found.plot(title=given["title"]), output.names))
    show(found, as_json)
