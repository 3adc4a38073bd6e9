from typing import Annotated

from typer import Option

import simcore
from simcore.cli import options
from simcore.cli.headings import announced
from simcore.cli.printing import show
from simcore.defaults import DEFAULT_SEED, LADDER_BOTS, LADDER_GAMES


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
    seed: options.Seed = DEFAULT_SEED,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    csv: Annotated[str | None, options.written("DIR", "Write ratings.csv and fields.csv there.")] = None,
    replace: options.Replace = False,
    as_json: options.Json = False,
) -> None:
    """Rate bots, and show how each does alone against a field of each other."""
    show(simcore.ladder(**announced(locals())), as_json)
