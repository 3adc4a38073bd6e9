from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import simcore
from simcore.cli import options
from simcore.cli.printing import show
from simcore.errors import InputError
from simcore.storage.outputs import Output
from simcore.text import csv_text


def command(
    source: Annotated[Path, Argument(metavar="DIR|FILE", help="The folder of a run, or a club's CSV or .xlsx file.")],
    game: Annotated[str | None, Option("--game", metavar="GAME", help="The game of a club's file.")] = None,
    players: Annotated[int | None, Option(metavar="N", help="Only the club's games with so many players.")] = None,
    sheet: Annotated[str | None, Option(metavar="NAME", help="The worksheet with the results.")] = None,
    out: Annotated[
        str | None,
        options.written("FILE", "A .png, .svg or .pdf; or a .csv for the numbers."),
    ] = None,
    by: Annotated[str, Option(metavar="COLUMNS", help="The columns to group by, such as item,round.")] = "seat",
    table: Annotated[str, Option(metavar="NAME", help="The table that has those columns.")] = "seats",
    where: Annotated[str | None, Option(metavar="SQL", help="Only these rows, as in \"kind = 'engineer'\".")] = None,
    title: Annotated[str | None, Option(metavar="TEXT", help="By default the title states the finding.")] = None,
    replace: options.Replace = False,
    as_json: options.Json = False,
) -> None:
    """Chart the observed win rates of a run or of a club's games, grouped by any columns."""
    from simcore.analysis.observed import Observed
    from simcore.plots.files import chart_output, rendered

    if out is None and not as_json:
        raise InputError("Give --out FILE for a chart or a CSV file, or --json for the numbers.")
    is_table = Path(out or "").suffix.lower() == ".csv"
    output = None if out is None else (Output.file if is_table else chart_output)("chart", out, replace)
    if game is None and (source.is_file() or players or sheet):
        raise InputError(f"A club's file needs --game, and a run takes no --players or --sheet. Check {source}.")
    games = (
        simcore.open_run(source) if game is None else simcore.open_results(game, source, players=players, sheet=sheet)
    )
    found = Observed(games, list(dict.fromkeys(options.split_names(by))), table, where)
    if output and is_table:
        found.files = output.write_file(csv_text(found.table))
    elif output:
        found.files = output.write(rendered(found.plot(title=title), output.names))
    show(found, as_json)
