from typing import Annotated

from typer import Option

import simcore
from simcore.cli import options
from simcore.cli.headings import judged
from simcore.cli.printing import print_json, say_tables
from simcore.defaults import DEFAULT_SEED, REVIEW_GAMES


def command(
    file: options.PositionFile,
    bot: options.Judge = None,
    seat: Annotated[int | None, Option(metavar="N", help="Only this seat's decisions.")] = None,
    games: Annotated[int, Option(metavar="N", help="How many pairs of games measure each loss.")] = REVIEW_GAMES,
    seed: options.Seed = DEFAULT_SEED,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
) -> None:
    """Find the costliest moves of a saved game.

    Every decision is screened, and the ten worst are then measured on fresh games.
    """
    from simcore.results.tables import Table

    position, setup, caveat = judged(file, bot)
    losses = simcore.review(position, setup.bots[0], seat=seat, games=games, seed=seed, jobs=jobs)
    if as_json:
        return print_json({**setup.about(seed), "games": games, "scores": position.scores, "losses": losses}, caveat)
    shown = losses.select("round", "turn", "seat", "label", "best_label", "loss", "low", "high", "win_chance")
    title = f"\nEach loss is from {games:,} pairs of games played by {setup.bots[0].name}"
    say_tables(
        Table(shown.rename({"label": "played", "best_label": "best"}), title, ["loss", "win_chance"]),
        f"Clear losses, whose interval lies above 0: {(losses['low'] > 0).sum()}. The others may be noise.",
        "A loss holds with this bot playing on. Before you quote one, review with another --bot too.",
        caveat,
    )
