"""The game's rules: its tables, and the checks across them."""

from collections.abc import Iterator

from simcore.config.schema import Problem
from simcore.games.dynasties.rules.checks import find_problems
from simcore.games.dynasties.rules.tables import Tables


class DynastiesRules(Tables):
    def problems(self) -> Iterator[Problem]:
        return find_problems(self)
