"""Vector instructions for the networks, on a record's array fields.

Each function is written twice: in numpy, which runs with the JIT off, and as the LLVM code that stands in for it.
Both multiply and add in one fixed order, without fused operations, so every processor gives the same bits.
"""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic

from simcore.kernel.compiler import Function
from simcore.kernel.internals import compiled_form
from simcore.kernel.records import Ints, Shorts, Singles

LANES = 32  # of a dot product; every vector's length is a multiple of 64
SHORT, SINGLE, LONG, INDEX = ir.IntType(16), ir.FloatType(), ir.IntType(64), ir.IntType(32)


class _Code:
    """Writes the instructions for one call."""

    def __init__(self, builder: Any, kinds: Any) -> None:
        self.builder, self.kinds = builder, kinds

    def __getattr__(self, instruction: str) -> Any:
        return getattr(self.builder, instruction)

    def starts(self, step: int) -> range:
        """Along the first argument."""
        return range(0, self.kinds[0].shape[0], step)

    def _address(self, pointer: Any, element: Any, start: int, count: int) -> Any:
        first = self.builder.gep(self.builder.bitcast(pointer, element.as_pointer()), [LONG(start)])
        return self.builder.bitcast(first, ir.VectorType(element, count).as_pointer())

    def read(self, pointer: Any, element: Any, start: int, count: int) -> Any:
        return self.builder.load(self._address(pointer, element, start, count), align=2)

    def write(self, pointer: Any, start: int, vector: Any) -> None:
        self.builder.store(vector, self._address(pointer, vector.type.element, start, vector.type.count), align=2)

    def lanes(self, vector: Any, picked: Any) -> Any:
        return self.builder.shuffle_vector(vector, vector, ir.VectorType(INDEX, len(picked))(list(picked)))

    def spread(self, number: Any, count: int) -> Any:
        return self.lanes(
            self.builder.insert_element(ir.VectorType(number.type, 1)(None), number, INDEX(0)), [0] * count
        )

    def write_set(self, pointer: Any, word: int, truths: Any) -> None:
        bits = self.builder.bitcast(truths, ir.IntType(truths.type.count))
        self.write(pointer, word, self.spread(self.builder.zext(bits, LONG), 1))


def _compiled_as(generate: Callable[..., Any], result: Any = numba.void) -> Callable[[Function], Function]:
    def register(twin: Function) -> Function:
        @intrinsic
        def instructions(typing_context: Any, arguments: Any) -> Any:
            def lower(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
                values = [builder.extract_value(packed[0], place) for place in range(len(arguments))]
                return generate(_Code(builder, arguments), *values)

            return result(arguments), lower

        compiled_form(twin)(lambda *arguments: lambda *arguments: instructions(arguments))
        return twin

    return register


def _add_times(code: _Code, total: Any, row: Any, times: Any) -> None:
    factor = code.spread(code.trunc(times, SHORT), 64)
    for at in code.starts(64):
        more = code.mul(code.read(row, SHORT, at, 64), factor)
        code.write(total, at, code.add(code.read(total, SHORT, at, 64), more))


@_compiled_as(_add_times)
def add_times(total: Shorts, row: Shorts, times: int) -> None:
    """It wraps around, so adding a row and taking it away again is always exact."""
    total += row * np.int16(times)


def _copy(code: _Code, target: Any, source: Any) -> None:
    element = SHORT if code.kinds[0].element == numba.int16 else SINGLE
    for at in code.starts(32):
        code.write(target, at, code.read(source, element, at, 32))


@_compiled_as(_copy)
def copy(target: Any, source: Any) -> None:
    target[:] = source


def _add_scaled(code: _Code, total: Any, row: Any, amount: Any) -> None:
    factor = code.spread(code.fptrunc(amount, SINGLE), 32)
    for at in code.starts(32):
        code.write(
            total, at, code.fadd(code.read(total, SINGLE, at, 32), code.fmul(code.read(row, SINGLE, at, 32), factor))
        )


@_compiled_as(_add_scaled)
def add_scaled(total: Singles, row: Singles, amount: float) -> None:
    total += row * np.float32(amount)


def _dot(code: _Code, first: Any, second: Any) -> Any:
    total = None
    for at in code.starts(LANES):
        product = code.fmul(code.read(first, SINGLE, at, LANES), code.read(second, SINGLE, at, LANES))
        total = product if total is None else code.fadd(total, product)
    while (half := total.type.count // 2) > 0:  # type: ignore[union-attr]
        total = code.fadd(code.lanes(total, range(half)), code.lanes(total, range(half, 2 * half)))
    return code.fpext(code.extract_element(total, INDEX(0)), ir.DoubleType())


@_compiled_as(_dot, numba.float64)
def dot(first: Singles, second: Singles) -> float:
    total = np.cumsum((first * second).reshape(-1, LANES), axis=0)[-1]
    while half := len(total) // 2:
        total = total[:half] + total[half:]
    return float(total[0])


def _keep_where_positive(code: _Code, values: Any, gate: Any) -> None:
    zeros = code.spread(SINGLE(0), 32)
    for at in code.starts(32):
        positive = code.fcmp_ordered(">", code.read(gate, SINGLE, at, 32), zeros)
        code.write(values, at, code.select(positive, code.read(values, SINGLE, at, 32), zeros))


@_compiled_as(_keep_where_positive)
def keep_where_positive(values: Singles, gate: Singles) -> None:
    """With `values` as its own gate, this is ReLU."""
    values[:] = np.where(gate > 0, values, 0)


def _as_sets(truths: Any, sets: Ints, size: int) -> None:
    words = np.packbits(np.pad(truths, (0, -len(truths) % size)), bitorder="little").view(
        "<u4" if size == 32 else "<i8"
    )
    sets[: len(words)] = words


def _find_positive(code: _Code, values: Any, sets: Any) -> None:
    zeros = ir.VectorType(SHORT, 64)([0] * 63 + [2**15 - 1])
    for at in code.starts(64):
        code.write_set(sets, at // 64, code.icmp_signed(">", code.read(values, SHORT, at, 64), zeros))


@_compiled_as(_find_positive)
def find_positive(values: Shorts, sets: Ints) -> None:
    """Write the places of the values above 0 as sets, 64 places to each. The last of each, the sign, is left out."""
    _as_sets((values > 0) & (np.arange(len(values)) % 64 < 63), sets, 64)


def _find_changed(code: _Code, record: Any, before: Any, sets: Any) -> Any:
    count = code.kinds[0].size // 8
    for at in range(0, count, 32):
        now, then = (code.read(pointer, LONG, at, min(32, count - at)) for pointer in (record, before))
        code.write_set(sets, at // 32, code.icmp_signed("!=", now, then))
    return LONG(-(-count // 32))


@_compiled_as(_find_changed, numba.int64)
def find_changed(record: Any, before: Ints, sets: Ints) -> int:
    """Write the places at which a record of ints differs from `before` as sets of 32, and return how many sets."""
    now = np.frombuffer(record.tobytes(), np.int64)
    _as_sets(now != before[: len(now)], sets, 32)
    return -(-len(now) // 32)


def _number_at(code: _Code, record: Any, place: Any) -> Any:
    return code.load(code.gep(code.bitcast(record, LONG.as_pointer()), [place]))


@_compiled_as(_number_at, numba.int64)
def number_at(record: Any, place: int) -> int:
    """Of a record of ints, in memory order."""
    return int(np.frombuffer(record.tobytes(), np.int64)[place])
