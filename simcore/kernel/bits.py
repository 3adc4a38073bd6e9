"""Small sets, kept as the bits of an int."""

from typing import Any

from simcore.kernel.compiler import inlined
from simcore.kernel.internals import compiled_form, trailing_zeros


@inlined
def has(members: int, member: int) -> bool:
    return (members >> member) & 1 == 1


def lowest(members: int) -> int:
    """The lowest member of a set that is not empty. `members &= members - 1` drops it."""
    return int(members & -members).bit_length() - 1


@compiled_form(lowest)
def _lowest(members: Any) -> Any:
    return lambda members: trailing_zeros(members)


@inlined
def how_many(members: int) -> int:
    count = 0
    while members:
        members &= members - 1
        count += 1
    return count
