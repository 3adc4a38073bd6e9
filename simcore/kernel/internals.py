"""All that leans on numba's private names, which is why its version is capped. There are three parts.

Cells. Compiled code sees a record's array field as a bare pointer, with the shape known while compiling. numba would
build a whole array at every mention of such a field, which made a game several times slower to compile, and slower to
play. Cells can be indexed by ints and measured by `len`, and nothing else. A negative index does not count from the
end; bounds checks catch it.

Linking. Left alone, numba links, optimises and emits each function together with all its callees, and then again for
each caller: minutes for a game. Here a function that compiled code calls stays a part, in LLVM's intermediate form,
and only the function that Python calls is built.

Intrinsics, for what Python cannot say.
"""

import hashlib
import operator
from functools import cache
from math import prod
from typing import Any

import numba
import numpy as np
from llvmlite import binding, ir
from numba.core import cgutils as cgutils
from numba.core import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.datamodel import models
from numba.core.registry import CPUDispatcher
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.cpython.unsafe.numbers import trailing_zeros as trailing_zeros
from numba.extending import intrinsic, lower_builtin, overload, register_model

OPTIONS = {"nopython": True, "nogil": True, "_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}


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


class _PartLibrary(JITCodeLibrary):
    """One function's code, with its callees only named."""

    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        """This part and all that it reaches, each once."""
        libraries: dict[Any, None] = {}  # a set that keeps its order, so that builds are alike
        waiting = [self]
        while waiting:
            library = waiting.pop()
            if library not in libraries:
                libraries[library] = None
                waiting += library._linking_libraries if isinstance(library, _PartLibrary) else []
        whole = self._final_module.clone()
        for library in libraries:
            if isinstance(library, _PartLibrary) and library is not self:
                whole.link_in(library._final_module, preserve=True)
        # numba's own functions come last: the linker drops those that nothing calls yet.
        for library in libraries:
            if not isinstance(library, _PartLibrary):
                whole.link_in(library._get_module_for_linking(), preserve=True)
        for function in whole.functions:
            if not function.is_declaration and function.linkage == binding.Linkage.external:
                function.linkage = "linkonce_odr"
        return whole


class _PartCompiler(Compiler):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.state.flags.no_compile = True
        self.state.library = _PartLibrary(self.state.targetctx.codegen(), "part")


class _WholeLibrary(JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        """Once LLVM knows that it sees every caller, it drops the error checks around calls that cannot fail."""
        for function in self._final_module.functions:
            if not function.is_declaration and function.linkage == binding.Linkage.linkonce_odr:
                function.linkage = "internal"
        # The loops are a few turns long, so vector code only costs time.
        passes, builder = self._codegen._module_pass_manager(loop_vectorize=False, slp_vectorize=False)
        passes.run(self._final_module, builder)


class _WholeCompiler(Compiler):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.state.library = _WholeLibrary(self.state.targetctx.codegen(), "whole")
        self.state.library.enable_object_caching()


class _Part(CPUDispatcher):
    """A function as compiled code sees it."""

    def get_call_template(self, args: Any, kws: Any) -> Any:
        # numba would compile the function again for each constant that a caller passes.
        return super().get_call_template(tuple(map(types.unliteral, args)), kws)

    def add_overload(self, result: Any) -> None:
        result = result._replace(entry_point=object())  # never called: numba looks the code up by it
        self.targetctx.insert_user_function(result.entry_point, result.fndesc, [result.library])
        self.overloads[tuple(result.signature.args)] = result


class Program(CPUDispatcher):
    """A function that is built whole when Python calls it, and is a part when compiled code does."""

    def __init__(self, function: Any, *, inline: bool) -> None:
        options = {**OPTIONS, "forceinline": inline}  # left unsaid, it would be inherited from an inlined caller
        super().__init__(function, targetoptions=options, pipeline_class=_WholeCompiler)
        self.part = _Part(function, targetoptions={**options, "no_cpython_wrapper": True}, pipeline_class=_PartCompiler)

    @property
    def _numba_type_(self) -> Any:
        return self.part._numba_type_

    def typeof_pyval(self, value: Any) -> Any:
        kind = argument_type(value)
        self._types_active_call.add(kind)  # numba holds types weakly
        return kind


def compiled_form(function: Any) -> Any:
    """Decorates what compiled code does in place of a plain function: from its argument types to its body."""
    return overload(function, jit_options={"_nrt": False, "forceinline": True}, strict=False)


@intrinsic
def memcpy(typing_context: Any, target: Any, source: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        cgutils.raw_memcpy(builder, args[0], args[1], context.get_constant(types.intp, source.size), 1)

    return (types.void(target, source), generate) if target == source else None


@intrinsic
def memset(typing_context: Any, target: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        cgutils.memset(builder, args[0], context.get_constant(types.intp, target.size), 0)

    return types.void(target), generate


@intrinsic
def as_floats(typing_context: Any, target: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.bitcast(args[0], ir.DoubleType().as_pointer())

    return types.CPointer(types.float64)(target), generate
