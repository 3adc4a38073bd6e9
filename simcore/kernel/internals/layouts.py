"""Records as compiled code sees them.

A record's array field is a bare pointer, with the shape known while compiling. numba would build a whole array at
every mention of such a field, which made a game several times slower to compile, and slower to play. These Cells can
be indexed by ints and measured by `len`, and nothing else. A negative index does not count from the end; bounds checks
catch it.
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
from numba.extending import lower_builtin, lower_getattr_generic, lower_setattr_generic, register_model


class Cells(types.Type):
    def __init__(self, element: Any, shape: tuple[int, ...], element_size: int) -> None:
        self.element, self.shape, self.element_size = element, shape, element_size
        super().__init__(f"Cells_{element.name}_{'x'.join(map(str, shape))}")

    @property
    def family(self) -> str:
        """The same for an array and for its rows."""
        return f"{self.element.name} by {self.shape[-1]}"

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

    def __repr__(self) -> str:
        return self.name  # numba spells out every field, and asks thousands of times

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


def _tag(builder: Any, access: Any, family: str) -> Any:
    """Numbers of different families never overlap, so LLVM may keep one in a register while it writes another."""
    node = builder.module.add_metadata([family, builder.module.add_metadata(["simcore"]), ir.IntType(64)(0)])
    access.set_metadata("tbaa", builder.module.add_metadata([node, node, ir.IntType(64)(0)]))
    return access


def _read(context: Any, builder: Any, address: Any, kind: Any, family: str) -> Any:
    held = context.get_value_type(kind)
    if isinstance(kind, types.Number):
        return _tag(builder, builder.load(builder.bitcast(address, held.as_pointer())), family)
    return builder.bitcast(address, held)


def _write(builder: Any, address: Any, number: Any, family: str) -> None:
    _tag(builder, builder.store(number, builder.bitcast(address, number.type.as_pointer())), family)


def _field(builder: Any, layout: Layout, record: Any, name: str) -> Any:
    """numba would add the offset to the address as an integer, which hides from LLVM what may overlap."""
    return builder.gep(record, [ir.IntType(64)(0), ir.IntType(64)(layout.offset(name))], inbounds=True)


@lower_getattr_generic(Layout)
def _get_field(context: Any, builder: Any, layout: Layout, record: Any, name: str) -> Any:
    return _read(context, builder, _field(builder, layout, record, name), layout.typeof(name), f"{layout.name}.{name}")


@lower_setattr_generic(Layout)
def _set_field(context: Any, builder: Any, call: Any, args: Any, name: str) -> None:
    layout, kind = call.args
    number = context.cast(builder, args[1], kind, layout.typeof(name))
    _write(builder, _field(builder, layout, args[0], name), number, f"{layout.name}.{name}")


@lower_builtin(operator.getitem, Cells, types.Integer)
@lower_builtin(operator.getitem, Cells, types.BaseTuple)
def _get_cell(context: Any, builder: Any, call: Any, args: Any) -> Any:
    address = _address(context, builder, call, args)
    return _read(context, builder, address, call.return_type, call.args[0].family)


@lower_builtin(operator.setitem, Cells, types.Integer, types.Number)
@lower_builtin(operator.setitem, Cells, types.BaseTuple, types.Number)
def _set_cell(context: Any, builder: Any, call: Any, args: Any) -> Any:
    _write(builder, _address(context, builder, call, args), args[2], call.args[0].family)
    return context.get_dummy_value()


@lower_builtin(len, Cells)
def _count_cells(context: Any, builder: Any, call: Any, args: Any) -> Any:
    return context.get_constant(types.int64, call.args[0].shape[0])
