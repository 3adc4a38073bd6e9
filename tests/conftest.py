import os
import signal
import subprocess
import sys
import time

import pytest
from hypothesis import settings

# Set before simcore is imported, and inherited by the processes that tests start.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")

# A shell starts background jobs deaf to Ctrl-C, which some tests send.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _runs_outside_the_checkout(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SIMCORE_DATA", str(tmp_path_factory.mktemp("runs")))
        yield


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that step through a game compile its engine once more in each process, so they share one.

    So do the tests of any other file, for the sake of its fixtures.
    """
    for item in items:
        folder = item.path.parent
        item.add_marker(pytest.mark.xdist_group(folder.name if folder.parent.name == "games" else item.path.stem))


@pytest.fixture
def contents():
    return lambda folder: {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def start():
    """Start Python in another process, which ends with the test."""
    started = []

    def start(*arguments, **environment):
        started.append(
            subprocess.Popen(
                [sys.executable, *map(str, arguments)],
                env=os.environ | environment,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            )
        )
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


@pytest.fixture
def wait_until():
    def wait_until(condition, process):
        deadline = time.monotonic() + 300
        while not condition():
            assert process.poll() is None, process.stdout.read()
            assert time.monotonic() < deadline
            time.sleep(0.01)

    return wait_until
