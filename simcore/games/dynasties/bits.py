"""Sets of cards, cities and tiles, as the bits of an integer."""

from typing import Any

import numba
from numba.extending import intrinsic, overload

from simcore.kernel.compiler import inlined


def size_of(members: int) -> int:
    return int(members).bit_count()


def lowest(members: int) -> int:
    """The first member of a set that is not empty. `members &= members - 1` then removes it."""
    return int(members & -members).bit_length() - 1


@inlined
def has(members: int, member: int) -> bool:
    return (members >> member) & 1 == 1


@intrinsic
def _count_ones(typing_context: Any, members: Any) -> Any:
    return numba.int64(numba.int64), lambda context, builder, signature, args: builder.ctpop(args[0])


@intrinsic
def _trailing_zeros(typing_context: Any, members: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], context.get_constant(numba.boolean, False))

    return numba.int64(numba.int64), generate


_OPTIONS = {"_nrt": False, "forceinline": True}


@overload(size_of, jit_options=_OPTIONS, strict=False)
def _size_of(members: Any) -> Any:
    return lambda members: _count_ones(members)  # type: ignore[call-arg]


@overload(lowest, jit_options=_OPTIONS, strict=False)
def _lowest(members: Any) -> Any:
    return lambda members: _trailing_zeros(members)  # type: ignore[call-arg]
