from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier, Thread

from simcore.games import get_game
from simcore.kernel.cache import EntryPoint
from simcore.simulation import parts

JOBS = 16


def test_the_jobs_of_a_first_run_start_one_process_for_each_part(tmp_path, monkeypatch):
    monkeypatch.setenv("SIMCORE_CACHE", str(tmp_path))
    game, started, together = get_game("dynasties"), [], Barrier(JOBS)
    wanted = [EntryPoint(lambda: None, Path(__file__), name, name) for name in ("first", "second")]

    def noting(target, args, **how):
        started.append(args[0][-1])
        return Thread()

    def job(_):
        together.wait()
        parts.compile_ahead(game, wanted)

    monkeypatch.setattr(parts, "Thread", noting)
    with ThreadPoolExecutor(JOBS) as jobs:
        list(jobs.map(job, range(JOBS)))
    assert sorted(started) == ["first", "second"]
