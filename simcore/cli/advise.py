from typing import Annotated

from typer import Option

from simcore.cli import options
from simcore.cli.headings import about, bot_list, say_changes
from simcore.cli.printing import print_json, print_table, say, say_notes
from simcore.positions import ADVICE_GAMES


def command(
    file: options.PositionFile,
    bot: options.Judge = None,
    games: Annotated[int, Option(metavar="N", help="How many games to play on from each choice.")] = ADVICE_GAMES,
    seed: options.Seed = options.SEED,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
) -> None:
    """Find the best choice in a saved position.

    Every choice is played on from the same redeals of what the mover cannot see.
    """
    from simcore.positions.advice import summary
    from simcore.positions.playouts import seated
    from simcore.positions.position import open_position

    position = open_position(file)
    setup = seated(position.setup, bot)
    say_changes(setup)
    say(position.headline)
    advice = position.advise(setup.bots[0], games, seed, jobs=jobs)
    notes = setup.caveat, position.node.caveat
    if as_json:
        where = {"round": position.round, "seat": position.seat, "decision": position.decision}
        print_json({**about(setup, seed), **where, "finding": summary(advice), "advice": advice}, notes)
        return
    say(f"{games:,} games from each choice, played by {bot_list(setup)}. Losses are in percentage points.\n")
    rows = advice.to_dicts()
    print_table(
        ["choice", "win rate", "95% interval", "score", "loss", "95% interval"],
        (
            [
                row["label"],
                f"{row['win_rate']:.1%}",
                f"{row['low']:.1%} to {row['high']:.1%}",
                f"{row['score']:.1f}",
                f"{100 * row['loss']:.1f}",
                f"{100 * row['loss_low']:.1f} to {100 * row['loss_high']:.1f}",
            ]
            for row in rows
        ),
    )
    say(f"\n{summary(advice)}")
    for row in rows[:3]:
        if row["then"]:
            say(f"After {row['label']}, likely: {'; '.join(row['then'])}.")
    say_notes(*notes)
