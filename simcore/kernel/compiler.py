"""How game code is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar

import numba

from simcore.kernel.linking import Program

Function = TypeVar("Function", bound=Callable[..., Any])

JIT_OFF = bool(numba.config.DISABLE_JIT)
OPTIONS = {"nopython": True, "nogil": True, "_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}


def _compile(function: Any, **options: Any) -> Any:
    if JIT_OFF:
        return function
    return Program(function, {**OPTIONS, **options})


def compiled(function: Function) -> Function:
    """Compile without the GIL and without reference counting, so the function cannot allocate."""
    return _compile(function, forceinline=False)  # left unsaid, it would be inherited from an inlined caller


def inlined(function: Function) -> Function:
    """Like `compiled`, for a small function on a hot path: LLVM copies it into each caller."""
    return _compile(function, forceinline=True)
