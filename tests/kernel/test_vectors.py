"""Each vector operation gives the very bits of its numpy twin."""

from typing import Annotated

import numpy as np
import pytest

from simcore.kernel import vectors
from simcore.kernel.compiler import compiled
from simcore.kernel.records import Ints, Shorts, Singles, aligned_records


class Numbers:
    values: Annotated[Ints, 67]


class Bench:
    matrix: Annotated[Shorts, (256, 256)]
    square: Annotated[Shorts, (128, 128)]
    wide: Annotated[Shorts, (2, 256)]
    shorts: Annotated[Shorts, (7, 128)]
    singles: Annotated[Singles, (7, 128)]
    rows: Annotated[Shorts, 32]
    scales: Annotated[Shorts, (3, 128)]
    levels: Annotated[Shorts, (2, 128)]
    changes: Annotated[Ints, (2, 4)]
    numbers: Numbers
    before: Numbers
    sets: Annotated[Ints, (3, 2)]
    scale: float
    product: int
    count: int


def use_all(bench):
    shorts, singles = bench.shorts, bench.singles
    vectors.switch_rows(bench.wide[0], bench.matrix, bench.changes[0], 3, bench.changes[1], 1)
    vectors.copy(bench.wide[1], bench.wide[0])
    vectors.add_weighted_rows(shorts[1], bench.square, shorts[0])
    vectors.find_positive(shorts[0], bench.sets[0])
    vectors.rectify(shorts[2])
    vectors.clear(shorts[3])
    bench.scale = vectors.in_shorts(shorts[4], singles[1])
    bench.product = vectors.dot(shorts[0], shorts[5])
    vectors.add_scaled(singles[0], singles[1], 0.3)
    vectors.add_scaled(singles[0], shorts[0], 1e-4)
    vectors.keep_where_positive(singles[2], shorts[0])
    vectors.add_scaled_rows(singles[3], singles, bench.rows, singles[4], 3)
    vectors.copy(singles[5], singles[1])
    vectors.clear(singles[6])
    bench.count = 1000 * vectors.find_changed(bench.numbers, bench.before, bench.sets[1])
    bench.count += 100 * vectors.find_levels(
        bench.levels[0], bench.numbers, bench.scales, bench.levels[1], bench.sets[2]
    )
    bench.count += vectors.number_at(bench.numbers, 66)


use_all_compiled = compiled(use_all)


def filled(seed):
    bench, rng = aligned_records(Bench, 1)[0], np.random.default_rng(seed)
    for shorts in (bench.matrix, bench.square, bench.wide, bench.shorts):
        shorts[:] = rng.integers(-(2**15), 2**15, shorts.shape)
    bench.singles[:], bench.rows[:3], bench.changes[:] = (
        rng.normal(size=(7, 128)),
        [4, 1, 4],
        [[0, 6, 6, 9], [255, 9, 9, 9]],
    )
    bench.numbers.values[:], bench.before.values[:] = rng.integers(3, size=(2, 67))
    bench.numbers.values[:5] = -(10**6), -151, -140, 149, 10**6
    bench.scales[:, :67] = [[1], [2], [2**14]]
    bench.scales[:, :5] = [[-150], [150], [-(-(2**14) // 10)]]
    return bench


@pytest.mark.parametrize("seed", range(5))
def test_compiled_and_plain_agree_bit_for_bit(seed):
    plain, fast = filled(seed), filled(seed)
    use_all(plain)
    use_all_compiled(fast)
    assert fast.tobytes() == plain.tobytes()


def test_they_do_what_they_say():
    given, bench = filled(0), filled(0)
    for each in (given, bench):  # so that nothing wraps around
        each.shorts[:] //= 8
        each.square[:] //= 8
    use_all_compiled(bench)
    shorts, singles, on = given.shorts.astype(float), given.singles.astype(float), given.shorts[0] > 0
    assert np.array_equal(bench.wide[1], given.wide[0] + given.matrix[0] - given.matrix[255] + 2 * given.matrix[6])
    factors = shorts[0] * on * (np.arange(128) % 64 < 63)
    assert bench.shorts[1] == pytest.approx(shorts[1] + factors @ given.square / 2**14, abs=10)
    assert np.array_equal(bench.shorts[2], shorts[2].clip(0))
    assert bench.scale == pytest.approx(2**12 / abs(singles[1]).max())
    assert bench.shorts[4] == pytest.approx(bench.scale * singles[1], abs=1.01)
    assert bench.product == shorts[0] @ shorts[5]
    assert bench.singles[0] == pytest.approx(singles[0] + 0.3 * singles[1] + 1e-4 * shorts[0], abs=1e-5)
    assert np.array_equal(bench.singles[2], singles[2] * on)
    assert bench.singles[3] == pytest.approx(singles[3] + singles[4, :3] @ singles[[4, 1, 4]], abs=1e-5)
    assert bench.sets[0, 1] == sum(1 << place for place in range(63) if on[64 + place])
    assert bench.sets[1, 1] == sum(
        1 << i for i in range(7) if given.numbers.values[60 + i] != given.before.values[60 + i]
    )
    assert bench.levels[0, :67].tolist() == [0, 0, 1, 29, 30, *(given.numbers.values[5:] == 2)]
    assert bench.sets[2, 1] == sum(1 << i for i in range(19) if given.numbers.values[48 + i] == 2)
    assert bench.count == 2200 + given.numbers.values[66]


def test_records_with_vectors_start_at_cache_lines():
    records = aligned_records(Bench, 3)
    assert (records.ctypes.data % 64, records.itemsize % 64) == (0, 0)
