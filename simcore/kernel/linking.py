"""Compile a call tree as one program.

Left alone, numba links, optimises and emits each function together with all its callees, and then again for each
caller: minutes for a game. Here a function that compiled code calls stays a part, in LLVM's intermediate form, and
only the function that Python calls is built. This uses numba's internals, which is why its version is capped.
"""

from typing import Any

from llvmlite import binding
from numba.core import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher

from simcore.kernel.cells import argument_type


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

    def __init__(self, function: Any, options: dict[str, Any]) -> None:
        super().__init__(function, targetoptions=options, pipeline_class=_WholeCompiler)
        self.part = _Part(function, targetoptions={**options, "no_cpython_wrapper": True}, pipeline_class=_PartCompiler)

    @property
    def _numba_type_(self) -> Any:
        return self.part._numba_type_

    def typeof_pyval(self, value: Any) -> Any:
        kind = argument_type(value)
        self._types_active_call.add(kind)  # numba holds types weakly
        return kind
