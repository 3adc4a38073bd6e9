"""On a scheduler and workers that these tests start on loopback."""

import socket

import pytest
from dask import config
from distributed import Client, LocalCluster

import simcore
from simcore import InputError, RunError, cluster
from simcore.runs.runner import run_games
from simcore.simulation.setup import make_setup
from simcore.training.tune import tune_and_confirm

GAME = "russian-railroads"
WORKER = """
import asyncio, os, sys
from distributed import Worker
os.chdir(sys.argv[2])

async def work():
    async with Worker(sys.argv[1], host="127.0.0.1", nthreads=1, dashboard_address="127.0.0.1:0") as worker:
        await worker.finished()

asyncio.run(work())
"""


def local_cluster(workers):
    """Its workers are threads of this process."""
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=False,
        protocol="tcp://",
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        worker_dashboard_address="127.0.0.1:0",
    )


@pytest.mark.slow
def test_a_worker_killed_midway_changes_nothing(folder, tmp_path, start, assert_unbroken):
    (elsewhere := tmp_path / "worker").mkdir()
    impatient = config.set({"distributed.comm.timeouts.connect": "5s"})  # how long it calls a dead worker
    with impatient, local_cluster(0) as dask, Client(dask) as client:
        doomed, _ = (start("-c", WORKER, dask.scheduler_address, elsewhere) for _ in range(2))
        client.wait_for_workers(2, timeout=120)

        def kill_one(done):
            if done >= 300:
                doomed.kill()

        setup = make_setup(GAME, bots=["standard", "random", "random"])
        run_games(setup, games=800, seed=0, out=folder, scheduler=dask.scheduler_address, progress=kill_one)
        assert doomed.poll() is not None
    assert_unbroken(folder, 800)
    assert not list(elsewhere.rglob("*.parquet"))


def test_a_cluster_of_one_core_plays_the_games_itself(play, folder, assert_unbroken):
    with local_cluster(1) as dask:
        play(40, scheduler=dask.scheduler_address, tables="seats,moves")
        assert dask.workers[0].state.executed_count > 0
    assert_unbroken(folder, 40)


@pytest.mark.slow
def test_a_cluster_that_falls_silent_says_how_to_go_on(folder, monkeypatch, play, assert_unbroken):
    setup = make_setup(GAME, bots="random")
    play(10)
    monkeypatch.setattr(cluster, "SILENCE_SECONDS", 2.0)
    with local_cluster(1) as dask:

        def lose_the_worker(done):
            if done > 30 and dask.workers:
                dask.scale(0)

        with pytest.raises(RunError, match=r"stopped delivering games.*Run the same command again"):
            run_games(
                setup, games=10**5, seed=0, out=folder, scheduler=dask.scheduler_address, progress=lose_the_worker
            )
    with pytest.warns(UserWarning, match="unfinished"):
        games = simcore.open_run(folder, partial=True).game_count + 20
    play(games)
    assert_unbroken(folder, games)


@pytest.mark.slow
def test_a_lost_scheduler_ends_the_run_without_a_traceback(folder, start, wait_until):
    with config.set({"distributed.comm.timeouts.connect": "3s"}), local_cluster(1) as dask:
        flags = ["--games", 10**7, "--bots", "random", "--out", folder, "--scheduler", dask.scheduler_address]
        driver = start("-m", "simcore", "run", GAME, *flags)
        wait_until((folder / "run.json").exists, driver)
        wait_until(lambda: dask.workers[0].state.executed_count > 2, driver)
        dask.sync(dask.scheduler.close)
    printed = driver.communicate(timeout=120)[0]
    assert driver.returncode == 1
    assert "Run the same command again" in printed
    assert "Traceback" not in printed


@pytest.mark.slow
def test_a_worker_of_another_version_is_refused(play, folder, tmp_path, start):
    with local_cluster(0) as dask:
        start("-c", f"import simcore.version as v; v.VERSION = '0.0.9'\n{WORKER}", dask.scheduler_address, tmp_path)
        with pytest.raises(InputError, match=rf"has simcore 0\.0\.9 .* this machine has simcore {simcore.__version__}"):
            play(scheduler=dask.scheduler_address)
    assert not folder.exists()


def test_a_worker_that_joins_later_checks_its_own_version():
    with pytest.raises(InputError, match="Install the same version"):
        cluster.run_task(GAME, "simcore 9", b"")


def test_a_scheduler_without_workers_is_refused(play, folder, monkeypatch):
    monkeypatch.setattr(cluster, "WORKER_SECONDS", 0.2)
    with local_cluster(0) as dask, pytest.raises(InputError, match="no workers"):
        play(scheduler=dask.scheduler_address)
    assert not folder.exists()


def test_an_unreachable_scheduler_is_refused(play, folder, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))  # ours, and never listening
        with pytest.raises(InputError, match="Cannot reach a dask scheduler"):
            play(scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
    assert not folder.exists()


def test_a_tuning_on_a_cluster_gives_the_profile_that_threads_give():
    setup = make_setup(GAME, players=2, bots="standard")
    how = {"games": 200, "seed": 1, "progress": False}
    with local_cluster(1) as dask:
        remote = tune_and_confirm(setup, scheduler=dask.scheduler_address, **how)
        assert dask.workers[0].state.executed_count > 0
    assert remote.profile == tune_and_confirm(setup, jobs=2, **how).profile != setup.bots[0]


@pytest.mark.slow
def test_a_training_on_a_cluster_gives_the_weights_that_threads_give(tmp_path):
    how = {"games": 200, "progress": False}
    with local_cluster(1) as dask:
        remote = simcore.train(GAME, out=tmp_path / "remote.toml", scheduler=dask.scheduler_address, **how)
        assert dask.workers[0].state.executed_count > 0
    assert remote.profile.network == simcore.train(GAME, out=tmp_path / "local.toml", jobs=2, **how).profile.network
