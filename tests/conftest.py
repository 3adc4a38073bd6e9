import os

import pytest
from hypothesis import settings

# Set before simcore is imported, and inherited by the processes that tests start.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _runs_outside_the_checkout(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SIMCORE_DATA", str(tmp_path_factory.mktemp("runs")))
        yield


def pytest_collection_modifyitems(items):
    """Building the reports takes as long as all the other tests, so it starts first and they run beside it."""
    items.sort(key=lambda item: not item.name.startswith("test_all_reports_build"))
