"""`make bench`: speed against OpenSpiel's hearts and against the release, and what runs cost. Prints Markdown."""

import argparse
import json
import pickle
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

import numpy as np
import pyspiel

from benchmarks.measure import machine, note, print_markdown, python
from benchmarks.memory import worst_growth
from benchmarks.release import RELEASE, beside_release
from simcore.cluster import build, run_task, unpacked
from simcore.defaults import DEFAULT_TABLES
from simcore.games import SHIPPED, get_game
from simcore.kernel.play import DECISIONS
from simcore.parallel import Workers
from simcore.runs.store import encode
from simcore.simulation.batch import play_batch
from simcore.simulation.setup import Setup, make_setup
from simcore.simulation.tables import play_tables
from simcore.training.recipe import TrainingRun
from simcore.training.self_play import SelfPlay

ROUNDS, SLICE_SECONDS = 7, 0.25
RUN_ROUNDS, RUN_GAMES, TRAINING_GAMES = 5, 10_000, 8_000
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


def start_up(game: str, scratch: Path) -> dict[str, str]:
    flags = ["run", game, "--games", 50, "--out"]
    runs = [python("-m", "simcore", *flags, scratch / f"warm-{again}") for again in range(3)]
    return {"A later run of 50 `expert` games": f"{median(run.seconds for run in runs):.1f} s"}


def training(game: str) -> dict[str, str]:
    """Fine-tuning the expert, without the confirmation."""
    setup = make_setup(game, bots="expert")
    learning, workers = SelfPlay(TrainingRun([setup], setup.bots[0], TRAINING_GAMES, None, 1)), Workers(2)
    learning.warm_up(workers)
    while learning.done < 1:
        learning.step(workers)
    return {"Games of training a second, two jobs": f"{learning.games / learning.seconds:,.0f}"}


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
    parts = ("hearts", "release", "runs", "memory")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(SHIPPED))
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    asked = parser.parse_args()
    titles = [get_game(game).title for game in asked.games]
    print(machine())
    if "hearts" in asked.only:
        per_core(asked.games)
    with tempfile.TemporaryDirectory() as scratch:
        if "release" in asked.only:
            print_markdown([f"Time, against {RELEASE}", *titles], beside_release(asked.games, Path(scratch)))
        if "runs" in asked.only:
            note("Whole runs")
            figures = [
                whole_run(game) | search_cost(game) | sizes(game) | start_up(game, Path(scratch, game)) | training(game)
                for game in asked.games
            ]
            rows = [[name, *(column[name] for column in figures)] for name in figures[0]]
            print_markdown(["`standard` bots, unless named", *titles], rows)
    if "memory" in asked.only:
        name, growth = worst_growth()
        print(
            f"From one million games to ten, the peak memory of an analysis grows at most {growth:.2f} times: {name}."
        )


if __name__ == "__main__":
    main()
