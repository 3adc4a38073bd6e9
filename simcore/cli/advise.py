from typing import Annotated

from typer import Option

from simcore.cli import options
from simcore.cli.headings import judged
from simcore.cli.printing import print_json, say_tables
from simcore.defaults import ADVICE_GAMES, DEFAULT_SEED


def command(
    file: options.PositionFile,
    bot: options.Judge = None,
    games: Annotated[int, Option(metavar="N", help="How many games to play on from each choice.")] = ADVICE_GAMES,
    seed: options.Seed = DEFAULT_SEED,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
) -> None:
    """Find the best choice in a saved position.

    Every choice is played on from the same redeals of what the mover cannot see.
    """
    from simcore.positions.advice import summary
    from simcore.results.tables import Table

    position, setup, caveat = judged(file, bot)
    advice = position.advise(setup.bots[0], games, seed, jobs=jobs)
    if as_json:
        where = {"round": position.round, "seat": position.seat, "decision": position.decision}
        return print_json({**setup.about(seed), **where, "finding": summary(advice), "advice": advice}, caveat)
    title = f"\n{games:,} games from each choice, played by {setup.bots[0].name}"
    table = Table(
        advice.drop("choice", "close", "games", "then").rename({"label": "choice"}), title, ["win_rate", "loss"]
    )
    lines = (f"After {label}, likely: {'; '.join(then)}." for label, then in advice["label", "then"].rows()[:3] if then)
    say_tables(table, summary(advice), "\n".join(lines), caveat)
