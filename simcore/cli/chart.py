import warnings
from pathlib import Path
from typing import Annotated

from typer import Option

from simcore.cli import options
from simcore.cli.printing import print_win_rates, say
from simcore.errors import InputError
from simcore.text import write_csv

PRINTED_ROWS = 40


def command(
    folder: options.RunFolder,
    out: Annotated[Path, Option(metavar="FILE", help="A .png, .svg or .pdf; or a .csv for the numbers.")],
    by: Annotated[str, Option(metavar="COLUMNS", help="The columns to group by, such as item,round.")] = "seat",
    table: Annotated[str, Option(metavar="NAME", help="The table that has those columns.")] = "seats",
    where: Annotated[str | None, Option(metavar="SQL", help="Only these rows, as in \"kind = 'engineer'\".")] = None,
    title: Annotated[str | None, Option(metavar="TEXT", help="By default the title states the finding.")] = None,
) -> None:
    """Chart a run's observed win rates, grouped by any columns."""
    from simcore.plots.rates import win_rate_chart
    from simcore.plots.theme import check_chart_path, save_figure
    from simcore.runs.run import open_run
    from simcore.stats.rates import SeatWarning

    as_csv, columns = out.suffix.lower() == ".csv", list(dict.fromkeys(options.split_names(by)))
    if not as_csv:
        check_chart_path(out)
    run = open_run(folder)
    if out.resolve().parent in [(run.path / name).resolve() for name in run.tables]:
        raise InputError(f"{out.parent} is a table's folder, where another file would break readers. Choose another.")
    with warnings.catch_warnings(record=True, action="always", category=SeatWarning) as caught:
        rates = run.win_rates(columns, table=table, where=where)
    if rates.is_empty():
        raise InputError(f"No rows of {table} match{f' {where!r}' if where else ''}, so there is nothing to chart.")
    notes = [run.caveat] if run.caveat else []
    if any(warning.category is SeatWarning for warning in caught):
        notes.append("Some groups are nearly always one seat, so their win rates include the worth of that seat.")
    if as_csv:
        out.parent.mkdir(parents=True, exist_ok=True)
        write_csv(rates, out)
    else:
        subtitle = run.headline + (f"; {table} where {where}" if where else "")
        figure = win_rate_chart(
            rates, columns, fair=1 / run.players, title=title, subtitle=subtitle, caveat=" ".join(notes)
        )
        save_figure(figure, out)
    if rates.height <= PRINTED_ROWS:
        print_win_rates(rates, columns)
    for warning in caught:
        warnings.warn(warning.message, stacklevel=1)
    if run.caveat:
        say(f"Note: {run.caveat}")
    say(f"Wrote {out}")
