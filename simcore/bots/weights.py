"""How a game declares the named weights of its valuation."""

from dataclasses import dataclass
from functools import cache

from simcore.kernel.records import cells


@dataclass(frozen=True)
class Weight:
    """Annotates a field of a game's Weights record."""

    meaning: str
    start: float  # where tuning begins, and what a profile that omits the weight gets
    step: float  # a change that play would show; the scale on which tuning moves it
    steady: bool = False  # one value for the whole game, not an early and a late one
    picks_plan: bool = False  # it only matters to a bot that has several plans to choose from


@cache
def named_weights(layout: type) -> dict[str, tuple[int, Weight]]:
    """Each weight's place in the record and its description, by name."""
    return {
        name: (place, next(note for note in notes if isinstance(note, Weight)))
        for place, (name, notes) in enumerate(cells(layout))
        if name is not None
    }
