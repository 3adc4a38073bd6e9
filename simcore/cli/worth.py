from typing import Annotated

from typer import Option

import simcore
from simcore.cli import options
from simcore.cli.headings import announced
from simcore.cli.printing import show
from simcore.defaults import DEFAULT_SEED, WORTH_GAMES, WORTH_MARGIN


def command(
    game: options.Game,
    kind: Annotated[
        str, Option("--kind", metavar="KIND", help="A decision or a kind of item, such as end_bonus or engineer.")
    ],
    by: Annotated[str | None, Option(metavar="A,B,..", help="round, seat, or a column of the rounds table.")] = None,
    games: Annotated[int, Option(metavar="N", help="How many games to take positions from.")] = WORTH_GAMES,
    items: Annotated[str | None, Option(metavar="A,B,..", help="Only these choices or items.")] = None,
    round: Annotated[int | None, Option("--round", metavar="N", help="Only in this round.")] = None,
    against: Annotated[
        str | None, Option(metavar="CHOICE", help="Compare with this choice, or with: average, bot, without.")
    ] = None,
    positions: Annotated[
        str | None, Option(metavar="first|any", help="A game's first such decision, or any of them.")
    ] = None,
    granted: Annotated[
        bool | None, Option("--granted", help="Grant the items, though the kind is also a decision.")
    ] = None,
    margin: Annotated[
        float, Option(metavar="SHARE", help="How far from the median win rate is too strong or too weak.")
    ] = WORTH_MARGIN,
    precision: Annotated[
        float | None, Option(metavar="POINTS", help="Stop when the intervals are this narrow, either way.")
    ] = None,
    players: options.Players = None,
    bots: options.Bots = None,
    fixed_seats: options.FixedSeats = False,
    rules: options.Rules = None,
    overrides: options.Overrides = None,
    seed: options.Seed = DEFAULT_SEED,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    csv: Annotated[str | None, options.written("FILE", "Write the table there.")] = None,
    chart: Annotated[str | None, options.written("FILE", "Draw it there, as .png, .svg or .pdf.")] = None,
    replace: options.Replace = False,
    as_json: options.Json = False,
) -> None:
    """Rank the cards, spaces or other things of a kind, and mark those that are too strong or too weak."""
    show(simcore.worth(**announced(locals())), as_json)
