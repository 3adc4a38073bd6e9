"""Vector instructions for the networks, on a record's array fields.

Each function is written twice: in numpy, which runs with the JIT off, and as the LLVM code that stands in for it.
Play uses integers alone, which wrap around, so every processor gives the same bits. Floats are for training.
"""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from simcore.kernel.compiler import Function
from simcore.kernel.internals import compiled_form
from simcore.kernel.records import Ints, Shorts, Singles

# Every vector's length is a multiple of 64.
SET_SIZE = 60  # of `find_changed`: whole registers of ints, and clear of the sign
MOST_FACTOR, PRODUCT_BITS = 2**13 - 1, 14  # of `add_weighted_rows`
SHORT, SINGLE, LONG, INT = ir.IntType(16), ir.FloatType(), ir.IntType(64), ir.IntType(32)


class _Code:
    """Writes the instructions for one call."""

    def __init__(self, builder: Any, kinds: Any) -> None:
        self.builder, self.kinds = builder, kinds

    def __getattr__(self, instruction: str) -> Any:
        return getattr(self.builder, instruction)

    def starts(self, step: int) -> range:
        """Along the first argument."""
        return range(0, self.kinds[0].shape[0], step)

    def element(self, argument: int) -> Any:
        return SHORT if self.kinds[argument].element == numba.int16 else SINGLE

    def _address(self, pointer: Any, element: Any, start: int, count: int) -> Any:
        first = self.at(pointer, element, LONG(start))
        return self.builder.bitcast(first, ir.VectorType(element, count).as_pointer())

    def read(self, pointer: Any, element: Any, start: int, count: int) -> Any:
        return self.builder.load(self._address(pointer, element, start, count), align=2)

    def write(self, pointer: Any, start: int, vector: Any) -> None:
        self.builder.store(vector, self._address(pointer, vector.type.element, start, vector.type.count), align=2)

    def lanes(self, vector: Any, picked: Any) -> Any:
        return self.builder.shuffle_vector(vector, vector, ir.VectorType(INT, len(picked))(list(picked)))

    def spread(self, number: Any, count: int) -> Any:
        return self.lanes(self.builder.insert_element(ir.VectorType(number.type, 1)(None), number, INT(0)), [0] * count)

    def as_set(self, truths: Any) -> Any:
        return self.builder.zext(self.builder.bitcast(truths, ir.IntType(truths.type.count)), LONG)

    def widened(self, vector: Any) -> Any:
        return self.builder.sext(vector, ir.VectorType(INT, vector.type.count))

    def at(self, pointer: Any, element: Any, place: Any) -> Any:
        return self.builder.gep(self.builder.bitcast(pointer, element.as_pointer()), [place])

    def adding_rows(self, total: Any, matrix: Any) -> Iterator[Callable[..., None]]:
        """For each part of the total that fits in eight registers, gives `add(row, term)` to call in a loop."""
        element, length = self.element(0), self.kinds[0].shape[0]
        plus, lanes = (self.builder.add, 128) if element == SHORT else (self.builder.fadd, 64)
        for at in self.starts(lanes):
            part = cgutils.alloca_once_value(self.builder, self.read(total, element, at, lanes))

            def add(row: Any, term: Callable[[Any], Any], at: int = at, part: Any = part) -> None:
                values = self.read(self.at(matrix, element, self.mul(row, LONG(length))), element, at, lanes)
                self.store(plus(self.load(part), term(values)), part)

            yield add
            self.write(total, at, self.load(part))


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


def _switch_rows(code: _Code, total: Any, matrix: Any, changes: Any, count: Any) -> None:
    for add in code.adding_rows(total, matrix):
        with cgutils.for_range(code.builder, count) as loop:
            change = code.load(code.at(changes, LONG, loop.index))
            sign = code.or_(code.ashr(change, LONG(63)), LONG(1))
            signs = code.spread(code.trunc(sign, SHORT), 128)
            add(code.sub(code.mul(change, sign), LONG(1)), partial(code.mul, signs))


@_compiled_as(_switch_rows)
def switch_rows(total: Shorts, matrix: Shorts, changes: Ints, count: int) -> None:
    """A change is 1 + a row to add, or the negative for one to take away."""
    total += (np.sign(changes[:count]) @ matrix[abs(changes[:count]) - 1]).astype(np.int16)


