from pathlib import Path
from typing import Annotated

from typer import Argument

from simcore.cli import options
from simcore.cli.headings import about, say_changes
from simcore.cli.printing import print_json, say


def command(
    folder: options.RunFolder,
    number: Annotated[
        str,
        Argument(
            metavar="NUMBER", help="A game's number, from 0; or typical, closest or comeback.", show_default=False
        ),
    ],
    draw: Annotated[
        Path | None,
        options.written("FILE", "Also draw the score race and the final boards: .png, .svg or .pdf."),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Tell one stored game, move by move.

    The game is played again from its seed and checked against the stored rows, so no moves need to be stored.
    """
    from simcore.runs.labels import with_names
    from simcore.runs.run import open_run

    if draw:
        from simcore.plots.theme import chart_paths, save_figure

        chart_paths(draw)
    try:
        game: int | str = int(number)
    except ValueError:
        game = number
    replay = open_run(folder).replay(game)
    drawn = save_figure(replay.draw(), draw) if draw else []
    say_changes(replay.setup)
    if as_json:
        tables = {name: with_names(table, replay.setup) for name, table in replay.tables.items()}
        found = {"number": replay.number, "outcome": replay.outcome, **tables, "files": drawn}
        print_json({**about(replay.setup, replay.seed), **found}, [replay.caveat])
    else:
        say(replay)
    if drawn:
        say(f"\nDrawn in {' and '.join(map(str, drawn))}")
