import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from simcore.cli import options, ranges
from simcore.cli.printing import print_table, say
from simcore.errors import InputError
from simcore.runs import DEFAULT_GAMES

if TYPE_CHECKING:
    from simcore.experiments.sweep import Sweep

FILES = ("sweep.csv", "sweep.png", "sweep.svg")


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
        Path | None, Option(metavar="DIR", help="The folder for the chart and table; by default one in data/sweeps.")
    ] = None,
) -> None:
    """Play the same deals while one or two values move over a range, and write a chart and a table."""
    from simcore.experiments.sweep import shown, sweep
    from simcore.plots.sweep import finding, sweep_chart
    from simcore.plots.theme import save_figure
    from simcore.text import write_csv

    wanted = ranges.parse_ranges(vary)
    out = out or Path("data/sweeps", re.sub(r"[^\w.-]+", "_", "-".join([game, *wanted]))[:100])
    _check_folder(out)
    found = sweep(game, wanted, **options.shared(locals()), **ranges.retuning(retune, retune_games))
    setup = found.setup
    names = ", ".join(dict.fromkeys(bot.name for bot in setup.bots))
    heading = (
        f"{setup.game.title}, {setup.players} players, {names} bots, {found.games:,} games a setting, seed {seed}."
    )
    say(heading)
    _print_tables(found)
    say(f"\n{finding(found.table, found.keys)}.")
    for note in filter(None, [*found.notes, found.caveat]):
        say(f"Note: {note}")
    current = [shown(lever.current) for lever in found.levers]
    subtitle = f"{heading} The same deals throughout; each interval is 95% by itself."
    save_figure(sweep_chart(found.table, found.keys, current, subtitle, found.caveat), out / "sweep")
    write_csv(found.table, out / "sweep.csv")
    say(f"Wrote {', '.join(FILES)} in {out}")


def _check_folder(out: Path) -> None:
    """An earlier sweep is replaced, and nothing else."""
    if any(path.is_file() for path in (out, *out.parents)):
        raise InputError(f"{out} is a file, or lies inside one. Choose a folder for --out.")
    table = out / FILES[0]
    is_sweep = table.is_file() and b"seat,metric,games,value," in table.read_bytes()[:1000]
    if out.exists() and any(out.iterdir()) and not is_sweep:
        raise InputError(f"{out} holds something other than a sweep, and is left as it is. Choose another --out.")


def _print_tables(found: "Sweep") -> None:
    seats = [f"seat {seat + 1}" for seat in range(found.setup.players)]
    for title, metric, value, high, scale, sign in (
        ("Win rate in %", "win_rate", "value", "value_high", 100, ""),
        ("Change in win rate from the rules as they are, in points", "win_rate", "difference", "high", 100, "+"),
        ("Change in mean score", "score", "difference", "high", 1, "+"),
    ):
        rows = []
        for setting, part in found.table.filter(metric=metric).group_by(found.keys, maintain_order=True):
            figures = zip(part[value] * scale, (part[high] - part[value]) * scale, strict=True)
            rows.append([*setting, *(f"{middle:{sign}.1f} ±{reach:.1f}" for middle, reach in figures)])
        say(f"\n{title} (± 95%)")
        print_table([*found.keys, *seats], rows, left=len(found.keys))
