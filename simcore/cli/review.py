from typing import Annotated

from typer import Option

from simcore.cli import options
from simcore.cli.headings import about, bot_list, say_changes
from simcore.cli.printing import print_json, print_table, say, say_notes
from simcore.positions import REVIEW_GAMES


def command(
    file: options.PositionFile,
    bot: options.Judge = None,
    seat: Annotated[int | None, Option(metavar="N", help="Only this seat's decisions.")] = None,
    games: Annotated[int, Option(metavar="N", help="How many pairs of games measure each loss.")] = REVIEW_GAMES,
    seed: options.Seed = options.SEED,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
) -> None:
    """Find the costliest moves of a saved game.

    Every decision is screened, and the ten worst are then measured on fresh games.
    """
    from simcore.positions.playouts import seated
    from simcore.positions.position import open_position
    from simcore.positions.review import review

    position = open_position(file)
    setup = seated(position.setup, bot)
    say_changes(setup)
    say(position.headline)
    losses = review(position, setup.bots[0], seat=seat, games=games, seed=seed, jobs=jobs)
    notes = setup.caveat, position.node.caveat
    if as_json:
        print_json({**about(setup, seed), "games": games, "scores": position.scores, "losses": losses}, notes)
        return
    say(f"Each loss is from {games:,} pairs of games played by {bot_list(setup)}, in percentage points.\n")
    print_table(
        ["round", "turn", "seat", "played", "best", "loss", "95% interval", "win chance"],
        (
            [
                *(row[column] for column in ("round", "turn", "seat", "label", "best_label")),
                f"{100 * row['loss']:.1f}",
                f"{100 * row['low']:.1f} to {100 * row['high']:.1f}",
                f"{row['win_chance']:.1%}",
            ]
            for row in losses.to_dicts()
        ),
        left=5,
    )
    say(f"\nClear losses, whose interval lies above 0: {(losses['low'] > 0).sum()}. The others may be noise.")
    say("A loss holds with this bot playing on. Before you quote one, review with another --bot too.")
    say_notes(*notes)
