"""The `Features` of a game that has no networks."""

from typing import Any

from simcore.kernel.compiler import inlined


class View:
    nothing: int


MoveView = View


@inlined
def is_routine(state: Any, moves: Any, count: int) -> bool:
    return False


@inlined
def observe(state: Any, rules: Any, view: View) -> float:
    return 0.0


@inlined
def describe_move(state: Any, rules: Any, view: View, move: int, facts: View) -> None:
    pass


@inlined
def plan_points(state: Any, rules: Any, seat: int, plan: int) -> float:
    return 0.0
