"""From one Python function to one WebAssembly file. It needs no linker, and imports only memory and a stack."""

import inspect
import re
from collections.abc import Callable, Sequence
from typing import Any

import llvmlite.binding as llvm
import numba
from numba import types
from numba.extending import intrinsic

from mazepup.learning.kernel.built import RESULTS, Shape
from mazepup.learning.kernel.compiler.lists import OPTIONS
from mazepup.learning.kernel.compiler.objects import load, shape_of, store, type_of

TRIPLE = "wasm32-unknown-unknown"
FEATURES = "+simd128,+nontrapping-fptoint,+sign-ext,+bulk-memory,+bulk-memory-opt,+mutable-globals"  # Safari 16.4's.
DOORWAY = """
define i32 @run(ptr %header) "wasm-export-name"="run" {{
  %result = alloca ptr
  %error = alloca ptr
  %status = call i32 @"{name}"(ptr %result, ptr %error, ptr %header)
  ret i32 %status
}}
"""
DATA = 11  # The number of the section that holds constants.


def compile_entry(function: Callable[..., Any], hints: Sequence[Any]) -> tuple[bytes, list[Shape]]:
    """Gives the file, and the shapes of the function's arguments and its result."""
    takes = types.Tuple([type_of(hint) for hint in hints])
    gives = type_of(inspect.get_annotations(function)["return"])

    @intrinsic
    def arguments(typing: Any, header: Any) -> Any:
        return takes(header), lambda context, builder, _, values: load(context, builder, takes, values[0], RESULTS)

    @intrinsic
    def give(typing: Any, header: Any, result: Any) -> Any:
        def write(context: Any, builder: Any, _: Any, values: Any) -> Any:
            if result != types.none:
                store(builder, gives, context.cast(builder, values[1], result, gives), values[0], 0)
            return context.get_dummy_value()

        return types.none(header, result), write

    def entry(header: Any) -> None:
        give(header, function(*arguments(header)))

    [compiled] = numba.njit(types.none(types.voidptr), **OPTIONS)(entry).overloads.values()
    return _retarget(compiled.library.get_llvm_str(), compiled.fndesc.mangled_name), [shape_of(takes), shape_of(gives)]


def _retarget(code: str, name: str) -> bytes:
    """Numba writes for this computer. Nothing in its code depends on that, except the heading."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(TRIPLE).create_target_machine(cpu="mvp", features=FEATURES, opt=3)
    code = re.sub(r"(?m)^(target .*|source_filename .*)$", "", code)
    code = re.sub(r"(?m)^  store ptr @\.const\.picklebuf.*$", "", code)  # Which error it was. Python will say.
    code = code.replace("@sqrt(", "@llvm.sqrt.f64(")  # Numba calls C's library. WebAssembly has its own instruction.
    module = llvm.parse_assembly(code + DOORWAY.format(name=name))
    module.triple, module.data_layout = TRIPLE, str(machine.target_data)
    for part in (*module.functions, *module.global_variables):
        if not part.is_declaration and part.name != "run":
            part.linkage = llvm.Linkage.internal
    for part in module.functions:
        if not part.is_declaration and "Twister" in part.name and re.search(r"6refill|4seed", part.name):
            part.add_function_attribute("noinline")

    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_unrolling = False  # Rows are short, and a small file starts sooner.
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    wanted = [part.name for part in module.functions if part.is_declaration and not part.name.startswith("llvm.")]
    if wanted or list(module.global_variables):
        needs = [*wanted, *(part.name for part in module.global_variables)]
        raise TypeError(f"The kernel must stand alone, but it needs {needs}. docs/kernel.md lists what it may use.")
    return _without_notes(machine.emit_object(module))


def _without_notes(file: bytes) -> bytes:
    """Drop the sections that only a linker reads. Each is its number, its size (seven bits a byte), then its bytes."""
    kept, place = [file[:8]], 8
    while place < len(file):
        end = next(end for end in range(place + 1, len(file)) if file[end] < 128) + 1
        size = sum((byte & 127) << 7 * power for power, byte in enumerate(file[place + 1 : end]))
        if file[place] == DATA:
            raise TypeError("The kernel shares its host's memory, so it can have no constants of its own there.")
        kept += [file[place : end + size]] * (file[place] != 0)
        place = end + size
    return b"".join(kept)
