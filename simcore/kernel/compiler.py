"""How game code is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from simcore.kernel.internals.intrinsics import call_at, compiled_form
from simcore.kernel.internals.programs import Program

Function = TypeVar("Function", bound=Callable[..., Any])

JIT_OFF = bool(numba.config.DISABLE_JIT)


def compiled(function: Function) -> Function:
    """Compile without the GIL and without reference counting, so the function cannot allocate."""
    return function if JIT_OFF else cast(Function, Program(function, inline=False))


def inlined(function: Function) -> Function:
    """Like `compiled`, for a small function on a hot path: LLVM copies it into each caller."""
    return function if JIT_OFF else cast(Function, Program(function, inline=True))


def call(part: Any, *arguments: Any) -> int:
    """Call a function that is compiled apart, by what its `EntryPoint.link` returned."""
    return cast(int, part(*arguments))


@compiled_form(call)
def _call(part: Any, *arguments: Any) -> Any:
    return lambda part, *arguments: call_at(part, arguments)
