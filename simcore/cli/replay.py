from pathlib import Path
from typing import Annotated

from typer import Argument

from simcore.cli import options
from simcore.cli.headings import about, say_changes
from simcore.cli.printing import print_json, say
from simcore.errors import InputError
from simcore.storage.files import write_whole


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
    html: Annotated[
        Path | None, options.written("FILE", "Also write one page that steps through the game, offline.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Tell one stored game, move by move.

    The game is played again from its seed and checked against the stored rows, so no moves need to be stored.
    """
    from simcore.runs.run import open_run
    from simcore.simulation.labels import with_names

    if draw:
        from simcore.plots.theme import chart_paths, save_figure

        chart_paths(draw)
    if html and html.suffix.lower() not in (".html", ".htm"):  # nor can a slip then overwrite a file of the run
        raise InputError(f"--html takes the name of a file that ends in .html, not {html}.")
    try:
        game: int | str = int(number)
    except ValueError:
        game = number
    replay = open_run(folder).replay(game)
    drawn = save_figure(replay.draw(), draw) if draw else []
    if html:
        from simcore.web.replay_file import replay_html

        write_whole(html, replay_html(replay))
        drawn.append(html)
    say_changes(replay.setup)
    if as_json:
        tables = {name: with_names(table, replay.setup) for name, table in replay.tables.items()}
        found = {"number": replay.number, "outcome": replay.outcome, **tables, "files": drawn}
        print_json({**about(replay.setup, replay.seed), **found}, [replay.caveat])
    else:
        say(replay)
    if drawn:
        say(f"\nDrawn in {' and '.join(map(str, drawn))}")
