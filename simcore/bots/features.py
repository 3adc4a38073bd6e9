"""How a game shows a position and its moves to a network.

A game's `View` is a record of ints, each annotated with how it becomes inputs; a field without an annotation is the
game's own scratch space. Its `MoveView` is a flat record of ints, each annotated with a `Scale`.
"""

from dataclasses import dataclass
from typing import Annotated, Any, Protocol

from simcore.kernel.records import Ints


@dataclass(frozen=True)
class Count:
    """A thermometer: one input for each `step` that the number has risen from `least`, up to `most`."""

    most: int
    least: int = 0
    step: int = 1


@dataclass(frozen=True)
class Members:
    """A set: one input for each choice of a decision, item of a kind or row of a rules table of this name."""

    among: str


@dataclass(frozen=True)
class Scale:
    """A usual size of this number."""

    size: float = 1.0


Flag = Annotated[int, Count(1)]


class Features(Protocol):
    """A module of compiled functions. They read only what the seat to move may see."""

    View: type
    MoveView: type

    def is_routine(self, state: Any, moves: Ints, count: int) -> bool:
        """Whether the valuation knows the answer without any weights, so that no network need be asked."""

    def observe(self, state: Any, rules: Any, view: Any) -> float:
        """Bring the view up to date, and return the seat's lead in points if nothing more were done.

        The view is zeros, or as the seat's last decision left it.
        """

    def describe_move(self, state: Any, rules: Any, view: Any, move: int, facts: Any) -> None:
        """Write what a move costs and gives into a record of zeros."""

    def plan_points(self, state: Any, rules: Any, seat: int, plan: int) -> float:
        """What a seat has made of a plan so far. A leaning bot wants more of it, and the most names a seat's plan."""
