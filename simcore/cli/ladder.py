from pathlib import Path
from typing import Annotated

from typer import Option

from simcore.cli import options
from simcore.cli.headings import about, announce_rules
from simcore.cli.printing import print_json, print_table, say, say_notes
from simcore.errors import InputError
from simcore.experiments import LADDER_BOTS, LADDER_GAMES
from simcore.storage.files import write_folder
from simcore.text import csv_text


def command(
    game: options.Game,
    bots: Annotated[
        str | None,
        Option(metavar="A,B,..", help=f"Two or more names or profile files; by default {','.join(LADDER_BOTS)}."),
    ] = None,
    games: Annotated[int, Option(metavar="N", help="How many games at each table.")] = LADDER_GAMES,
    search_games: Annotated[
        int | None, Option(metavar="N", help="How many at a table with a bot that searches; by default a hundredth.")
    ] = None,
    players: options.Players = None,
    rules: options.Rules = None,
    overrides: options.Overrides = None,
    seed: options.Seed = options.SEED,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    csv: Annotated[Path | None, options.written("DIR", "Write ratings.csv and fields.csv there.")] = None,
    as_json: options.Json = False,
) -> None:
    """Rate bots, and show how each does alone against a field of each other."""
    from simcore.experiments.ladder import ladder

    if csv and csv.is_file():
        raise InputError(f"--csv takes a folder, and {csv} is a file.")
    asked = options.shared(locals())
    announce_rules(game, asked)
    found = ladder(game, search_games=search_games, **asked)
    tables = {"ratings": found.ratings, "fields": found.table}
    if csv:
        write_folder(csv, {f"{name}.csv": csv_text(table) for name, table in tables.items()})
    run = next(iter(found.runs.values()))
    if as_json:
        rated = {"bots": found.ratings["bot"].to_list(), "anchor": found.anchor}
        return print_json({**about(run.setup, seed), **rated, **tables}, [run.caveat])
    say(f"{run.description.title}, {run.players} players, seed {run.seed}\n")
    print_table(
        ["bot", "games", "rating", "95% interval"],
        (
            [
                bot,
                f"{count:,}",
                *(["0", ""] if bot == found.anchor else [f"{rating:+.0f}", f"{low:+.0f} to {high:+.0f}"]),
            ]
            for bot, count, rating, low, high in found.ratings.iter_rows()
        ),
    )
    say(f"Ratings count from {found.anchor}. 400 points more are odds of ten to one on finishing ahead.\n")
    print_table(
        ["one", f"against {run.players - 1}", "games", "win rate", "95% interval", "mean score"],
        (
            [bot, field, f"{count:,}", f"{rate:.1%}", f"{low:.1%} to {high:.1%}", f"{score:.1f}"]
            for bot, field, count, rate, low, high, score in found.table.iter_rows()
        ),
        left=2,
    )
    say(f"An equal bot would win {1 / run.players:.1%}. Seats are dealt anew in each game.")
    say_notes(run.caveat)
    if csv:
        say(f"\nThe tables are in {csv}")
