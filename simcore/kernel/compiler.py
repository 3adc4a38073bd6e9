"""How game code is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

JIT_OFF = bool(numba.config.DISABLE_JIT)  # type: ignore[attr-defined]


def _compile(function: Any, **options: Any) -> Any:
    if JIT_OFF:
        return function
    dispatcher: Any = numba.njit(nogil=True, _nrt=False, no_cfunc_wrapper=True, error_model="numpy", **options)(
        function
    )
    template_for = dispatcher.get_call_template
    # numba would compile the function again for each constant that a caller passes.
    dispatcher.get_call_template = lambda args, kws: template_for(tuple(map(numba.types.unliteral, args)), kws)
    return dispatcher


def compiled(function: Function) -> Function:
    """Compile without the GIL and without reference counting, so the function cannot allocate."""
    return _compile(function)


def inlined(function: Function) -> Function:
    """Like `compiled`, for a small function on a hot path: LLVM copies it into each caller."""
    return _compile(function, forceinline=True)
