import re
from typing import Annotated

from typer import Argument

import simcore
from simcore.cli import options
from simcore.cli.headings import say_changes
from simcore.cli.printing import print_json, say, say_written
from simcore.errors import InputError
from simcore.storage.outputs import Output


def command(
    folder: options.RunFolder,
    number: Annotated[
        str,
        Argument(
            metavar="NUMBER", help="A game's number, from 0; or typical, closest or comeback.", show_default=False
        ),
    ],
    draw: Annotated[
        str | None,
        options.written("FILE", "Also draw the score race and the final boards: .png, .svg or .pdf."),
    ] = None,
    html: Annotated[
        str | None, options.written("FILE", "Also write one page that steps through the game, offline.")
    ] = None,
    replace: options.Replace = False,
    as_json: options.Json = False,
) -> None:
    """Tell one stored game, move by move.

    The game is played again from its seed and checked against the stored rows, so no moves need to be stored.
    """
    from simcore.plots.files import chart_output, rendered
    from simcore.simulation.labels import with_names

    if html is not None and not html.lower().endswith((".html", ".htm")):
        raise InputError(f"--html takes the name of a file that ends in .html, not {html!r}.")
    picture = None if draw is None else chart_output("picture of a replay", draw, replace)
    page = None if html is None else Output.file("page of a replay", html, replace)
    replay = simcore.open_run(folder).replay(int(number) if re.fullmatch(r"\s*[-+]?\d{1,20}\s*", number) else number)
    files = picture.write(rendered(replay.draw(), picture.names)) if picture else []
    files += page.write_file(simcore.replay_html(replay)) if page else []
    say_changes(replay.setup)
    if as_json:
        tables = {name: with_names(table, replay.setup) for name, table in replay.tables.items()}
        found = {"number": replay.number, "outcome": replay.outcome, **tables, "files": files}
        print_json({**replay.setup.about(replay.seed), **found}, replay.caveat)
    else:
        say(replay)
    say_written(files)
