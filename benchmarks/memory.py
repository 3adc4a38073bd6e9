"""`make bench-memory`: peak memory of long runs, and of analyses on ten million games. Prints Markdown."""

import argparse
import tempfile
from pathlib import Path

from benchmarks.measure import Finished, machine, note, print_markdown, python

ANALYSES = {
    "seat": ["--by", "seat"],
    "item and round, from `items`": ["--by", "item,round", "--table", "items"],
    "round and seat, from `rounds`": ["--by", "round,seat", "--table", "rounds"],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="russian-railroads")
    parser.add_argument("--bots", default="random", help="the fastest bots press hardest on the writer")
    parser.add_argument("--scale", type=float, default=1.0, help="a share of the games, for a quick look")
    asked = parser.parse_args()
    short, long, longest = (int(games * asked.scale) for games in (300_000, 3_000_000, 10_000_000))
    rows: dict[str, Finished] = {}

    def measure(name: str, *arguments: object) -> None:
        note(name)
        rows[name] = python("-m", "simcore", *arguments)

    play = ["run", asked.game, "--bots", asked.bots, "--games"]
    with tempfile.TemporaryDirectory() as scratch:
        python("-m", "simcore", *play, 1, "--out", Path(scratch, "compiled"))
        run = Path(scratch, "long")
        measure(f"Play {short:,} games", *play, short, "--out", Path(scratch, "short"))
        measure(f"Play {long:,} games", *play, long, "--out", run)
        measure(f"Extend them to {longest:,}", *play, longest, "--out", run)
        for name, arguments in ANALYSES.items():
            measure(f"Their win rates by {name}", "chart", run, *arguments, "--out", Path(scratch, "rates.csv"))
    print(machine())
    print_markdown(
        [f"{asked.game}, `{asked.bots}` bots", "Peak memory", "Time"],
        [[name, f"{row.peak_megabytes:,.0f} MB", f"{row.seconds:,.0f} s"] for name, row in rows.items()],
    )
    first, second, *_ = rows.values()
    growth = second.peak_megabytes / first.peak_megabytes - 1
    print(f"From {short:,} games to {long:,}, the peak changes by {growth:+.0%}.")


if __name__ == "__main__":
    main()
