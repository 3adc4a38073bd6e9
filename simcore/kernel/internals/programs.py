"""Building a function together with all that it calls.

Left alone, numba links, optimises and emits each function with its callees, and then again for each caller: minutes
for a game. Here a function that compiled code calls stays a part, in LLVM's intermediate form, and only the function
that Python calls is built.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite import binding
from numba.core import typed_passes, types, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.compiler_machinery import PassManager
from numba.core.registry import CPUDispatcher

from simcore.kernel.internals.layouts import argument_type

OPTIONS = {"nopython": True, "nogil": True, "_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}

INLINING = 600  # over twice LLVM's own threshold
PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
    typed_passes.AnnotateTypes,
    typed_passes.NativeLowering,
    typed_passes.NoPythonBackend,
)


class _PartLibrary(JITCodeLibrary):
    """One function's code, with its callees only named."""

    def finalize(self) -> None:
        self._finalized = True

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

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


class _PlainCompiler(Compiler):
    def define_pipelines(self) -> list[Any]:
        """Without the passes for closures, array expressions and the like, which compiled code here never has."""
        passes = PassManager("plain")
        for step in PASSES:
            passes.add_pass(step, step.name())
        passes.finalize()
        return [passes]


class _PartCompiler(_PlainCompiler):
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
        # The loops are a few turns long, so vector code only costs time. So does the unrolling that LLVM would do
        # if it knew the very processor, and not just its instructions.
        machine = binding.Target.from_default_triple().create_target_machine(features=self._codegen._tm_features)
        tuning = binding.create_pipeline_tuning_options(speed_level=2)
        tuning.loop_vectorization = tuning.slp_vectorization = False
        tuning.inlining_threshold = INLINING
        builder = binding.create_pass_builder(machine, tuning)
        builder.getModulePassManager().run(self._final_module, builder)


@contextmanager
def _hurried() -> Iterator[None]:
    """Under numba's lock. It would work out the type of `int + int` anew each time, and collect garbage in vain."""
    resolve, known, was_collecting = types.BaseFunction.get_call_type, dict[Any, Any](), gc.isenabled()

    def remembered(function: Any, context: Any, args: Any, kws: Any) -> Any:
        key = function, tuple(args), tuple(dict(kws).items())
        if key not in known:
            known[key] = resolve(function, context, args, kws)
        return known[key]

    types.BaseFunction.get_call_type = remembered
    gc.disable()
    try:
        yield
    finally:
        types.BaseFunction.get_call_type = resolve
        if was_collecting:
            gc.enable()


class _WholeCompiler(_PlainCompiler):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.state.library = _WholeLibrary(self.state.targetctx.codegen(), "whole")
        self.state.library.enable_object_caching()

    def compile_extra(self, function: Any) -> Any:
        with _hurried():
            return super().compile_extra(function)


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

    @property
    def address(self) -> int:
        """Of its one build, for `call_at`."""
        (built,) = self.overloads.values()
        return int(built.library.get_pointer_to_function(built.fndesc.llvm_func_name))

    def typeof_pyval(self, value: Any) -> Any:
        kind = argument_type(value)
        self._types_active_call.add(kind)  # numba holds types weakly
        return kind
