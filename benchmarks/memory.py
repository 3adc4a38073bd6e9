"""`make bench-memory`: peak memory of long runs, and of each analysis on ten million games against one million."""

import argparse
import shutil
import tempfile
from pathlib import Path

from benchmarks.measure import Finished, machine, note, print_markdown, python

SHORT, LONG = 1_000_000, 10_000_000
CHARTS = {
    "`chart` by seat": ["--by", "seat"],
    "`chart` by item and round": ["--by", "item,round", "--table", "items"],
    "`chart` by round and seat": ["--by", "round,seat", "--table", "rounds"],
}
# A comparison of a run with itself reads as much as any other.
OPENING = """
import sys, polars as pl, simcore
from simcore import analysis
from simcore.experiments.compare.result import Comparison
from simcore.experiments.sweep import _rows as sweep_rows
run = simcore.open_run(sys.argv[1])
comparison = Comparison(run, run)
"""
CALLS = {
    "`seat_rates`, as `run` prints them": "analysis.seat_rates(run)",
    "`handicap`": "analysis.handicap(run)",
    "`decided_by`": "analysis.decided_by(run, pl.col('score') // 10)",
    "`agreement`": "analysis.agreement(run, 'random', games=20)",
    "`mean` by round": "analysis.mean(run.rounds, 'score', 'round')",
    "`difference` by seat": "analysis.difference(run.seats, run.seats, 'win', 'seat', paired=True)",
    "`find_game`": "run.find_game('typical')",
    "`compare`": "str(comparison)",
    "`compare --details`": "comparison.details = True; str(comparison)",
    "A setting of `sweep`": "sweep_rows(comparison)",
}


def analyses(short: Path, long: Path) -> dict[str, tuple[Finished, Finished]]:
    """Each analysis of two stored runs with the default tables, in a process of its own."""
    found = {}
    for name, arguments in CHARTS.items():
        note(name)
        first, second = (python("-m", "simcore", "chart", run, *arguments, "--json") for run in (short, long))
        found[name] = first, second
    for name, call in CALLS.items():
        note(name)
        found[name] = python("-c", OPENING + call, short), python("-c", OPENING + call, long)
    return found


def growth(short: Finished, long: Finished) -> float:
    return long.peak_megabytes / short.peak_megabytes


def play(folder: Path, game: str, bots: str, scale: float) -> dict[Path, Finished]:
    """The short run and the long one, which begins as a copy of it. Games that the folder has are kept."""
    short, long = folder / "short", folder / "long"
    command = ["-m", "simcore", "run", game, "--bots", bots, "--games"]
    python(*command, 1, "--out", folder / "compiled")
    note("Playing")
    first = python(*command, int(SHORT * scale), "--out", short)
    if not long.exists():
        shutil.copytree(short, long)
    return {short: first, long: python(*command, int(LONG * scale), "--out", long)}


def worst_growth(game: str = "russian-railroads", scale: float = 1.0) -> tuple[str, float]:
    """The analysis whose peak memory grows most from the short run to the long one, and by what factor."""
    with tempfile.TemporaryDirectory() as scratch:
        found = analyses(*play(Path(scratch), game, "random", scale))
    return max(((name, growth(*pair)) for name, pair in found.items()), key=lambda row: row[1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="russian-railroads")
    parser.add_argument("--bots", default="random", help="the fastest bots press hardest on the writer")
    parser.add_argument("--scale", type=float, default=1.0, help="a share of the games, for a quick look")
    parser.add_argument("--out", type=Path, help="keep the runs in this folder, or use those that it has")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        runs = play(asked.out or Path(scratch), asked.game, asked.bots, asked.scale)
        found = analyses(*runs)
    short, long = (f"{int(games * asked.scale):,} games" for games in (SHORT, LONG))
    print(machine())
    print_markdown(
        [f"{asked.game}, `{asked.bots}` bots", f"Peak at {short}", f"At {long}", "Ratio", f"Time at {long}"],
        [
            [
                name,
                *(f"{run.peak_megabytes:,.0f} MB" for run in pair),
                f"{growth(*pair):.2f}",
                f"{pair[1].seconds:.0f} s",
            ]
            for name, pair in {"`run`": tuple(runs.values()), **found}.items()
        ],
    )
    print(f"The peak of an analysis grows at most {max(growth(*pair) for pair in found.values()):.2f} times.")


if __name__ == "__main__":
    main()
