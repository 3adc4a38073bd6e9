from typing import Annotated

from typer import Option

import simcore
from simcore.bots import STANDARD
from simcore.cli import options
from simcore.cli.headings import announced
from simcore.cli.printing import say, show
from simcore.defaults import DEFAULT_SEED, TUNING_GAMES


def command(
    game: options.Game,
    start: Annotated[
        str | None, Option(metavar="BOT", help=f"The bot or profile file to begin from; by default {STANDARD}.")
    ] = None,
    bots: Annotated[
        str | None, Option("--bots", metavar="A,B,..", help=f"The field; by default {STANDARD} and each plan.")
    ] = None,
    exploit: Annotated[
        bool, Option("--exploit", help="Face that field alone, without earlier selves joining it.")
    ] = False,
    games: options.Games = TUNING_GAMES,
    players: options.Players = None,
    rules: options.Rules = None,
    overrides: options.Overrides = None,
    seed: options.Seed = DEFAULT_SEED,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    out: Annotated[str, options.written("FILE", "The profile to write.")] = "tuned.toml",
    replace: options.Replace = False,
    as_json: options.Json = False,
) -> None:
    """Fit a bot's weights for winning, confirm the gain on new games, and write the profile."""
    show(simcore.tune(**announced(locals())), as_json)
    say(f"Use it with --bots {out}")
