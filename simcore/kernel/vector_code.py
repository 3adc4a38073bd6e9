"""Writing vector instructions in LLVM's portable form, to stand in for a numpy function in compiled code."""

from collections.abc import Callable, Iterator
from typing import Any

import numba
from llvmlite import ir
from numba.extending import intrinsic

from simcore.kernel.compiler import Function
from simcore.kernel.internals.intrinsics import cgutils, compiled_form

SHORT, SINGLE, LONG, INT = ir.IntType(16), ir.FloatType(), ir.IntType(64), ir.IntType(32)


class Code:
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

    def larger(self, first: Any, second: Any) -> Any:
        return self.builder.select(self.builder.icmp_signed(">", first, second), first, second)

    def smaller(self, first: Any, second: Any) -> Any:
        return self.builder.select(self.builder.icmp_signed("<", first, second), first, second)

    def across(self, combine: Callable[[Any, Any], Any], vector: Any) -> Any:
        """All lanes combined into one number."""
        while half := vector.type.count // 2:
            vector = combine(self.lanes(vector, range(half)), self.lanes(vector, range(half, 2 * half)))
        return self.builder.extract_element(vector, INT(0))

    def adding_rows(self, total: Any, matrix: Any, registers: int = 8) -> Iterator[Callable[..., None]]:
        """For each part of the total that fits in so many registers, gives `add(row, term)` to call in a loop."""
        element, length = self.element(0), self.kinds[0].shape[0]
        plus, lanes = (self.builder.add, 16) if element == SHORT else (self.builder.fadd, 8)
        lanes = min(length, lanes * registers)
        for at in self.starts(lanes):
            part = cgutils.alloca_once_value(self.builder, self.read(total, element, at, lanes))

            def add(row: Any, term: Callable[[Any], Any], at: int = at, part: Any = part) -> None:
                values = self.read(self.at(matrix, element, self.mul(row, LONG(length))), element, at, lanes)
                self.store(plus(self.load(part), term(values)), part)

            yield add
            self.write(total, at, self.load(part))


def compiled_as(generate: Callable[..., Any], result: Any = numba.void) -> Callable[[Function], Function]:
    def register(twin: Function) -> Function:
        @intrinsic
        def instructions(typing_context: Any, arguments: Any) -> Any:
            def lower(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
                values = [builder.extract_value(packed[0], place) for place in range(len(arguments))]
                return generate(Code(builder, arguments), *values)

            return result(arguments), lower

        compiled_form(twin)(lambda *arguments: lambda *arguments: instructions(arguments))
        return twin

    return register
