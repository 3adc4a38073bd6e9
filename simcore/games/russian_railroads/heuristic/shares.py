"""Choosing between worths by arithmetic. An `if` on floats is a branch, which the processor would often guess wrong."""

import numpy as np

from simcore.kernel.compiler import inlined

ONE_IF, ONE_UNLESS = np.array([0.0, 1.0]), np.array([1.0, 0.0])  # LLVM would turn `float(holds)` into a branch too


@inlined
def only_if(holds: bool, worth: float) -> float:
    """`worth if holds else 0.0`"""
    return worth * float(ONE_IF[int(holds)])


@inlined
def whole_if(holds: bool, share: float) -> float:
    """`1.0 if holds else share`"""
    return float(share * ONE_UNLESS[int(holds)] + ONE_IF[int(holds)])
