from pathlib import Path
from typing import Annotated

from typer import Option

import simcore
from simcore.cli import options
from simcore.cli.printing import show
from simcore.errors import InputError
from simcore.storage.outputs import Output
from simcore.text import csv_text


def command(
    folder: options.RunFolder,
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
    """Chart a run's observed win rates, grouped by any columns."""
    from simcore.analysis.observed import Observed
    from simcore.plots.files import chart_output, rendered

    if out is None and not as_json:
        raise InputError("Give --out FILE for a chart or a CSV file, or --json for the numbers.")
    is_table = Path(out or "").suffix.lower() == ".csv"
    output = None if out is None else (Output.file if is_table else chart_output)("chart", out, replace)
    found = Observed(simcore.open_run(folder), list(dict.fromkeys(options.split_names(by))), table, where)
    if output and is_table:
        found.files = output.write_file(csv_text(found.table))
    elif output:
        found.files = output.write(rendered(found.plot(title=title), output.names))
    show(found, as_json)
