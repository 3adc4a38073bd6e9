"""Keyed randomness (SplitMix64). There is no hidden state: a number depends on its key and index alone."""

import numpy as np

from simcore.kernel.compiler import JIT_OFF, compiled, inlined
from simcore.kernel.records import Ints

# What a game's key is split into. Each seat's bot has the stream FIRST_BOT + seat.
CHANCE, SEATING, FIRST_BOT = range(3)


@inlined
def _mix(key: int, index: int) -> int:
    z = np.uint64(key) + np.uint64(index + 1) * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return int(np.int64((z ^ (z >> np.uint64(31))) >> np.uint64(1)))


if JIT_OFF:
    _mix = np.errstate(over="ignore")(_mix)


@inlined
def stream(key: int, purpose: int) -> int:
    """The key of a stream of its own, for one purpose."""
    return _mix(_mix(key, 0), purpose)


@inlined
def draw(key: int, index: int, bound: int) -> int:
    """Number `index` of a stream, from 0 to below `bound`, which is under 2**23."""
    return ((_mix(key, index) >> 23) * bound) >> 40


@inlined
def uniform(key: int, index: int) -> float:
    """Number `index` of a stream, from 0 to below 1."""
    return (_mix(key, index) >> 10) * (1.0 / 2**53)


@compiled
def shuffle(pile: Ints, count: int, key: int) -> None:
    """Shuffle the first `count` entries."""
    for i in range(count - 1):
        j = i + draw(key, i, count - i)
        pile[i], pile[j] = pile[j], pile[i]
