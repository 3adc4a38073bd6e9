from typing import Annotated

from typer import Option

import simcore
from simcore.bots import EXPERT
from simcore.cli import options
from simcore.cli.headings import announced
from simcore.cli.printing import say, show
from simcore.defaults import DEFAULT_SEED, TRAINING_GAMES
from simcore.errors import InputError


def command(
    game: options.Game,
    out: Annotated[str, options.written("FILE.toml", "The profile to write. Its weights go beside it.")],
    start: Annotated[str, Option(metavar="BOT", help="The bot to begin from, or none to begin afresh.")] = EXPERT,
    games: Annotated[
        int | None,
        Option(metavar="N", help=f"How many games to learn from; by default {TRAINING_GAMES:,}, and more afresh."),
    ] = None,
    minutes: Annotated[float | None, Option(metavar="M", help="Train for so long, in place of --games.")] = None,
    players: Annotated[
        str | None,
        Option(metavar="N[,N..]", help="The numbers of players; by default all, or with --exploit the usual one."),
    ] = None,
    rules: options.Rules = None,
    overrides: options.Overrides = None,
    exploit: Annotated[str | None, Option(metavar="BOT", help="Learn alone against a table of this bot.")] = None,
    seat: Annotated[int | None, Option(metavar="N", help="With --exploit, learn in this seat only.")] = None,
    seed: options.Seed = DEFAULT_SEED,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    replace: options.Replace = False,
    as_json: options.Json = False,
) -> None:
    """Train a network by self-play, confirm its gain on new games, and write its profile."""
    given = announced(locals())
    try:
        given["players"] = None if players is None else [int(count) for count in options.split_names(players)]
    except ValueError:
        raise InputError(f"--players takes numbers, as in 4 or 3,4, not {players!r}.") from None
    show(simcore.train(**given), as_json)
    say(f"Use it with --bots {out}")
