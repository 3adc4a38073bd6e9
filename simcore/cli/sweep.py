import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from simcore.arguments import DEFAULT_GAMES
from simcore.cli import options, ranges
from simcore.cli.headings import about, announce_rules, bot_list, chart_footer
from simcore.cli.printing import print_json, print_table, say, say_notes
from simcore.errors import InputError
from simcore.storage.files import is_vacant, write_folder

if TYPE_CHECKING:
    from simcore.experiments.sweep import Sweep

TABLE, CHARTS = "sweep.csv", (".png", ".svg")


def command(
    game: options.Game,
    vary: ranges.Vary = None,
    games: Annotated[int, Option(metavar="N", help="How many games for each setting.")] = DEFAULT_GAMES,
    players: options.Players = None,
    bots: options.Bots = None,
    fixed_seats: options.FixedSeats = False,
    rules: options.Rules = None,
    overrides: options.Overrides = None,
    seed: options.Seed = options.SEED,
    retune: ranges.Retune = False,
    retune_games: ranges.RetuneGames = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    out: Annotated[
        Path | None,
        options.written("DIR", "The folder for the chart and table; by default one in data/sweeps."),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Play the same deals while one or two values move over a range, and write a chart and a table."""
    from simcore.experiments.sweep import shown, sweep
    from simcore.plots.sweep import finding, sweep_chart
    from simcore.plots.theme import render
    from simcore.text import csv_text

    wanted = ranges.parse_ranges(vary)
    out = out or Path("data/sweeps", re.sub(r"[^\w.-]+", "_", "-".join([game, *wanted]))[:100])
    _check_folder(out)
    asked = options.shared(locals())
    announce_rules(game, asked)
    found = sweep(game, wanted, **asked, **ranges.retuning(retune, retune_games))
    setup, notes = found.setup, [*found.notes, found.caveat]
    heading = f"{setup.game.title}, {setup.players} players, {bot_list(setup)} bots, {found.games:,} games a setting"
    subtitle = f"{heading}, seed {seed}. The same deals throughout; each interval is 95% by itself."
    current = [shown(lever.current) for lever in found.levers]
    figure = sweep_chart(found.table, found.keys, current, subtitle, chart_footer(setup, found.caveat))
    # The table goes first, since it marks the folder as a sweep's.
    write_folder(out, {TABLE: csv_text(found.table), **{f"sweep{kind}": render(figure, kind) for kind in CHARTS}})
    files, result = [TABLE, *(f"sweep{kind}" for kind in CHARTS)], f"{finding(found.table, found.keys)}."
    if as_json:
        swept = {"games": found.games, "keys": found.keys, "finding": result, "table": found.table}
        print_json({**about(setup, seed), **swept, "files": [out / name for name in files]}, notes)
    else:
        say(f"{heading}, seed {seed}.")
        _print_tables(found)
        say(f"\n{result}")
        say_notes(*notes)
    say(f"Wrote {', '.join(files)} in {out}")


def _check_folder(out: Path) -> None:
    """An earlier sweep is replaced, and nothing else."""
    if any(path.is_file() for path in (out, *out.parents)):
        raise InputError(f"{out} is a file, or lies inside one. Choose a folder for --out.")
    table = out / TABLE
    is_sweep = table.is_file() and b"seat,metric,games,value," in table.read_bytes()[:1000]
    if not is_vacant(out) and not is_sweep:
        raise InputError(f"{out} holds something other than a sweep, and is left as it is. Choose another --out.")


def _print_tables(found: "Sweep") -> None:
    seats = [f"seat {seat + 1}" for seat in range(found.setup.players)]
    for title, metric, columns, scale in (
        ("Win rate in %", "win_rate", ("value", "value_low", "value_high"), 100),
        ("Change in win rate from the rules as they are, in points", "win_rate", ("difference", "low", "high"), 100),
        ("Change in mean score", "score", ("difference", "low", "high"), 1),
    ):
        rows = [
            [*setting, *(_cell(*row, is_rate="value" in columns) for row in (part.select(columns) * scale).iter_rows())]
            for setting, part in found.table.filter(metric=metric).group_by(found.keys, maintain_order=True)
        ]
        say(f"\n{title} (± 95%)")
        print_table([*found.keys, *seats], rows, left=len(found.keys))


def _cell(middle: float, low: float | None, high: float | None, *, is_rate: bool) -> str:
    text = f"{middle:.1f}" if is_rate else f"{middle:+.1f}"
    if low is None or high is None:
        return f"{text} ±?"
    reach = max(high - middle, middle - low)
    return (
        f"{text} ({low:.0f} to {high:.0f})" if is_rate and reach > min(middle, 100 - middle) else f"{text} ±{reach:.1f}"
    )
