"""Each vector operation gives the very bits of its numpy twin."""

from typing import Annotated

import numpy as np
import pytest

from simcore.kernel import vectors
from simcore.kernel.compiler import compiled
from simcore.kernel.records import Ints, Shorts, Singles, aligned_records


class Numbers:
    values: Annotated[Ints, 37]


class Bench:
    shorts: Annotated[Shorts, (3, 128)]
    singles: Annotated[Singles, (4, 128)]
    numbers: Numbers
    before: Annotated[Ints, 64]
    sets: Annotated[Ints, (2, 2)]
    product: float
    count: int


def use_all(bench):
    vectors.copy(bench.shorts[2], bench.shorts[0])
    vectors.add_times(bench.shorts[0], bench.shorts[1], -1)
    vectors.add_times(bench.shorts[2], bench.shorts[1], 1)
    vectors.find_positive(bench.shorts[0], bench.sets[0])
    vectors.copy(bench.singles[3], bench.singles[2])
    vectors.add_scaled(bench.singles[0], bench.singles[1], 0.3)
    bench.product = vectors.dot(bench.singles[0], bench.singles[1])
    vectors.keep_where_positive(bench.singles[2], bench.singles[1])
    bench.count = 1000 * vectors.find_changed(bench.numbers, bench.before, bench.sets[1])
    bench.count += vectors.number_at(bench.numbers, 36)


use_all_compiled = compiled(use_all)


def filled(seed):
    bench, rng = aligned_records(Bench, 1)[0], np.random.default_rng(seed)
    bench.shorts[:], bench.singles[:] = rng.integers(-(2**15), 2**15, (3, 128)), rng.normal(size=(4, 128))
    bench.numbers.values[:], bench.before[:] = rng.integers(3, size=37), rng.integers(3, size=64)
    return bench


@pytest.mark.parametrize("seed", range(5))
def test_compiled_and_plain_agree_bit_for_bit(seed):
    plain, fast = filled(seed), filled(seed)
    use_all(plain)
    use_all_compiled(fast)
    assert fast.tobytes() == plain.tobytes()


def test_they_do_what_they_say():
    given, bench = filled(0), filled(0)
    use_all_compiled(bench)
    assert np.array_equal(bench.shorts[0], given.shorts[0] - given.shorts[1])
    total = given.singles[0].astype(float) + 0.3 * given.singles[1]
    assert bench.product == pytest.approx(total @ given.singles[1], rel=1e-5)
    assert np.array_equal(bench.singles[2], given.singles[2] * (given.singles[1] > 0))
    assert bench.sets[0, 1] == sum(1 << place for place in range(63) if bench.shorts[0, 64 + place] > 0)
    assert bench.sets[1, 1] == sum(1 << i for i in range(5) if given.numbers.values[32 + i] != given.before[32 + i])
    assert bench.count == 2000 + given.numbers.values[36]


def test_records_with_vectors_start_at_cache_lines():
    records = aligned_records(Bench, 3)
    assert (records.ctypes.data % 64, records.itemsize % 64) == (0, 0)
