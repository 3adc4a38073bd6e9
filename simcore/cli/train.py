"""`simcore train`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from simcore.bots import EXPERT
from simcore.cli import options
from simcore.cli.headings import announce_rules
from simcore.cli.printing import print_json, print_table, say, say_notes
from simcore.cli.tune import print_confirmation
from simcore.errors import InputError
from simcore.training import TRAINING_GAMES


def command(
    game: options.Game,
    out: Annotated[Path, options.written("FILE.toml", "The profile to write. Its weights go beside it.")],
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
    seed: options.Seed = options.SEED,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
) -> None:
    """Train a network by self-play, confirm its gain on new games, and write its profile."""
    shared = options.shared({**locals(), "players": None})
    from simcore.training.train import train

    try:
        counts = None if players is None else [int(count) for count in options.split_names(players)]
    except ValueError:
        raise InputError(f"--players takes numbers, as in 4 or 3,4, not {players!r}.") from None
    announce_rules(game, shared)
    trained = train(game, out=out, start=start, minutes=minutes, players=counts, exploit=exploit, seat=seat, **shared)
    if as_json:
        found = {"field": [trained.field], "confirmation": trained.confirmation, "seats": trained.seats}
        return print_json(
            {"game": game, "seed": seed, "games": trained.games, **found, "files": trained.files}, [trained.caveat]
        )
    print_confirmation(trained.confirmation, trained.field)
    if exploit is not None and seat is None:
        rows = trained.seats.select("seat", "games", "baseline", "variant").iter_rows()
        say()
        print_table(
            ["seat", "games", "before", "after"],
            [[n, f"{count:,}", f"{old:.1%}", f"{new:.1%}"] for n, count, old, new in rows],
        )
    say_notes(trained.caveat)
    say(f"Written to {out}, with its weights in {trained.files[-1].name}. Use it with --bots {out}.")
