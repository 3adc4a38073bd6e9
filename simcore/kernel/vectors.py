"""Vector instructions for the networks, on a record's array fields.

Each function is written twice: in numpy, which runs with the JIT off, and as the LLVM code that stands in for it.
Play uses integers alone, which wrap around, so every processor gives the same bits. Floats are for training.
"""

from functools import partial, reduce
from typing import Any

import numba
import numpy as np
from llvmlite import ir

from simcore.kernel.internals.intrinsics import cgutils
from simcore.kernel.records import Ints, Shorts, Singles
from simcore.kernel.vector_code import INT, LONG, SHORT, SINGLE, Code, compiled_as

# Every vector's length is a multiple of 64.
SET_SIZE = 60  # of `find_changed`: whole registers of ints, and clear of the sign
LEVEL_SET = 48  # of `find_levels`, likewise
STEP_BITS = 14  # of `find_levels`: dividing by a step is a product, and a shift by so much
MOST_FACTOR, PRODUCT_BITS = 2**13 - 1, 14  # of `add_weighted_rows`
LARGEST_SHORT, TINY = 2**12, 2**-40  # of `in_shorts`: a dot product with weights must fit 32 bits


def _switch_rows(code: Code, total: Any, matrix: Any, on: Any, on_count: Any, off: Any, off_count: Any) -> None:
    for add in code.adding_rows(total, matrix, registers=16):
        for rows, count, term in ((on, on_count, lambda row: row), (off, off_count, code.neg)):
            with cgutils.for_range(code.builder, count) as loop:
                add(code.load(code.at(rows, LONG, loop.index)), term)


@compiled_as(_switch_rows)
def switch_rows(total: Shorts, matrix: Shorts, on: Ints, on_count: int, off: Ints, off_count: int) -> None:
    """Add some rows, and take others away."""
    total += (matrix[on[:on_count]].sum(axis=0) - matrix[off[:off_count]].sum(axis=0)).astype(np.int16)


def _positive_set(code: Code, values: Any, start: int) -> Any:
    zeros = ir.VectorType(SHORT, 64)([0] * 63 + [2**15 - 1])
    return code.as_set(code.icmp_signed(">", code.read(values, SHORT, start, 64), zeros))


def _positive(values: Shorts) -> Any:
    return (values > 0) & (np.arange(len(values)) % 64 < 63)


def _times(code: Code, factor: Any, row: Any) -> Any:
    """The upper halves of 32-bit products, for which processors have one instruction."""
    factor = code.select(code.icmp_signed("<", factor, SHORT(MOST_FACTOR)), factor, SHORT(MOST_FACTOR))
    factors = code.spread(code.shl(factor, SHORT(16 - PRODUCT_BITS)), row.type.count)
    products = code.mul(code.widened(row), code.widened(factors))
    return code.trunc(code.lshr(products, code.spread(INT(16), row.type.count)), row.type)


def _add_weighted_rows(code: Code, total: Any, matrix: Any, factors: Any) -> None:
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