def _positive_set(code: _Code, values: Any, start: int) -> Any:
    zeros = ir.VectorType(SHORT, 64)([0] * 63 + [2**15 - 1])
    return code.as_set(code.icmp_signed(">", code.read(values, SHORT, start, 64), zeros))


def _positive(values: Shorts) -> Any:
    return (values > 0) & (np.arange(len(values)) % 64 < 63)


def _times(code: _Code, factor: Any, row: Any) -> Any:
    """The upper halves of 32-bit products, for which processors have one instruction."""
    factor = code.select(code.icmp_signed("<", factor, SHORT(MOST_FACTOR)), factor, SHORT(MOST_FACTOR))
    factors = code.spread(code.shl(factor, SHORT(16 - PRODUCT_BITS)), row.type.count)
    products = code.mul(code.widened(row), code.widened(factors))
    return code.trunc(code.lshr(products, code.spread(INT(16), row.type.count)), row.type)


def _add_weighted_rows(code: _Code, total: Any, matrix: Any, factors: Any) -> None:
    sets = {start: _positive_set(code, factors, start) for start in range(0, code.kinds[2].shape[0], 64)}
    for add in code.adding_rows(total, matrix):
        for start, members in sets.items():
            left = cgutils.alloca_once_value(code.builder, members)
            with cgutils.for_range(code.builder, code.ctpop(members)):
                rows = code.load(left)
                code.store(code.and_(rows, code.sub(rows, LONG(1))), left)
                row = code.add(code.cttz(rows, cgutils.true_bit), LONG(start))
                add(row, partial(_times, code, code.load(code.at(factors, SHORT, row))))
    halves = code.trunc(code.lshr(reduce(code.add, map(code.ctpop, sets.values())), LONG(1)), SHORT)
    for at in code.starts(64):
        code.write(total, at, code.add(code.read(total, SHORT, at, 64), code.spread(halves, 64)))


