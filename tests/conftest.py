import os

from hypothesis import settings

# Set before simcore is imported, and inherited by the processes that tests start.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
