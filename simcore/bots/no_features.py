"""The `Features` of a game that has no networks, and what one with networks may leave out."""

from typing import Any

from simcore.kernel.compiler import inlined

OPTIONAL = ("Notes", "FORECASTS", "forecasts_now", "measure", "prepare", "search_window")


class View:
    nothing: int


MoveView = Notes = View
FORECASTS = ()


@inlined
def is_routine(state: Any, moves: Any, count: int) -> bool:
    return False


@inlined
def search_window(state: Any) -> float:
    return 4.0


@inlined
def observe(state: Any, rules: Any, view: View) -> float:
    return 0.0


@inlined
def forecasts_now(state: Any) -> bool:
    return False


@inlined
def measure(state: Any, rules: Any, seat: int, forecast: int) -> float:
    return 0.0


@inlined
def prepare(state: Any, rules: Any, view: View, notes: View, forecasts: Any) -> View:
    return view


@inlined
def describe_move(state: Any, rules: Any, view: View, move: int, facts: View) -> None:
    pass


@inlined
def plan_points(state: Any, rules: Any, seat: int, plan: int) -> float:
    return 0.0
