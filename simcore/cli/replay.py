from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from simcore.cli import options
from simcore.cli.printing import say


def command(
    folder: options.RunFolder,
    number: Annotated[
        str,
        Argument(
            metavar="NUMBER", help="A game's number, from 0; or typical, closest or comeback.", show_default=False
        ),
    ],
    draw: Annotated[
        Path | None, Option(metavar="FILE", help="Also draw the score race and the final boards: .png, .svg or .pdf.")
    ] = None,
) -> None:
    """Tell one stored game, move by move.

    The game is played again from its seed and checked against the stored rows, so no moves need to be stored.
    """
    from simcore.runs.run import open_run

    if draw:
        from simcore.plots.theme import check_chart_path, save_figure

        if draw.suffix:
            check_chart_path(draw)
    try:
        game: int | str = int(number)
    except ValueError:
        game = number
    replay = open_run(folder).replay(game)
    drawn = save_figure(replay.draw(), draw) if draw else []  # first, as `| head` ends the printing
    say(replay)
    if drawn:
        say(f"\nDrawn in {' and '.join(map(str, drawn))}")
