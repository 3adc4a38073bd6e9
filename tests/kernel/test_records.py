"""Records and their array fields behave alike in Python and in compiled code."""

from typing import Annotated, Any

import numba
import numpy as np
import pytest

from simcore.kernel.bits import has, how_many, lowest
from simcore.kernel.compiler import JIT_OFF, compiled
from simcore.kernel.records import (
    Floats,
    Ints,
    Labels,
    blend_record,
    cells,
    clear_record,
    copy_record,
    new_record,
    record_dtype,
)

both_ways = pytest.mark.parametrize("way", [lambda f: f, lambda f: getattr(f, "py_func", f)], ids=["compiled", "plain"])


class Hand:
    coins: int
    grid: Annotated[Ints, (2, 3)]


class Position:
    luck: float
    hands: Annotated[list[Hand], 2]
    odds: Annotated[Floats, 2]


class Mix:
    level: float
    parts: Annotated[Floats, 2, Labels(("left", None))]


def layout(**fields):
    return type("Layout", (), {"__annotations__": fields})


def test_a_record_is_zeros_of_eight_bytes_each():
    assert new_record(Position).tobytes() == bytes(8 * (1 + 2 * 7 + 2))


def test_a_field_of_any_type_takes_its_class_by_name():
    assert record_dtype(layout(state=Any), state=Hand)["state"] == record_dtype(Hand)


@pytest.mark.parametrize("fields", [{"round": int}, {"size": int}, {"name_": str}, {"done": bool}])
def test_fields_that_would_differ_with_the_jit_off_are_refused(fields):
    with pytest.raises(TypeError, match=next(iter(fields))):
        record_dtype(layout(**fields))


def test_cells_are_named_in_memory_order():
    assert [name for name, _ in cells(Mix)] == ["level", "left", None]
    with pytest.raises(TypeError, match="one label for each cell"):
        list(cells(layout(parts=Annotated[Ints, 3, Labels(("only",))])))


@compiled
def fill_and_move(position):
    hand = position.hands[0]
    for row in range(len(hand.grid)):
        for column in range(len(hand.grid[row])):
            hand.grid[row, column] = 10 * row + column
    hand.grid[1][2] += 100
    hand.coins, position.luck, position.odds[0] = 7, 0.5, 3
    copy_record(position.hands[1], hand)
    clear_record(hand)


@both_ways
def test_writing_copying_and_clearing_touch_just_their_own_cells(way):
    position = new_record(Position)
    way(fill_and_move)(position)
    assert position.hands["grid"].tolist() == [[[0, 0, 0], [0, 0, 0]], [[0, 1, 2], [10, 11, 112]]]
    assert (position.hands["coins"].tolist(), position.luck, position.odds.tolist()) == ([0, 7], 0.5, [3.0, 0.0])


class Rows:
    numbers: Annotated[Floats, (2, 5)]


@compiled
def blend(mix, rows):
    blend_record(mix, rows.numbers[0], rows.numbers[1], 0.25, 0.75)


@both_ways
def test_a_blend_fills_the_record_and_no_more(way):
    mixes = np.zeros(2, record_dtype(Mix))
    rows = new_record(Rows)
    rows.numbers[:] = np.arange(5.0), np.full(5, 4.0)
    way(blend)(mixes[0], rows)
    assert mixes.view(np.float64).tolist() == [3.0, 3.25, 3.5, 0, 0, 0]


@compiled
def poke(position, hand, row, column):
    position.hands[hand].grid[row, column] += 1


@pytest.mark.skipif(JIT_OFF or not numba.config.BOUNDSCHECK, reason="needs compiled bounds checks")
@pytest.mark.parametrize("index", [(2, 0, 0), (0, 2, 0), (0, 0, 3), (-1, 0, 0), (1, -1, 0), (1, 1, -1)])
def test_each_axis_is_bounds_checked_and_a_negative_index_too(index):
    position = new_record(Position)
    with pytest.raises(IndexError):
        poke(position, *index)
    assert not any(position.tobytes())
    poke(position, 1, 1, 2)
    assert position.hands[1].grid[1, 2] == 1


@pytest.mark.skipif(JIT_OFF, reason="needs the compiler")
def test_cells_cannot_be_sliced():
    with pytest.raises(numba.TypingError):
        compiled(lambda position: position.odds[1:])(new_record(Position))


@compiled
def look_at(members):
    return lowest(members), how_many(members), has(members, 62)


@both_ways
def test_sets_of_bits(way):
    assert [way(look_at)(members) for members in (1, 0b10100, 2**62)] == [(0, 1, False), (2, 2, False), (62, 1, True)]
