"""Compile every entry into compiled/."""

import inspect
import json
import os
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from mazepup.learning.kernel.built import FOLDER, INDEX, PACKAGE, Index, Shape, checksum, entry_name
from mazepup.learning.kernel.compiler.entries import entries
from mazepup.learning.kernel.compiler.objects import LAYOUTS, merged, teach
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


MOST_PROCESSES = 8  # Each first compiles what the entries share, so more gain little.
WANTED = list(entries())
MODULES = [module for name, module in sorted(sys.modules.items()) if name.startswith(SUBJECTS)]


def teach_all() -> None:
    teach_put_back()
    for module in MODULES:
        own = [each for each in vars(module).values() if getattr(each, "__module__", None) == module.__name__]
        for function in [*own, *(each for kind in own if isinstance(kind, type) for each in vars(kind).values())]:
            is_plain = inspect.isfunction(function) and not hasattr(function, "__isabstractmethod__")
            if is_plain and ".compiler." not in module.__name__ and function is not put_back:
                teach(function)


def compile_one(place: int) -> tuple[str, bytes, list[Shape], dict[str, list[Any]]]:
    """An entry's name, file and shapes, and the layouts of the classes so far."""
    function, hints = WANTED[place]
    name = entry_name(function, (hint for hint in hints if isinstance(hint, type)))
    return name, *compile_entry(function, hints), LAYOUTS


def main() -> None:
    files = [Path(each).resolve() for each in (__file__, *(module.__file__ or "" for module in MODULES))]
    sources = sorted(file.relative_to(Path(PACKAGE).resolve()).as_posix() for file in files)
    checksums = {source: checksum(source) or 0 for source in sources}
    with ProcessPoolExecutor(min(MOST_PROCESSES, os.cpu_count() or 1), initializer=teach_all) as pool:
        made = list(pool.map(compile_one, range(len(WANTED)), chunksize=5))  # Neighbours share much of their code.
    index = Index({name: shapes for name, _, shapes, _ in made}, merged(each[-1] for each in made), checksums)

    shutil.rmtree(FOLDER, ignore_errors=True)
    Path(FOLDER).mkdir()
    for name, content, *_ in made:
        Path(FOLDER, f"{name}.wasm").write_bytes(content)
    Path(INDEX).write_text(json.dumps(index._asdict(), separators=(",", ":")), "utf-8")


if __name__ == "__main__":
    main()
