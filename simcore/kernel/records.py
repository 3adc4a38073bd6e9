"""Typed records: mypy checks an annotated class, numba runs the numpy record made from it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from math import prod
from typing import Annotated, Any, TypeVar, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

from simcore.kernel.internals.intrinsics import blend, compiled_form, memcpy, memset

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Shorts = NDArray[np.int16]  # these two are for the networks' vectors
Singles = NDArray[np.float32]
ELEMENTS = {Ints: np.int64, Floats: np.float64, Shorts: np.int16, Singles: np.float32}
CACHE_LINE = 64
Record = TypeVar("Record")


@dataclass(frozen=True)
class Labels:
    """Names for the cells of an array field, in row order. A cell named None is unused."""

    names: tuple[str | None, ...]


def split_hint(hint: Any) -> tuple[Any, tuple[Any, ...]]:
    return (get_args(hint)[0], get_args(hint)[1:]) if get_origin(hint) is Annotated else (hint, ())


def _class_of(name: str, kind: Any, parts: dict[str, type]) -> Any:
    return parts[name] if kind is Any else kind


@cache
def record_dtype(layout: type, **parts: type) -> np.dtype[Any]:
    """Fields are `int`, `float`, another such class, or `Annotated[Ints | Floats | list[Class], shape]`.

    A field of type `Any`, at any depth, takes its class from `parts`, by name.
    """
    fields: list[Any] = []
    for name, hint in get_type_hints(layout, include_extras=True).items():
        if hasattr(np.record, name):
            raise TypeError(f"{layout.__name__}.{name}: numpy records already have an attribute of this name")
        kind, notes = split_hint(hint)
        if kind in (int, float):
            fields.append((name, np.int64 if kind is int else np.float64))
        elif kind in ELEMENTS:
            fields.append((name, ELEMENTS[kind], notes[0]))
        elif get_origin(kind) is list:
            fields.append((name, record_dtype(_class_of(name, get_args(kind)[0], parts), **parts), notes[0]))
        elif kind is Any or getattr(kind, "__annotations__", None):
            fields.append((name, record_dtype(_class_of(name, kind, parts), **parts)))
        else:
            raise TypeError(f"{layout.__name__}.{name}: a record cannot hold {hint}")
    # Vectors stand first, and each record that has any starts a cache line.
    if fields and (fields[0][1] in (np.int16, np.float32) or "padding" in (np.dtype(fields[0][1]).names or ())):
        fields.append(("padding", np.int64, -np.dtype(fields).itemsize % CACHE_LINE // 8 or CACHE_LINE // 8))
    return np.dtype((np.record, fields), align=True)


def aligned_records(layout: type, count: int, fill: Any = np.zeros, **parts: type) -> Any:
    """For records with vectors, which are slower to read across cache lines."""
    dtype = record_dtype(layout, **parts)
    room = fill(count * dtype.itemsize + CACHE_LINE, np.uint8)
    return room[-room.ctypes.data % CACHE_LINE :][: count * dtype.itemsize].view(dtype)


def new_record(layout: type[Record], **parts: type) -> Record:
    """A record of zeros."""
    return np.zeros(1, record_dtype(layout, **parts))[0]  # type: ignore[arg-type]


def cells(layout: type) -> Iterator[tuple[str | None, tuple[Any, ...]]]:
    """The name and annotations of each number in a flat record, in memory order."""
    for name, hint in get_type_hints(layout, include_extras=True).items():
        kind, notes = split_hint(hint)
        if kind in (int, float):
            yield name, notes
            continue
        labels = next(note for note in notes if isinstance(note, Labels))
        if len(labels.names) != prod(np.atleast_1d(notes[0])):
            raise TypeError(f"{layout.__name__}.{name}: there must be one label for each cell")
        for label in labels.names:
            yield label, notes


def copy_record(target: Record, source: Record) -> None:
    """Copy one record over another; compiled, a single memcpy."""
    for name in source.dtype.names:  # type: ignore[attr-defined]
        target[name] = source[name]  # type: ignore[index]


def clear_record(target: Any) -> None:
    """Set every number in a record to zero."""
    copy_record(target, np.zeros(1, target.dtype)[0])


def blend_record(target: Any, first: Floats, second: Floats, first_share: float, second_share: float) -> None:
    """Fill a flat record of floats with a weighted sum of two array fields."""
    count = target.dtype.itemsize // 8
    copy_record(target, (first[:count] * first_share + second[:count] * second_share).view(target.dtype)[0])


@compiled_form(copy_record)
def _copy_record(target: Any, source: Any) -> Any:
    return lambda target, source: memcpy(target, source)


@compiled_form(clear_record)
def _clear_record(target: Any) -> Any:
    return lambda target: memset(target)


@compiled_form(blend_record)
def _blend_record(target: Any, first: Any, second: Any, first_share: Any, second_share: Any) -> Any:
    return lambda target, first, second, first_share, second_share: blend(
        target, first, second, first_share, second_share
    )
