"""Compile every entry into compiled/."""

import inspect
import json
import shutil
import sys
from pathlib import Path

from mazepup.learning.kernel.built import FOLDER, INDEX, PACKAGE, Index, checksum, entry_name
from mazepup.learning.kernel.compiler.entries import entries
from mazepup.learning.kernel.compiler.objects import LAYOUTS, teach
from mazepup.learning.kernel.compiler.restoring import teach_put_back
from mazepup.learning.kernel.compiler.webassembly import compile_entry
from mazepup.learning.kernel.restoring import put_back

# Where compiled code may come from.
SUBJECTS = (
    "mazepup.learning.",
    "mazepup.worlds.rover.",
    "mazepup.worlds.control.physics",
    "mazepup.basics.maths",
    "mazepup.basics.luck",
)


def main() -> None:
    wanted = list(entries())
    teach_put_back()
    modules = [module for name, module in sorted(sys.modules.items()) if name.startswith(SUBJECTS)]
    for module in modules:
        own = [each for each in vars(module).values() if getattr(each, "__module__", None) == module.__name__]
        for function in [*own, *(each for kind in own if isinstance(kind, type) for each in vars(kind).values())]:
            is_plain = inspect.isfunction(function) and not hasattr(function, "__isabstractmethod__")
            if is_plain and ".compiler." not in module.__name__ and function is not put_back:
                teach(function)

    files = [Path(each).resolve() for each in (__file__, *(module.__file__ or "" for module in modules))]
    sources = [file.relative_to(Path(PACKAGE).resolve()).as_posix() for file in files]
    index, made = Index({}, LAYOUTS, {source: checksum(source) or 0 for source in sorted(sources)}), {}
    for function, hints in wanted:
        name = entry_name(function, (hint for hint in hints if isinstance(hint, type)))
        made[name], index.entries[name] = compile_entry(function, hints)

    shutil.rmtree(FOLDER, ignore_errors=True)
    Path(FOLDER).mkdir()
    for name, content in made.items():
        Path(FOLDER, f"{name}.wasm").write_bytes(content)
    Path(INDEX).write_text(json.dumps(index._asdict(), separators=(",", ":")), "utf-8")


if __name__ == "__main__":
    main()
