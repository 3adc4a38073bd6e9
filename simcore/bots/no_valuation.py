"""The `Valuation` of a game that has none: all moves look alike, and every decision is worth a search."""

from typing import Any

from simcore.kernel.compiler import inlined


@inlined
def rate_moves(state: Any, rules: Any, profile: Any, memory: Any, moves: Any, count: int, values: Any) -> None:
    for i in range(count):
        values[i] = 0.0


@inlined
def rate_plainly(state: Any, rules: Any, moves: Any, count: int, values: Any) -> bool:
    return False


@inlined
def worth_searching(state: Any) -> bool:
    return True
