import re
from pathlib import Path
from typing import Annotated

from typer import Option

import simcore
from simcore.cli import options
from simcore.cli.headings import announced
from simcore.cli.printing import show
from simcore.defaults import DEFAULT_GAMES, DEFAULT_SEED


def command(
    game: options.Game,
    vary: options.Vary = None,
    games: Annotated[int, Option(metavar="N", help="How many games for each setting.")] = DEFAULT_GAMES,
    players: options.Players = None,
    bots: options.Bots = None,
    fixed_seats: options.FixedSeats = False,
    rules: options.Rules = None,
    overrides: options.Overrides = None,
    seed: options.Seed = DEFAULT_SEED,
    retune: options.Retune = False,
    retune_games: options.RetuneGames = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    out: Annotated[
        str | None,
        options.written("DIR", "The folder for the chart and table; by default one in data/sweeps."),
    ] = None,
    replace: options.Replace = False,
    as_json: options.Json = False,
) -> None:
    """Play the same deals while one or two values move over a range, and write a chart and a table."""
    given = {"vary": {}, **announced(locals())}
    folder = Path("data/sweeps", re.sub(r"[^\w.-]+", "_", "-".join([game, *given["vary"]]))[:100])
    show(simcore.sweep(**{"out": folder, **given}), as_json, seed)
