"""Small sets, kept as the bits of an int."""

from typing import Any

from simcore.kernel.compiler import inlined
from simcore.kernel.internals.intrinsics import compiled_form, count_ones, trailing_zeros
from simcore.kernel.records import Ints

SPARE_ROOM = 4  # that `list_members` may write on, past the last member


@inlined
def has(members: int, member: int) -> bool:
    return (members >> member) & 1 == 1


def lowest(members: int) -> int:
    """The lowest member of a set that is not empty. `members &= members - 1` drops it."""
    return int(members & -members).bit_length() - 1


@compiled_form(lowest)
def _lowest(members: Any) -> Any:
    return lambda members: trailing_zeros(members)


def how_many(members: int) -> int:
    return int(members).bit_count()


@compiled_form(how_many)
def _how_many(members: Any) -> Any:
    return lambda members: count_ones(members)


@inlined
def list_members(members: int, first: int, listed: Ints, count: int) -> int:
    """Put `first` plus each member after the `count` that are listed, and return the new count.

    They are written four at a time, needed or not, since a processor cannot guess where a short loop ends.
    """
    end = count + how_many(members)
    while True:
        for ahead in range(SPARE_ROOM):
            listed[count + ahead] = first + lowest(members)
            members &= members - 1
        count += SPARE_ROOM
        if members == 0:
            return end


@inlined
def list_range(first: int, length: int, listed: Ints, count: int) -> None:
    """As `list_members`, for so many numbers from `first` on."""
    done = 0
    while True:
        for ahead in range(SPARE_ROOM):
            listed[count + done + ahead] = first + done + ahead
        done += SPARE_ROOM
        if done >= length:
            return
