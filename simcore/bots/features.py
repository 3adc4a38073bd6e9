"""How a game shows a position and its moves to a network.

A game's `View` is a record of ints, each annotated with how it becomes inputs; a field without an annotation is the
game's own scratch space. Its `MoveView` is a flat record of ints, each annotated with a `Scale` or a `Mark`.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple, Protocol

from simcore.kernel.records import Floats, Ints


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


@dataclass(frozen=True)
class Mark:
    """1 + the place of one member of a group, as for `Members`; or 0 for none."""

    among: str


Amounts = Mapping[str, float]
WHOLE = "="


class Traits(NamedTuple):
    """What some rules are like, as amounts by name. The usual size of an amount is about 1.

    A network has weights for each trait, and a component acts as the sum of its traits' weights. So ids do not matter,
    and a new component is understood at once. A member of a group that is not described is known by its name.
    A trait whose name begins with WHOLE stands for a whole component: it is learned only where the game's own rules
    have it, and is often withheld in training, so that the other traits must do.
    """

    values: Amounts
    groups: Mapping[str, Mapping[str, Amounts]]  # as `Members` names them -> id -> its traits


Flag = Annotated[int, Count(1)]


class Features(Protocol):
    """A module of compiled functions. They read only what the seat to move may see.

    `Notes`, `prepare`, `search_window` (then 4) and all that concerns forecasts may be left out.
    """

    View: type
    MoveView: type
    Notes: type  # what the moves of one decision share
    FORECASTS: tuple[str, ...]  # numbers of a seat that the network learns to foresee

    def is_routine(self, state: Any, moves: Ints, count: int) -> bool:
        """Whether the valuation knows the answer without any weights, so that no network need be asked."""

    def search_window(self, state: Any) -> float:
        """How many logits a move may be behind the best, and still be played out. With 0 nothing is searched."""

    def observe(self, state: Any, rules: Any, view: Any) -> float:
        """Bring the view up to date, and return the seat's lead in points if nothing more were done.

        The view is zeros, or as the seat's last decision left it.
        """

    def forecasts_now(self, state: Any) -> bool:
        """Whether the decision at hand needs the forecasts."""

    def measure(self, state: Any, rules: Any, seat: int, forecast: int) -> float:
        """One of those numbers, as it stands. Its usual size is about 1."""

    def prepare(self, state: Any, rules: Any, view: Any, notes: Any, forecasts: Floats) -> Any:
        """What `describe_move` gets in place of the view. `forecasts` are of the mover at the end of the game."""

    def describe_move(self, state: Any, rules: Any, view: Any, move: int, facts: Any) -> None:
        """Write what a move costs and gives into a record of zeros."""

    def plan_points(self, state: Any, rules: Any, seat: int, plan: int) -> float:
        """What a seat has made of a plan so far. A leaning bot wants more of it, and the most names a seat's plan."""
