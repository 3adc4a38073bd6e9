import warnings
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from simcore.cli import options
from simcore.cli.headings import about, chart_footer, readable_setup, say_changes
from simcore.cli.printing import print_json, print_win_rates, say, say_notes
from simcore.errors import InputError
from simcore.storage.files import write_whole
from simcore.text import csv_text

if TYPE_CHECKING:
    import polars as pl

    from simcore.runs.run import Run

PRINTED_ROWS = 40


def command(
    folder: options.RunFolder,
    out: Annotated[
        Path | None,
        options.written("FILE", "A .png, .svg or .pdf; or a .csv for the numbers."),
    ] = None,
    by: Annotated[str, Option(metavar="COLUMNS", help="The columns to group by, such as item,round.")] = "seat",
    table: Annotated[str, Option(metavar="NAME", help="The table that has those columns.")] = "seats",
    where: Annotated[str | None, Option(metavar="SQL", help="Only these rows, as in \"kind = 'engineer'\".")] = None,
    title: Annotated[str | None, Option(metavar="TEXT", help="By default the title states the finding.")] = None,
    as_json: options.Json = False,
) -> None:
    """Chart a run's observed win rates, grouped by any columns."""
    from simcore.plots.rates import win_rate_chart
    from simcore.plots.theme import chart_paths, save_figure
    from simcore.runs.run import open_run
    from simcore.simulation.labels import as_shown
    from simcore.stats.rates import SeatWarning

    if out is None and not as_json:
        raise InputError("Give --out FILE for a chart or a CSV file, or --json for the numbers.")
    drawn, columns = out and out.suffix.lower() != ".csv", list(dict.fromkeys(options.split_names(by)))
    if out and drawn:
        chart_paths(out)
    run = open_run(folder)
    if setup := readable_setup(run):
        say_changes(setup)
    with warnings.catch_warnings(record=True, action="always", category=SeatWarning) as caught:
        rates = run.win_rates(columns, table=table, where=where)
    if rates.is_empty():
        raise InputError(f"No rows of {table} match{f' {where!r}' if where else ''}, so there is nothing to chart.")
    named = _namer(run, columns, table, where)
    shown, footer = as_shown(named(rates)), [run.caveat]
    for warning in (warning.message for warning in caught):
        if isinstance(warning, SeatWarning):
            footer.append("Some groups are nearly always one seat, so their win rates include the worth of that seat.")
            warning = SeatWarning.about(columns, as_shown(named(warning.cases)))
        warnings.warn(warning, stacklevel=1)
    written = [out] if out else []
    if out and drawn:
        subtitle, caveat = run.headline + (f"; {table} where {where}" if where else ""), chart_footer(setup, *footer)
        figure = win_rate_chart(shown, columns, fair=1 / run.players, title=title, subtitle=subtitle, caveat=caveat)
        written = save_figure(figure, out)
    elif out:
        write_whole(out, csv_text(rates))
    if as_json:
        found = {"games": run.game_count, "path": run.path, "by": columns, "win_rates": named(rates), "files": written}
        print_json({**(about(setup, run.seed) if setup else {"game": run.description.game}), **found}, [run.caveat])
    else:
        if rates.height <= PRINTED_ROWS:
            print_win_rates(shown, columns)
        say_notes(run.caveat)
    for path in written:
        say(f"Wrote {path}")


def _namer(run: "Run", by: list[str], table: str, where: str | None) -> "Callable[[pl.DataFrame], pl.DataFrame]":
    from simcore.simulation.labels import WITHIN, with_names

    if (setup := readable_setup(run)) is None:
        return lambda frame: frame
    # The rows that `where` picks say which kind an item is of, though the groups do not.
    keys = [key for column, key in WITHIN.items() if column in by and key not in by]
    within = {key: sorted(run.rows(table, where).select(key).unique().collect(engine="streaming")[key]) for key in keys}
    return lambda frame: with_names(frame, setup, within)
