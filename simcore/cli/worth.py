from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast

from typer import Option

from simcore.bots import EXPERT
from simcore.cli import options
from simcore.cli.headings import about, announce_rules, bot_list
from simcore.cli.printing import print_json, print_table, say, say_notes
from simcore.errors import InputError
from simcore.experiments import WORTH_GAMES, WORTH_MARGIN
from simcore.storage.files import write_whole
from simcore.text import counted, csv_text

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def _estimate(row: dict[str, Any], metric: str, scale: int) -> list[str]:
    value, low, high = (row[metric + end] for end in ("", "_low", "_high"))
    return [f"{scale * value:+.1f}", "" if low is None else f"{scale * low:+.1f} to {scale * high:+.1f}"]


def command(
    game: options.Game,
    kind: Annotated[
        str, Option("--kind", metavar="KIND", help="A decision or a kind of item, such as end_bonus or engineer.")
    ],
    by: Annotated[str | None, Option(metavar="A,B,..", help="round, seat, or a column of the rounds table.")] = None,
    games: Annotated[int, Option(metavar="N", help="How many games to take positions from.")] = WORTH_GAMES,
    items: Annotated[str | None, Option(metavar="A,B,..", help="Only these choices or items.")] = None,
    at: Annotated[int | None, Option("--round", metavar="N", help="Only in this round.")] = None,
    against: Annotated[
        str | None, Option(metavar="CHOICE", help="Compare with this choice, or with: average, bot, without.")
    ] = None,
    positions: Annotated[
        str | None, Option(metavar="first|any", help="A game's first such decision, or any of them.")
    ] = None,
    granted: Annotated[bool, Option("--granted", help="Grant the items, though the kind is also a decision.")] = False,
    margin: Annotated[
        float, Option(metavar="SHARE", help="How far from the median win rate is too strong or too weak.")
    ] = WORTH_MARGIN,
    precision: Annotated[
        float | None, Option(metavar="POINTS", help="Stop when the intervals are this narrow, either way.")
    ] = None,
    players: options.Players = None,
    bots: Annotated[
        str | None, Option(metavar="A,B,..", help=f"A name or profile for all seats, or one each; by default {EXPERT}.")
    ] = None,
    fixed_seats: options.FixedSeats = False,
    rules: options.Rules = None,
    overrides: options.Overrides = None,
    seed: options.Seed = options.SEED,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    csv: Annotated[Path | None, options.written("FILE", "Write the table there.")] = None,
    chart: Annotated[Path | None, options.written("FILE", "Draw it there, as .png, .svg or .pdf.")] = None,
    as_json: options.Json = False,
) -> None:
    """Rank the cards, spaces or other things of a kind, and mark those that are too strong or too weak."""
    from simcore.experiments.worth import worth
    from simcore.plots.theme import chart_paths, save_figure

    asked = options.shared(locals())
    asked |= {name: options.split_names(text) for name, text in (("by", by), ("items", items)) if text is not None}
    if csv and csv.is_dir():
        raise InputError(f"{csv} is a folder. Give the name of a file.")
    if chart:
        chart_paths(chart)
    announce_rules(game, asked)
    how: dict[str, Any] = {"against": against, "positions": positions, "margin": margin, "precision": precision}
    found = worth(game, kind, round=at, granted=granted or None, **how, **asked)
    if csv:
        write_whole(csv, csv_text(found.table))
    files = [*filter(None, [csv]), *(save_figure(cast("Figure", found.plot().figure), chart) if chart else [])]
    setup, notes = found.setup, [*found.notes, found.caveat]
    if as_json:
        question = {"kind": kind, "by": found.by, "granted": found.granted, "against": found.against, "margin": margin}
        return print_json({**about(setup, seed), "games": found.games, **question, "table": found.table}, notes)
    played = f"{counted(found.games, 'game')}, {setup.players} players, {bot_list(setup)} bots, seed {seed}"
    say(f"{setup.game.title}, {played}\n{notes.pop(0)}")
    if not found.table.is_empty():
        say()
        print_table(
            [*found.by, "free grant" if found.granted else "choice", "cases", "VP", "95%", "wins", "95%", "verdict"],
            (
                [
                    *("none" if row[column] is None else row[column] for column in found.by),
                    row["label"],
                    f"{row['cases']:,}",
                    *_estimate(row, "points", 1),
                    *_estimate(row, "win_rate", 100),
                    row["verdict"],
                ]
                for row in found.table.iter_rows(named=True)
            ),
            left=len(found.by) + 1,
        )
        say(f"Wins are in percentage points. Too strong or too weak is clearly over {100 * margin:g} from the median.")
    say_notes(*notes)
    if files:
        say(f"\nWritten to {' and '.join(map(str, files))}")
