"""Builds the kernel and the lab's shell whenever the package is built. `python hatch_build.py` does it by hand."""

import hashlib
import os
import runpy
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).resolve().parent
WEB = ROOT / "web"
SOURCE = ROOT / "src"
BUILT = SOURCE / "mazepup" / "publishing" / "built"
LEARNING = SOURCE / "mazepup" / "learning"
HUB_PROGRAM = SOURCE / "mazepup" / "robots" / "programs" / "hub.py"  # The shell carries it, compiled.


class NoNodeError(Exception):
    """The shell is out of date, and this computer cannot build it."""


def fingerprint(paths: list[Path]) -> bytes:
    digest = hashlib.sha256()
    for path in paths:
        digest.update(path.relative_to(ROOT).as_posix().encode() + b"\0" + path.read_bytes())
    return digest.hexdigest().encode()


def node(*arguments: str | Path) -> None:
    """Run a build script, first fetching the packages in the lock file if they have changed."""
    program, npm = shutil.which("node"), shutil.which("npm")
    if not program or not npm:
        raise NoNodeError
    version = subprocess.check_output([program, "--version"], text=True).lstrip("v").split(".")
    if (int(version[0]), int(version[1])) < (20, 19):
        raise NoNodeError
    stamp, wanted = WEB / "node_modules" / ".installed", fingerprint([WEB / "package-lock.json"])
    if not stamp.exists() or stamp.read_bytes() != wanted:
        subprocess.run([npm, "ci", "--include=dev", "--ignore-scripts"], cwd=WEB, check=True)
        stamp.write_bytes(wanted)
    subprocess.run([program, *arguments], cwd=WEB, check=True)


def refresh(name: str, sources: list[Path], make: Callable[[Path, list[Path]], None]) -> None:
    """Make a zip again if its sources have changed. It is swapped in whole, so a reader never sees half of one."""
    target, wanted = BUILT / name, fingerprint(sources)
    if target.exists():
        with zipfile.ZipFile(target) as archive:
            if archive.comment == wanted:
                return
    BUILT.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=BUILT) as folder:
        draft = Path(folder, name)
        make(draft, sources)
        with zipfile.ZipFile(draft, "a") as archive:
            archive.comment = wanted
        os.replace(draft, target)


def make_shell(draft: Path, sources: list[Path]) -> None:
    node("build/shell.mjs", draft.parent)
    made = sorted(draft.parent.iterdir())
    with zipfile.ZipFile(draft, "w") as archive:
        for path in made:
            archive.write(path, path.name)


def make_bytecode(draft: Path, sources: list[Path]) -> None:
    zipped = draft.with_name("sources.zip")
    with zipfile.ZipFile(zipped, "w") as archive:
        for path in sources:
            if path.is_relative_to(SOURCE):
                archive.writestr(path.relative_to(SOURCE).as_posix(), path.read_bytes())
    node("build/bytecode.mjs", zipped, draft)


def kernel_is_current() -> bool:
    index = runpy.run_path(str(LEARNING / "kernel" / "built.py"))["read_index"]()
    methods = {path.relative_to(LEARNING.parent).as_posix() for path in LEARNING.glob("methods/**/*.py")}
    return index is not None and methods <= index.sources.keys()


def build_kernel() -> bool:
    """Compile the kernel again if its sources have changed. Says whether there is one."""
    if not kernel_is_current():
        shutil.rmtree(LEARNING / "kernel" / "compiled", ignore_errors=True)
        print("Compiling the kernel. That takes a minute or two.", flush=True)
        if subprocess.run(
            [sys.executable, "-m", "mazepup.learning.kernel.compiler"], cwd=SOURCE, check=False
        ).returncode:
            print("The kernel was not compiled. mazepup still works, in plain Python, but long runs take longer.")
    return kernel_is_current()


def build_shell() -> None:
    recipe = sorted([WEB / "package-lock.json", *WEB.glob("build/*.*")], key=Path.as_posix)
    shell = sorted([*WEB.glob("src/**/*.*"), *WEB.glob("licences/*"), HUB_PROGRAM], key=Path.as_posix)
    try:
        refresh("shell.zip", recipe + shell, make_shell)
        refresh("bytecode.zip", recipe + sorted(SOURCE.rglob("*.py"), key=Path.as_posix), make_bytecode)
    except NoNodeError:
        print("Node.js 20.19 or newer was not found, so the lab was not built. The library and commands still work.")


class Hook(BuildHookInterface[Any]):
    def dependencies(self) -> list[str]:
        """An sdist carries the kernel, so only a git checkout needs the compiler."""
        extras = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["optional-dependencies"]
        return [] if kernel_is_current() else extras["compiler"]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        build_kernel()
        build_shell()


if __name__ == "__main__":
    has_kernel = build_kernel()
    build_shell()
    sys.exit(not has_kernel and find_spec("numba") is not None)  # With the compiler there, it is a fault in the source.