@compiled_as(_add_weighted_rows)
def add_weighted_rows(total: Shorts, matrix: Shorts, factors: Shorts) -> None:
    """Add the rows that `find_positive` finds among the factors. Each product is rounded down, so gets a half back."""
    rows = _positive(factors)
    products = matrix[rows] * np.minimum(factors[rows, None], MOST_FACTOR).astype(np.int32) >> PRODUCT_BITS
    total += (products.sum(axis=0) + len(products) // 2).astype(np.int16)


def _rectify(code: Code, values: Any) -> None:
    zeros = code.spread(SHORT(0), 64)
    for at in code.starts(64):
        code.write(values, at, code.larger(code.read(values, SHORT, at, 64), zeros))


@compiled_as(_rectify)
def rectify(values: Shorts) -> None:
    np.maximum(values, 0, out=values)


def _dot(code: Code, first: Any, second: Any) -> Any:
    total = code.spread(INT(0), 8)
    for at in code.starts(16):  # neighbours are added first, since processors have one instruction for that
        products = code.mul(*(code.widened(code.read(vector, SHORT, at, 16)) for vector in (first, second)))
        total = code.add(total, code.add(*(code.lanes(products, range(odd, 16, 2)) for odd in range(2))))
    return code.sext(code.across(code.add, total), LONG)


@compiled_as(_dot, numba.int64)
def dot(first: Shorts, second: Shorts) -> int:
    return int((first.astype(np.int32) * second).sum(dtype=np.int32))


def _clear(code: Code, values: Any) -> None:
    for at in code.starts(32):
        code.write(values, at, code.spread(code.element(0)(0), 32))


@compiled_as(_clear)
def clear(values: Any) -> None:
    values[:] = 0


def _copy(code: Code, target: Any, source: Any) -> None:
    for at in code.starts(32):
        code.write(target, at, code.read(source, code.element(0), at, 32))


@compiled_as(_copy)
def copy(target: Any, source: Any) -> None:
    target[:] = source


def _add_scaled(code: Code, total: Any, row: Any, amount: Any) -> None:
    factor, element = code.spread(code.fptrunc(amount, SINGLE), 32), code.element(1)
    for at in code.starts(32):
        part = code.read(row, element, at, 32)
        part = code.sitofp(code.widened(part), factor.type) if element == SHORT else part
        code.write(total, at, code.fadd(code.read(total, SINGLE, at, 32), code.fmul(part, factor)))


@compiled_as(_add_scaled)
def add_scaled(total: Singles, row: Singles | Shorts, amount: float) -> None:
    total += row * np.float32(amount)


def _add_scaled_rows(code: Code, total: Any, matrix: Any, rows: Any, amounts: Any, count: Any) -> None:
    for add in code.adding_rows(total, matrix):
        with cgutils.for_range(code.builder, count) as loop:
            factor = code.spread(code.load(code.at(amounts, SINGLE, loop.index)), 64)
            add(code.sext(code.load(code.at(rows, SHORT, loop.index)), LONG), partial(code.fmul, factor))


@compiled_as(_add_scaled_rows)
def add_scaled_rows(total: Singles, matrix: Singles, rows: Shorts, amounts: Singles, count: int) -> None:
    for row, amount in zip(rows[:count], amounts[:count], strict=True):
        total += matrix[row] * amount


def _keep_where_positive(code: Code, values: Any, gate: Any) -> None:
    for at in code.starts(32):
        positive = code.icmp_signed(">", code.read(gate, SHORT, at, 32), code.spread(SHORT(0), 32))
        code.write(values, at, code.select(positive, code.read(values, SINGLE, at, 32), code.spread(SINGLE(0), 32)))


@compiled_as(_keep_where_positive)
def keep_where_positive(values: Singles, gate: Shorts) -> None:
    values[:] = np.where(gate > 0, values, 0)


def _in_shorts(code: Code, target: Any, source: Any) -> Any:
    parts = [code.read(source, SINGLE, at, 16) for at in code.starts(16)]
    sizes = [code.and_(code.bitcast(part, ir.VectorType(INT, 16)), code.spread(INT(2**31 - 1), 16)) for part in parts]
    largest = code.bitcast(
        code.across(code.larger, reduce(code.larger, sizes)), SINGLE
    )  # floats order as their bits do
    scale = code.fdiv(SINGLE(LARGEST_SHORT), code.fadd(largest, SINGLE(TINY)))
    for at, part in zip(code.starts(16), parts, strict=True):
        code.write(target, at, code.fptosi(code.fmul(part, code.spread(scale, 16)), ir.VectorType(SHORT, 16)))
    return code.fpext(scale, ir.DoubleType())


@compiled_as(_in_shorts, numba.float64)
def in_shorts(target: Shorts, source: Singles) -> float:
    """Scale the values up to fill small integers, and return by how much."""
    scale = np.float32(LARGEST_SHORT) / (np.abs(source).max() + np.float32(TINY))
    target[:] = source * scale
    return float(scale)


def _as_sets(truths: Any, sets: Ints, size: int) -> None:
    for word, start in enumerate(range(0, len(truths), size)):
        sets[word] = (1 << np.flatnonzero(truths[start : start + size])).sum()


def _find_positive(code: Code, values: Any, sets: Any) -> None:
    for at in code.starts(64):
        code.store(_positive_set(code, values, at), code.at(sets, LONG, LONG(at // 64)))


@compiled_as(_find_positive)
def find_positive(values: Shorts, sets: Ints) -> None:
    """Write the places of the values above 0 as sets, 64 places to each. The last of each, the sign, is left out."""
    _as_sets(_positive(values), sets, 64)


def _find_changed(code: Code, record: Any, before: Any, sets: Any) -> Any:
    count = code.kinds[0].size // 8
    for word, start in enumerate(range(0, count, SET_SIZE)):
        found, end = LONG(0), min(count, start + SET_SIZE)
        for at in range(start, end, 16):
            at = max(start, min(at, end - 16))  # a full last piece, which may overlap, is faster than an odd one
            now, then = (code.read(pointer, LONG, at, min(16, end - at)) for pointer in (record, before))
            found = code.or_(found, code.shl(code.as_set(code.icmp_signed("!=", now, then)), LONG(at - start)))
        code.store(found, code.at(sets, LONG, LONG(word)))
    return LONG(-(-count // SET_SIZE))


@compiled_as(_find_changed, numba.int64)
def find_changed(record: Any, before: Any, sets: Ints) -> int:
    """Write the places at which two records of ints differ as sets, and return how many sets."""
    now, then = (np.frombuffer(each.tobytes(), np.int64) for each in (record, before))
    _as_sets(now != then, sets, SET_SIZE)
    return -(-len(now) // SET_SIZE)


def _number_at(code: Code, record: Any, place: Any) -> Any:
    return code.load(code.at(record, LONG, place))


@compiled_as(_number_at, numba.int64)
def number_at(record: Any, place: int) -> int:
    """Of a record of ints, in memory order."""
    return int(np.frombuffer(record.tobytes(), np.int64)[place])


def _find_levels(code: Code, levels: Any, record: Any, scales: Any, before: Any, sets: Any) -> Any:
    count, length = code.kinds[1].size // 8, code.kinds[0].shape[0]
    for word in range(words := -(-count // LEVEL_SET)):
        found = LONG(0)
        for start in range(LEVEL_SET * word, min(count, LEVEL_SET * (word + 1)), 16):
            numbers = code.read(record, LONG, start, min(16, count - start))
            numbers = code.lanes(numbers, [min(lane, numbers.type.count - 1) for lane in range(16)])
            numbers = code.trunc(numbers, ir.VectorType(INT, 16))
            numbers = code.smaller(
                code.larger(numbers, code.spread(INT(-(2**15)), 16)), code.spread(INT(2**15 - 1), 16)
            )
            least, most, per_step = (code.read(scales, SHORT, row * length + start, 16) for row in range(3))
            risen = code.sub(code.smaller(code.larger(code.trunc(numbers, least.type), least), most), least)
            products = code.mul(
                code.widened(code.shl(risen, code.spread(SHORT(16 - STEP_BITS), 16))), code.widened(per_step)
            )
            now = code.trunc(code.lshr(products, code.spread(INT(16), 16)), least.type)
            code.write(levels, start, now)
            differ = code.as_set(code.icmp_signed("!=", now, code.read(before, SHORT, start, 16)))
            found = code.or_(found, code.shl(differ, LONG(start % LEVEL_SET)))
        code.store(found, code.at(sets, LONG, LONG(word)))
    return LONG(words)


@compiled_as(_find_levels, numba.int64)
def find_levels(levels: Shorts, record: Any, scales: Shorts, before: Shorts, sets: Ints) -> int:
    """How many steps each int of a record has risen, by the rows `least`, `most` and `per_step` of `scales`.

    The places at which that differs from `before` are written as sets, whose number is returned.
    """
    numbers = np.frombuffer(record.tobytes(), np.int64).astype(np.int32)
    least, most, per_step = scales[:, : len(numbers)].astype(np.int64)
    levels[: len(numbers)] = (numbers.clip(least, most) - least) * per_step >> STEP_BITS
    _as_sets((levels != before)[: len(numbers)], sets, LEVEL_SET)
    return -(-len(numbers) // LEVEL_SET)
