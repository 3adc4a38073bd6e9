"""A private name that numba has dropped would be overridden in vain, and nothing else would say so."""

import ast
import inspect
from pathlib import Path
from pkgutil import resolve_name

import numba
import pytest

PACKAGE = Path(__file__).parents[2] / "simcore"
# Where numba defines it -> the names that simcore/kernel/internals/ overrides, calls or sets there.
USED = {
    "numba.core.codegen:JITCodeLibrary": "finalize _finalized _get_module_for_linking _linking_libraries _final_module "
    "_optimize_final_module _codegen enable_object_caching _optimize_functions get_pointer_to_function",
    "numba.core.codegen:JITCPUCodegen": "_tm_features _data_layout",
    "numba.core.registry:CPUDispatcher": "get_call_template add_overload _numba_type_ typeof_pyval _types_active_call",
    "numba.core.compiler:Compiler": "state library define_pipelines compile_extra",
    "numba.core.compiler:Flags": "no_compile",
    "numba.core.cpu:CPUTargetOptions": "_nrt no_cfunc_wrapper no_cpython_wrapper forceinline",
    "numba.core.cpu:CPUContext": "insert_user_function enable_boundscheck",
    "numba.core.types:BaseFunction": "get_call_type",
    "numba.core.callconv:CPUCallConv": "get_function_type call_function return_status_propagate",
    "numba.core.types:Record": "mangling_args",
    "numba.core.datamodel.models:PrimitiveModel": "load_from_data_pointer be_type",
    "numba.core.cgutils": "raw_memcpy memset unpack_tuple if_unlikely",
    "numba.cpython.unsafe.numbers": "trailing_zeros",
}


@pytest.mark.parametrize("place", USED)
def test_numba_still_has_the_private_names_that_the_kernel_uses(place):
    found = resolve_name(place)
    bases = [base for base in getattr(found, "__mro__", ()) if base.__module__.startswith("numba")]
    source = "".join(inspect.getsource(inspect.getmodule(base)) for base in bases)
    gone = [name for name in USED[place].split() if not hasattr(found, name) and f".{name} =" not in source]
    assert not gone, f"In numba {numba.__version__}, {place} lacks {gone}. Adapt simcore/kernel/internals/."


def test_no_other_file_reaches_into_numba():
    def private(node):
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else [getattr(node, "module", "")]
        return any(name and name.startswith("numba.") and name != "numba.extending" for name in names)

    trees = {path: ast.parse(path.read_bytes()) for path in (PACKAGE / "kernel").rglob("*.py")}
    assert {path.parent.name for path, tree in trees.items() if any(map(private, ast.walk(tree)))} == {"internals"}
