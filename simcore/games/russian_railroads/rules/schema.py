"""The game's rules: its tables, and the checks across them."""

from collections.abc import Iterator

from simcore.config.schema import Problem
from simcore.games.russian_railroads.rules.checks import find_problems
from simcore.games.russian_railroads.rules.tables import Tables


class RailroadsRules(Tables):
    def problems(self) -> Iterator[Problem]:
        return find_problems(self)
