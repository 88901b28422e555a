"""Where compiled code runs: in the browser itself, or else in wasmtime. Each gives it some memory to work in."""

import atexit
import os
import sys
import threading
from array import array
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple, Protocol

from mazepup.basics.messages import deferred, phrase
from mazepup.learning.kernel.built import HERE, Index, read_entry, read_index

STACK, PAGE = 65536, 65536  # Bytes. The stack is the first part of a host's memory, and grows downwards.
NOT_BUILT = deferred(
    "This copy of mazepup has no compiled kernel, or its source has been changed since, so it runs "
    "as plain Python. The results are the same, but long runs take longer. A wheel from a release "
    "has the kernel. In a clone, `python hatch_build.py` builds it."
)


class Host(Protocol):
    """Some memory, whose first byte has the address `base`, and a way to run an entry on it."""

    memory: memoryview
    base: int

    def run(self, entry: str, header: int) -> bool:
        """Run an entry, given the address of its header. Says whether it got to the end."""


class InBrowser:
    """The code works on a part of Python's own memory. web/src/kernel.ts starts it."""

    def __init__(self, size: int) -> None:
        room = array("q", [0]) * (size // 8)
        self.memory, self.base = memoryview(room).cast("B"), room.buffer_info()[0]
        self._shell = import_module("kernel_host")

    def run(self, entry: str, header: int) -> bool:
        _load_in_browser(entry)
        return bool(self._shell.run(entry, header, (self.base + STACK) // 16 * 16))


@cache
def _load_in_browser(entry: str) -> None:
    import_module("kernel_host").load(entry, read_entry(entry))


class InWasmtime:
    """A store belongs to one thread. While its code runs, Python's other threads can too."""

    base = 0

    def __init__(self, size: int) -> None:
        from wasmtime import Global, GlobalType, Limits, Memory, MemoryType, Store, ValType

        store = self._store = Store(_engine())
        memory = Memory(store, MemoryType(Limits(size // PAGE + 1, None)))
        stack = Global(store, GlobalType(ValType.i32(), True), STACK)
        self._imports: dict[str | None, Any] = {"__linear_memory": memory, "__stack_pointer": stack}
        self.memory = memoryview(memory.get_buffer_ptr(store)).cast("B")
        self._entries: dict[str, Any] = {}

    def run(self, entry: str, header: int) -> bool:
        from wasmtime import Instance, Trap

        if entry not in self._entries:
            with _compiling:
                module = _module(entry)
            instance = Instance(self._store, module, [self._imports[wanted.name] for wanted in module.imports])
            self._entries[entry] = instance.exports(self._store)["run"]
        try:
            return not self._entries[entry](self._store, header - (header >> 31 << 32))  # It wants a signed number.
        except Trap:
            self._imports["__stack_pointer"].set_value(self._store, STACK)
            return False


_compiling = threading.RLock()


@cache
def _engine() -> Any:
    from wasmtime import Config, Engine

    config = Config()
    config.parallel_compilation = False  # Its pool of threads would not survive a fork.
    config.macos_use_mach_ports = False  # Nor would those.
    return Engine(config)


@cache
def _module(entry: str) -> Any:
    from wasmtime import Module

    return Module(_engine(), read_entry(entry))


# As Python shuts down, it takes wasmtime apart. Whatever is freed after that prints an error.
atexit.register(_engine.cache_clear)
atexit.register(_module.cache_clear)


class Kernel(NamedTuple):
    """What has been compiled, and how to make a host with so many bytes of memory."""

    built: Index
    make_host: Callable[[int], Host]


def find_kernel() -> Kernel | None:
    """The kernel, if it can run here. If not, and it should, say so once."""
    with _compiling:
        return _find_kernel()


@cache
def _find_kernel() -> Kernel | None:
    try:
        if sys.platform == "emscripten":
            import_module("kernel_host")
            return Kernel(built, InBrowser) if (built := read_index()) else None
        import_module("wasmtime")
    except (ImportError, OSError, RuntimeError):  # The zip for IDLE has no wasmtime, and nor has a 32-bit computer.
        return None
    if built := read_index():
        try:
            InWasmtime(STACK)
            return Kernel(built, InWasmtime)
        except import_module("wasmtime").WasmtimeError:  # It may not reserve its addresses, as under `ulimit -v`.
            return None
    if os.path.isdir(os.path.join(HERE, "compiler")):  # The zip for IDLE is meant to be plain, and has none.
        print(phrase(NOT_BUILT), file=sys.stderr)
    return None
