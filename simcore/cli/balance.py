from typing import Annotated

from typer import Option

import simcore
from simcore.cli import options
from simcore.cli.headings import announced
from simcore.cli.printing import say, show
from simcore.defaults import BALANCE_MARGIN, DEFAULT_SEED


def command(
    game: options.Game,
    vary: options.Vary = None,
    margin: Annotated[
        float, Option(metavar="P", help="How far from its fair share a seat may be: 0.01 is one point of win rate.")
    ] = BALANCE_MARGIN,
    games: Annotated[
        int | None, Option(metavar="N", help="The games that confirm a change; by default enough for the margin.")
    ] = None,
    trials: Annotated[
        int | None, Option(metavar="N", help="How many settings to try, each on an eighth of those games.")
    ] = None,
    players: options.Players = None,
    bots: options.Bots = None,
    rules: options.Rules = None,
    overrides: options.Overrides = None,
    seed: options.Seed = DEFAULT_SEED,
    retune: options.Retune = False,
    retune_games: options.RetuneGames = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    out: Annotated[str, options.written("FILE", "The rules file to write.")] = "balanced.toml",
    replace: options.Replace = False,
    as_json: options.Json = False,
) -> None:
    """Search for the smallest change that levels the seats, check it with adapted experts, and write it as rules."""
    found = simcore.balance(**{"vary": {}, **announced(locals())})
    show(found, as_json, seed)
    playing = f"Play it with: simcore run {game} --players {found.setup.players} --rules {out}"
    say(playing if found.files else "No rules file was written.")