@_compiled_as(_add_weighted_rows)
def add_weighted_rows(total: Shorts, matrix: Shorts, factors: Shorts) -> None:
    """Add the rows that `find_positive` finds among the factors. Each product is rounded down, so gets a half back."""
    rows = _positive(factors)
    products = matrix[rows] * np.minimum(factors[rows, None], MOST_FACTOR).astype(np.int32) >> PRODUCT_BITS
    total += (products.sum(axis=0) + len(products) // 2).astype(np.int16)


def _rectify(code: _Code, values: Any) -> None:
    zeros = code.spread(SHORT(0), 64)
    for at in code.starts(64):
        part = code.read(values, SHORT, at, 64)
        code.write(values, at, code.select(code.icmp_signed(">", part, zeros), part, zeros))


@_compiled_as(_rectify)
def rectify(values: Shorts) -> None:
    np.maximum(values, 0, out=values)


def _dot(code: _Code, first: Any, second: Any) -> Any:
    total = code.spread(INT(0), 8)
    for at in code.starts(16):  # neighbours are added first, since processors have one instruction for that
        products = code.mul(*(code.widened(code.read(vector, SHORT, at, 16)) for vector in (first, second)))
        total = code.add(total, code.add(*(code.lanes(products, range(odd, 16, 2)) for odd in range(2))))
    while (half := total.type.count // 2) > 0:
        total = code.add(code.lanes(total, range(half)), code.lanes(total, range(half, 2 * half)))
    return code.sext(code.extract_element(total, INT(0)), LONG)


@_compiled_as(_dot, numba.int64)
def dot(first: Shorts, second: Shorts) -> int:
    return int((first.astype(np.int32) * second).sum(dtype=np.int32))


def _clear(code: _Code, values: Any) -> None:
    for at in code.starts(32):
        code.write(values, at, code.spread(code.element(0)(0), 32))


@_compiled_as(_clear)
def clear(values: Any) -> None:
    values[:] = 0


def _copy(code: _Code, target: Any, source: Any) -> None:
    for at in code.starts(32):
        code.write(target, at, code.read(source, code.element(0), at, 32))


@_compiled_as(_copy)
def copy(target: Any, source: Any) -> None:
    target[:] = source


def _add_scaled(code: _Code, total: Any, row: Any, amount: Any) -> None:
    factor, element = code.spread(code.fptrunc(amount, SINGLE), 32), code.element(1)
    for at in code.starts(32):
        part = code.read(row, element, at, 32)
        part = code.sitofp(code.widened(part), factor.type) if element == SHORT else part
        code.write(total, at, code.fadd(code.read(total, SINGLE, at, 32), code.fmul(part, factor)))


@_compiled_as(_add_scaled)
def add_scaled(total: Singles, row: Singles | Shorts, amount: float) -> None:
    total += row * np.float32(amount)


def _add_scaled_rows(code: _Code, total: Any, matrix: Any, rows: Any, amounts: Any, count: Any) -> None:
    for add in code.adding_rows(total, matrix):
        with cgutils.for_range(code.builder, count) as loop:
            factor = code.spread(code.load(code.at(amounts, SINGLE, loop.index)), 64)
            add(code.sext(code.load(code.at(rows, SHORT, loop.index)), LONG), partial(code.fmul, factor))


@_compiled_as(_add_scaled_rows)
def add_scaled_rows(total: Singles, matrix: Singles, rows: Shorts, amounts: Singles, count: int) -> None:
    for row, amount in zip(rows[:count], amounts[:count], strict=True):
        total += matrix[row] * amount


def _keep_where_positive(code: _Code, values: Any, gate: Any) -> None:
    for at in code.starts(32):
        positive = code.icmp_signed(">", code.read(gate, SHORT, at, 32), code.spread(SHORT(0), 32))
        code.write(values, at, code.select(positive, code.read(values, SINGLE, at, 32), code.spread(SINGLE(0), 32)))


@_compiled_as(_keep_where_positive)
def keep_where_positive(values: Singles, gate: Shorts) -> None:
    values[:] = np.where(gate > 0, values, 0)


def _truncate(code: _Code, target: Any, source: Any, scale: Any) -> None:
    factor = code.spread(code.fptrunc(scale, SINGLE), 16)
    for at in code.starts(16):
        part = code.fmul(code.read(source, SINGLE, at, 16), factor)
        for sign, limit in (("<", code.spread(SINGLE(2**15 - 1), 16)), (">", code.spread(SINGLE(-(2**15)), 16))):
            part = code.select(code.fcmp_ordered(sign, part, limit), part, limit)
        code.write(target, at, code.fptosi(part, ir.VectorType(SHORT, 16)))


@_compiled_as(_truncate)
def truncate(target: Shorts, source: Singles, scale: float) -> None:
    target[:] = np.clip(source * np.float32(scale), -(2**15), 2**15 - 1)


def _as_sets(truths: Any, sets: Ints, size: int) -> None:
    for word, start in enumerate(range(0, len(truths), size)):
        sets[word] = (1 << np.flatnonzero(truths[start : start + size])).sum()


def _find_positive(code: _Code, values: Any, sets: Any) -> None:
    for at in code.starts(64):
        code.store(_positive_set(code, values, at), code.at(sets, LONG, LONG(at // 64)))


@_compiled_as(_find_positive)
def find_positive(values: Shorts, sets: Ints) -> None:
    """Write the places of the values above 0 as sets, 64 places to each. The last of each, the sign, is left out."""
    _as_sets(_positive(values), sets, 64)


def _find_changed(code: _Code, record: Any, before: Any, sets: Any) -> Any:
    count = code.kinds[0].size // 8
    for word, start in enumerate(range(0, count, SET_SIZE)):
        found, end = LONG(0), min(count, start + SET_SIZE)
        for at in range(start, end, 16):
            at = max(start, min(at, end - 16))  # a full last piece, which may overlap, is faster than an odd one
            now, then = (code.read(pointer, LONG, at, min(16, end - at)) for pointer in (record, before))
            found = code.or_(found, code.shl(code.as_set(code.icmp_signed("!=", now, then)), LONG(at - start)))
        code.store(found, code.at(sets, LONG, LONG(word)))
    return LONG(-(-count // SET_SIZE))


@_compiled_as(_find_changed, numba.int64)
def find_changed(record: Any, before: Ints, sets: Ints) -> int:
    """Write the places at which a record of ints differs from `before` as sets, and return how many sets."""
    now = np.frombuffer(record.tobytes(), np.int64)
    _as_sets(now != before[: len(now)], sets, SET_SIZE)
    return -(-len(now) // SET_SIZE)


def _number_at(code: _Code, record: Any, place: Any) -> Any:
    return code.load(code.at(record, LONG, place))


@_compiled_as(_number_at, numba.int64)
def number_at(record: Any, place: int) -> int:
    """Of a record of ints, in memory order."""
    return int(np.frombuffer(record.tobytes(), np.int64)[place])
