"""What Python cannot say."""

from typing import Any

from llvmlite import ir
from numba.core import cgutils as cgutils
from numba.core import types
from numba.cpython.unsafe.numbers import trailing_zeros as trailing_zeros
from numba.extending import intrinsic, overload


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
def blend(typing_context: Any, target: Any, first: Any, second: Any, first_share: Any, second_share: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        floats, lane = ir.VectorType(ir.DoubleType(), target.size // 8), ir.IntType(32)
        whole, *rows = (builder.bitcast(pointer, floats.as_pointer()) for pointer in args[:3])
        shares = (builder.insert_element(floats(None), share, lane(0)) for share in args[3:])
        spread = (builder.shuffle_vector(share, share, ir.VectorType(lane, floats.count)(None)) for share in shares)
        parts = (builder.fmul(builder.load(row, align=8), share) for row, share in zip(rows, spread, strict=True))
        builder.store(builder.fadd(*parts), whole, align=8)

    return types.void(target, first, second, types.float64, types.float64), generate


@intrinsic
def count_ones(typing_context: Any, members: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, args: builder.ctpop(args[0])


@intrinsic
def call_at(typing_context: Any, address: Any, arguments: Any) -> Any:
    """Call a program that was built for just these types of arguments, and returns an int."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        calls, kinds = context.call_conv, list(arguments)
        with cgutils.if_unlikely(builder, cgutils.is_scalar_zero(builder, args[0])):
            calls.return_user_exc(builder, RuntimeError, ("a part was called that had not been compiled",))
        callee = builder.inttoptr(args[0], calls.get_function_type(types.int64, kinds).as_pointer())
        callee.args = callee.function_type.args  # numba expects a function, and not a pointer to one
        status, result = calls.call_function(
            builder, callee, types.int64, kinds, cgutils.unpack_tuple(builder, args[1])
        )
        with cgutils.if_unlikely(builder, status.is_error):
            calls.return_status_propagate(builder, status)
        return result

    return types.int64(types.int64, arguments), generate
