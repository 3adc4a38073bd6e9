"""For `__init__.pyi`, which can name only modules of this package."""

from simcore.results.wording import *  # noqa: F403
