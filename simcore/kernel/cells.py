"""How compiled code sees a record's array fields: as a bare pointer, with the shape known while compiling.

numba would build a whole array, with strides and a length, at every mention of such a field. That made a game several
times slower to compile, and slower to play. Cells can be indexed by ints and measured by `len`, and nothing else.
A negative index does not count from the end; bounds checks catch it.
"""

import hashlib
import operator
from functools import cache
from math import prod
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.datamodel import models
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin, register_model


class Cells(types.Type):
    def __init__(self, element: Any, shape: tuple[int, ...], element_size: int) -> None:
        self.element, self.shape, self.element_size = element, shape, element_size
        super().__init__(f"Cells_{element.name}_{'x'.join(map(str, shape))}")

    def indexed(self, count: int) -> Any:
        """What is left after so many indices."""
        return Cells(self.element, self.shape[count:], self.element_size) if self.shape[count:] else self.element


class Layout(types.Record):
    """A record whose array fields are Cells."""

    def __init__(self, dtype: np.dtype[Any]) -> None:
        self.numpy_dtype = dtype
        fields = [(name, {"type": field_type(kind), "offset": at}) for name, (kind, at, *_) in dtype.fields.items()]  # type: ignore[union-attr]
        super().__init__(fields, dtype.itemsize, True)
        self.name: str = f"Layout{hashlib.sha256(self.name.encode()).hexdigest()[:12]}"

    @property
    def dtype(self) -> np.dtype[Any]:
        return self.numpy_dtype

    @property
    def mangling_args(self) -> tuple[str, tuple[()]]:
        return self.name, ()  # numba's own numbering differs between processes, so cached games could clash


@cache
def field_type(dtype: np.dtype[Any]) -> Any:
    if dtype.shape:
        return Cells(field_type(dtype.base), dtype.shape, dtype.base.itemsize)
    return Layout(dtype) if dtype.names else numba.from_dtype(dtype)


def argument_type(value: Any) -> Any:
    """As `numba.typeof`, with each record as a Layout."""
    if isinstance(value, np.void):
        return field_type(value.dtype)
    if isinstance(value, np.ndarray) and value.dtype.names and value.flags.c_contiguous:
        return types.Array(field_type(value.dtype), value.ndim, "C")
    if isinstance(value, tuple):
        return types.BaseTuple.from_types([argument_type(part) for part in value], type(value))
    return numba.typeof(value)


register_model(Layout)(models.RecordModel)


@register_model(Cells)
class _CellsModel(models.PrimitiveModel):
    def __init__(self, manager: Any, cells: Cells) -> None:
        super().__init__(manager, cells, ir.IntType(8).as_pointer())

    def load_from_data_pointer(self, builder: Any, pointer: Any, align: Any = None) -> Any:
        return builder.bitcast(pointer, self.be_type)


def _index_type(cells: Any, index: Any) -> Any:
    parts = list(index) if isinstance(index, types.BaseTuple) else [index]
    fits = isinstance(cells, Cells) and len(parts) <= len(cells.shape)
    if fits and all(isinstance(part, types.Integer | types.Boolean) for part in parts):
        return types.UniTuple(types.int64, len(parts)) if isinstance(index, types.BaseTuple) else types.int64
    return None


def _count(index: Any) -> int:
    return len(index) if isinstance(index, types.BaseTuple) else 1


@infer_global(operator.getitem)
class _GetCell(AbstractTemplate):
    def generic(self, args: Any, kws: Any) -> Any:
        index = _index_type(*args)
        return None if index is None else signature(args[0].indexed(_count(index)), args[0], index)


@infer_global(operator.setitem)
class _SetCell(AbstractTemplate):
    def generic(self, args: Any, kws: Any) -> Any:
        index = _index_type(*args[:2])
        if index is None or not isinstance(cell := args[0].indexed(_count(index)), types.Number):
            return None
        return signature(types.none, args[0], index, cell)


@infer_global(len)
class _CountCells(AbstractTemplate):
    def generic(self, args: Any, kws: Any) -> Any:
        return signature(types.int64, *args) if isinstance(args[0], Cells) else None


def _address(context: Any, builder: Any, call: Any, args: Any) -> Any:
    cells, pointer = call.args[0], args[0]
    indices = cgutils.unpack_tuple(builder, args[1]) if isinstance(call.args[1], types.BaseTuple) else [args[1]]
    for axis, index in enumerate(indices):
        if context.enable_boundscheck:
            with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, index.type(cells.shape[axis]))):
                context.call_conv.return_user_exc(builder, IndexError, ("index is out of bounds",))
        stride = index.type(cells.element_size * prod(cells.shape[axis + 1 :]))
        pointer = builder.gep(pointer, [builder.mul(index, stride, flags=["nsw"])], inbounds=True)
    return pointer


@lower_builtin(operator.getitem, Cells, types.Integer)
@lower_builtin(operator.getitem, Cells, types.BaseTuple)
def _get_cell(context: Any, builder: Any, call: Any, args: Any) -> Any:
    address, kind = _address(context, builder, call, args), context.get_value_type(call.return_type)
    if isinstance(call.return_type, types.Number):
        return builder.load(builder.bitcast(address, kind.as_pointer()))
    return builder.bitcast(address, kind)


@lower_builtin(operator.setitem, Cells, types.Integer, types.Number)
@lower_builtin(operator.setitem, Cells, types.BaseTuple, types.Number)
def _set_cell(context: Any, builder: Any, call: Any, args: Any) -> Any:
    builder.store(args[2], builder.bitcast(_address(context, builder, call, args), args[2].type.as_pointer()))
    return context.get_dummy_value()


@lower_builtin(len, Cells)
def _count_cells(context: Any, builder: Any, call: Any, args: Any) -> Any:
    return context.get_constant(types.int64, call.args[0].shape[0])
