"""Other plausible readings of assumed values. Each game lists its own in view/readings.py."""

from collections.abc import Callable, Iterable, Mapping
from fnmatch import fnmatch
from typing import Any, NamedTuple

Change = Callable[[list[Any]], Iterable[Any]]  # of all the values that a reading touches


class Reading(NamedTuple):
    guess: str  # how the box might differ
    keys: str  # a pattern, which may hold {players}
    change: Change

    def overrides(self, assumed: Mapping[str, Any], players: int) -> dict[str, Any]:
        """Only values that are still assumed change, so a reading drops out once the rules supply them."""
        keys = [key for key in assumed if fnmatch(key, self.keys.format(players=players))]
        changed = zip(keys, self.change([assumed[key] for key in keys]), strict=True)
        return {key: value for key, value in changed if value != assumed[key]}


def each(change: Callable[[Any], Any]) -> Change:
    return lambda values: [change(value) for value in values]


def plus(amount: int) -> Change:
    return each(lambda value: max(0, value + amount))


def times(factor: float) -> Change:
    return each(lambda value: int(value * factor))
