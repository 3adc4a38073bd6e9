"""`make bench`: speed per core against OpenSpiel's hearts, and what a whole run costs. Prints Markdown."""

import argparse
import json
import os
import pickle
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

import numpy as np
import pyspiel

from benchmarks.measure import machine, note, print_markdown, python
from simcore.cluster import build, run_task, unpacked
from simcore.defaults import DEFAULT_TABLES
from simcore.games import GAMES, get_game
from simcore.kernel.play import DECISIONS
from simcore.runs.store import encode
from simcore.simulation.batch import play_batch
from simcore.simulation.setup import Setup, make_setup
from simcore.simulation.tables import play_tables

ROUNDS, SLICE_SECONDS = 7, 0.25
RUN_ROUNDS, RUN_GAMES = 5, 10_000
SEARCH_SECONDS = 10.0


def hearts_per_second(games: int = 2_000) -> float:
    """Whole games inside C++: the game, its random bots and the loop that plays them."""
    hearts, bots = pyspiel.load_game("hearts"), [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]
    start = perf_counter()
    for seed in range(games):
        pyspiel.evaluate_bots(hearts.new_initial_state(), bots, seed)
    return games / (perf_counter() - start)


def pace(setup: Setup, seed: int, seconds: float) -> tuple[float, float]:
    """Games and decisions per second on one thread, without tables."""
    play_batch(setup, seed, np.arange(0))
    start, games, decisions = perf_counter(), 0, 0
    while perf_counter() - start < seconds:
        count = 1 + games // 2
        decisions += int(play_batch(setup, seed, np.arange(games, games + count)).totals[DECISIONS])
        games += count
    elapsed = perf_counter() - start
    return games / elapsed, decisions / elapsed


def per_core(games: list[str]) -> None:
    note("Games per second")
    setups = {(game, bot): make_setup(game, bots=bot) for game in games for bot in ("random", "standard", "expert")}
    samples, peer = defaultdict(list), [hearts_per_second()]
    for seed in range(ROUNDS):
        for case, setup in setups.items():
            rate, decisions = pace(setup, seed, SLICE_SECONDS)
            peer.append(hearts_per_second())
            samples[case].append((rate, decisions, rate / np.mean(peer[-2:])))
    rows = [["OpenSpiel `hearts`, random", f"{median(peer):,.0f}", "", "1", ""]]
    for (game, bot), measured in samples.items():
        rates, decisions, ratios = zip(*measured, strict=True)
        figures = [f"{median(rates):,.0f}", f"{median(decisions) / 1e6:.2f} million", f"{median(ratios):.3f}"]
        rows.append([f"{get_game(game).title}, `{bot}`", *figures, f"{min(ratios):.3f} to {max(ratios):.3f}"])
    print_markdown(["One core", "Games a second", "Decisions a second", "Ratio to `hearts`", "Range"], rows)


def search_cost(game: str) -> dict[str, str]:
    standard = make_setup(game, bots="standard")
    searching = make_setup(game, bots=["search", *["standard"] * (standard.players - 1)])
    before, during, after = (
        pace(standard, 1, 0.25)[0],
        pace(searching, 1, SEARCH_SECONDS)[0],
        pace(standard, 2, 0.25)[0],
    )
    return {"A game with one `search` bot, in `standard` games": f"{(before + after) / 2 / during:,.0f}"}


def start_up(game: str, scratch: Path, cold: bool) -> dict[str, str]:
    def run(name: str, **environment: object) -> float:
        flags = ["--bots", "standard", "--games", 100, "--out", scratch / name]
        return python("-m", "simcore", "run", game, *flags, **environment).seconds

    first = {"First 100-game run, which compiles": f"{run('cold'):.0f} s"} if cold else {}
    return first | {"Later 100-game run": f"{median(run(f'warm-{again}') for again in range(3)):.1f} s"}


def whole_run(game: str) -> dict[str, str]:
    def run(jobs: int) -> dict[str, float]:
        return json.loads(
            python("-m", "benchmarks.whole_run", game, jobs * RUN_GAMES, jobs, POLARS_MAX_THREADS=jobs).output
        )

    pairs = [(run(1), run(2)) for _ in range(RUN_ROUNDS)]
    return {
        "Games a second with the default tables, one job": f"{median(RUN_GAMES / a['seconds'] for a, _ in pairs):,.0f}",
        "The same, two jobs": f"{median(2 * RUN_GAMES / b['seconds'] for _, b in pairs):,.0f}",
        "Two jobs against one": f"{median(2 * a['seconds'] / b['seconds'] for a, b in pairs):.2f} times",
        "Share of a run spent on the tables": f"{median(a['table_share'] for a, _ in pairs):.1%}",
    }


def sizes(game: str, games: int = 5_000) -> dict[str, str]:
    task = pickle.dumps((play_tables, (make_setup(game, bots="standard"), 1, 0, games, DEFAULT_TABLES)))
    drivers_build, start = build(game), perf_counter()
    sent = run_task(game, drivers_build, task)
    seconds, start = perf_counter() - start, process_time()
    stored = sum(len(encode(frame)) for frame in unpacked(*sent).values())
    driver_seconds, sent_bytes = process_time() - start, len(sent[0])
    return {
        "Bytes per game on disk": f"{stored / games:,.0f}",
        "Bytes per game from a worker": f"{sent_bytes / games:,.0f}",
        "Worker cores that fill 1 Gbit/s": f"{125e6 / (sent_bytes / seconds):,.0f}",
        "Worker cores for each core of the driver": f"{seconds / driver_seconds:,.0f}",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(GAMES))
    parser.add_argument("--warm", action="store_true", help="use the usual cache, and skip the compile time")
    parser.add_argument("--per-core", action="store_true", help="only the ratios to hearts")
    asked = parser.parse_args()
    print(machine())
    if asked.per_core:
        per_core(asked.games)
        return
    with tempfile.TemporaryDirectory() as scratch:
        if not asked.warm:
            os.environ["SIMCORE_CACHE"] = str(Path(scratch, "cache"))
        figures = {}
        for game in asked.games:
            note(f"Starting {game}")
            figures[game] = start_up(game, Path(scratch, game), cold=not asked.warm)
        per_core(asked.games)
        for game in asked.games:
            note(f"Whole runs of {game}")
            figures[game] |= whole_run(game) | search_cost(game) | sizes(game)
    print_markdown(
        ["`standard` bots", *(get_game(game).title for game in figures)],
        [[name, *(column[name] for column in figures.values())] for name in figures[asked.games[0]]],
    )


if __name__ == "__main__":
    main()
