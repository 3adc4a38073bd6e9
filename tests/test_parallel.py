import gc
import pickle
import signal
import threading
import time
import traceback

import joblib
import pytest

import simcore
from simcore import InputError, RunError, ban, cluster
from simcore.games import get_game
from simcore.kernel.cache import EntryPoint
from simcore.parallel import BACKLOG, Workers, open_workers
from simcore.simulation.setup import make_setup
from tests.runs.test_cluster import local_cluster

GAME = get_game("russian-railroads")


def test_results_come_in_order_though_a_later_task_ends_first():
    second_done = threading.Event()
    tasks = [(lambda: second_done.wait(60) and "first",), (lambda: second_done.set() or "second",)]
    with open_workers(GAME, 2) as pool:
        assert list(pool.map(lambda task: task(), tasks)) == ["first", "second"]


def test_an_error_reaches_the_caller_and_the_pool_goes_on():
    with open_workers(GAME, 2) as pool:
        with pytest.raises(ZeroDivisionError):
            list(pool.map(divmod, [(1, 1), (1, 0), (1, 1)]))
        assert list(pool.map(divmod, [(7, 2)])) == [(3, 1)]


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_gets_through_a_task_that_is_under_way_and_no_other_starts(jobs):
    gc.collect()  # Python ignores a Ctrl-C that lands in the finaliser of an earlier pool
    release, busy, threads = threading.Event(), threading.Barrier(jobs), {}

    def task(number):
        threads[number] = threading.current_thread()
        if busy.wait(60) == 0:
            signal.raise_signal(signal.SIGINT)
        release.wait(60)

    with open_workers(GAME, jobs) as pool, pytest.raises(KeyboardInterrupt):
        list(pool.map(task, [(number,) for number in range(9)]))
    assert all(thread.is_alive() for thread in threads.values())
    release.set()
    for thread in list(threads.values()):
        thread.join(60)
        assert not thread.is_alive()
    assert sorted(threads) == list(range(jobs))


@pytest.mark.parametrize("jobs", [1, 3])
def test_results_do_not_pile_up_before_a_slow_reader(jobs):
    drawn, ahead = [], []
    tasks = (drawn.append(number) or (number,) for number in range(60))
    for taken, result in enumerate(Workers(jobs).map(abs, tasks)):
        time.sleep(0.002)
        assert result == taken
        ahead.append(len(drawn) - taken)
    assert len(ahead) == 60
    assert max(ahead) <= BACKLOG * jobs


def span(seconds):
    start = time.monotonic()
    time.sleep(seconds)
    return start, time.monotonic()


def most_at_once(pool):
    """The first tasks end at once, which is when joblib hands out most."""
    spans = list(pool.map(span, [(0,)] * 2 + [(0.01,)] * 8))
    return max(sum(start <= moment < end for start, end in spans) for moment, _ in spans)


@pytest.mark.parametrize("jobs", [1, 2, 3])
def test_no_more_tasks_run_at_once_than_there_are_jobs(jobs):
    with open_workers(GAME, jobs) as pool:
        assert max(most_at_once(pool) for _ in range(5)) <= jobs
        together = threading.Barrier(jobs)
        assert sorted(pool.map(together.wait, [(60,)] * jobs)) == list(range(jobs))


@pytest.fixture(scope="module")
def scheduler():
    with local_cluster(3) as dask:
        yield dask.scheduler_address


@pytest.mark.parametrize(("jobs", "used"), [(1, 1), (2, 2), (None, 3), (8, 3)])
def test_jobs_limit_a_cluster_and_its_results_come_in_order(scheduler, jobs, used):
    with open_workers(GAME, jobs, scheduler) as pool:
        assert pool.jobs == used
        assert most_at_once(pool) <= used
        assert list(pool.map(span, [])) == []
        assert list(pool.map(abs, [(-number,) for number in range(20)])) == list(range(20))


def test_a_task_that_raises_on_a_worker_is_reported_without_waiting_for_silence(scheduler, monkeypatch):
    monkeypatch.setattr(cluster, "SILENCE_SECONDS", 60.0)
    with open_workers(GAME, None, scheduler) as pool:
        with pytest.raises(RunError, match="ZeroDivisionError"):
            list(pool.map(divmod, [(1, 1), (1, 0), (1, 1)]))
        with pytest.raises(InputError, match="Unknown game"):
            list(pool.map(get_game, [("chess",)]))
        assert list(pool.map(divmod, [(7, 2)])) == [(3, 1)]


RR, RANDOM = GAME.name, {"bots": "random", "players": 2}
JOBS = {
    "simulate": lambda **how: simcore.simulate(RR, games=3, **RANDOM, **how),
    "compare": lambda **how: simcore.compare(RR, games=3, rules="no-majority", **RANDOM, **how),
    "worth": lambda **how: simcore.worth(RR, "start_bonus", games=2, **RANDOM, **how),
    "sweep": lambda **how: simcore.sweep(RR, {"seat_handicap.1": [1]}, games=10, **RANDOM, **how),
    "ladder": lambda **how: simcore.ladder(RR, bots=["random", "novice"], games=2, players=2, **how),
    "advise": lambda **how: simcore.new_game(RR, 2).advise("random", 2, **how),
    "review": lambda **how: simcore.review(simcore.new_game(RR, 2).play("rouble"), "random", games=2, **how),
    "tune": lambda **how: simcore.tune(RR, out="mine.toml", games=100, players=2, **how),
    "train": lambda **how: simcore.train(RR, out="mine.toml", games=100, players=2, **how),
}


@pytest.mark.parametrize("job", [pytest.param(job, marks=[pytest.mark.slow] * (job == "train")) for job in JOBS])
def test_every_job_plays_its_games_inside_joblib_even_with_one_job(job, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SIMCORE_DATA", str(tmp_path))
    real, within = EntryPoint.__call__, []

    def spy(*arguments):
        callers = {(frame.f_globals["__name__"], frame.f_code.co_name) for frame, _ in traceback.walk_stack(None)}
        if not {name for _, name in callers} & {"_step", "bot_choice"}:  # a single move is no job
            is_apart = threading.current_thread() is not threading.main_thread()
            within.append(is_apart and ("joblib.parallel", "__call__") in callers)
        return real(*arguments)

    monkeypatch.setattr(EntryPoint, "__call__", spy)
    JOBS[job](jobs=1, progress=False)
    assert set(within) == {True}


def test_a_cluster_of_one_core_is_reached_through_joblib(monkeypatch):
    calls, real = [], joblib.Parallel.__call__
    monkeypatch.setattr(joblib.Parallel, "__call__", lambda *arguments: calls.append(1) or real(*arguments))
    with local_cluster(1) as dask, open_workers(GAME, None, dask.scheduler_address) as pool:
        assert list(pool.map(abs, [(-1,), (-2,)])) == [1, 2]
        assert (len(calls), dask.workers[0].state.executed_count) == (1, 2)


@pytest.mark.parametrize("bad", [{"jobs": 0}, {"jobs": "2"}, {"scheduler": 3}])
def test_bad_workers_are_refused(bad):
    with pytest.raises(InputError, match=next(iter(bad))), open_workers(GAME, **bad):
        pass


def test_a_setup_and_its_game_can_be_sent_to_a_worker():
    setup = make_setup(
        GAME.name, bots=["novice", "random"], interventions=[ban(seat=1, decision="action", choice="hire")]
    )
    sent, game = pickle.loads(pickle.dumps((setup, GAME)))
    assert sent == setup
    assert sent.game is game is GAME
