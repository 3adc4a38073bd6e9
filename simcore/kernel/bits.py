"""Small sets, kept as the bits of an int."""

from typing import Any

from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import overload

from simcore.kernel.compiler import inlined


@inlined
def has(members: int, member: int) -> bool:
    return (members >> member) & 1 == 1


def lowest(members: int) -> int:
    """The lowest member of a set that is not empty. `members &= members - 1` drops it."""
    return int(members & -members).bit_length() - 1


@overload(lowest, jit_options={"_nrt": False, "forceinline": True}, strict=False)
def _lowest(members: Any) -> Any:
    return lambda members: trailing_zeros(members)


@inlined
def how_many(members: int) -> int:
    count = 0
    while members:
        members &= members - 1
        count += 1
    return count
