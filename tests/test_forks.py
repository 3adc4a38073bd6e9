"""A forked child plays, or is told to spawn. It never waits for ever."""

import sys

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks by default")]

FORKS = """
import multiprocessing, sys
import polars as pl
import simcore
from simcore import analysis, forks, lookup, plots

GAME, HOW = "russian-railroads", {"games": 2, "players": 2, "bots": "random", "progress": False}

def child(call):
    try:
        eval(call)
        print(call, "->", "worked", flush=True)
    except simcore.InputError as error:
        print(call, "->", "refused" if '"spawn"' in str(error) else error, flush=True)

def forked(call):
    process = multiprocessing.get_context("fork").Process(target=child, args=[call])
    process.start()
    process.join(60 if forks.ANSWER_SECONDS > 1 else 10)
    if process.is_alive():
        process.kill()
        print(call, "->", "hung", flush=True)

forks.ANSWER_SECONDS = 30
forked("simcore.simulate(GAME, seed=5, **HOW).seats.collect()")
run, comparison = simcore.simulate(GAME, **HOW), simcore.compare(GAME, rules="no-majority", **HOW)
worth, rates = simcore.worth(GAME, "start_bonus", **HOW), analysis.seat_rates(run)
position, replay, seats = simcore.new_game(GAME, 2).play("rouble"), run.replay(0), run.seats.collect()
forks.ANSWER_SECONDS = 0.2
for call in sys.argv[1:]:
    forked(call)
"""
CALLS = [
    "simcore.simulate(GAME, seed=6, **HOW)",
    "simcore.simulate(GAME, **HOW)",
    "simcore.open_run(run.path)",
    "simcore.compare(GAME, **HOW)",
    "simcore.worth(GAME, 'start_bonus', **HOW)",
    "simcore.sweep(GAME, {'seat_handicap.1': [1]}, bots='random')",
    "run.win_rates()",
    "run.seats.collect()",
    "run.find_game('closest')",
    "run.replay(1)",
    "comparison.table",
    "worth.regroup('seat')",
    "position.advise('random', 2)",
    "simcore.review(position, 'random', games=2)",
    "analysis.seat_rates(run)",
    "analysis.handicap(run)",
    "analysis.mean(seats, 'score', 'seat')",
    "analysis.difference(seats, seats, 'score')",
    "analysis.tiers(rates)",
    "analysis.championship()",
    "simcore.stack({'a': seats})",
    "plots.histogram(seats, 'score')",
    "rates.plot()",
    "repr(rates)",
    "str(replay)",
    "replay.draw()",
    "simcore.replay_html(replay)",
    "worth.summary",
    "worth.cases",
]
MAY_WORK = [  # for as long as they need none of polars' threads
    "position.history",
    "str(position)",
    "position.draw()",
    "lookup.labelled(seats, run)",
]


def test_a_forked_child_works_until_its_parent_has_used_polars_and_is_then_refused(start):
    process = start("-Wignore", "-c", FORKS, *CALLS, *MAY_WORK)
    printed = process.communicate(timeout=900)[0]
    (_, first), *others = (line.split(" -> ") for line in printed.splitlines() if " -> " in line)
    outcomes = dict(others)
    assert (first, list(outcomes)) == ("worked", CALLS + MAY_WORK), printed
    assert [call for call in CALLS if outcomes[call] != "refused"] == []
    assert [call for call in MAY_WORK if outcomes[call] not in ("worked", "refused")] == []
