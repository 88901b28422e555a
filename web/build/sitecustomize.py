"""Python imports this before Pyodide's own modules. It spares the lab's worker the slowest parts of their start.

Pyodide sets up an event loop and a package installer, which the screens never use. A pupil's code runs in another
worker, which starts as usual.
"""

import gc
import importlib
import os
import site
import sys
from pathlib import Path
from types import ModuleType

# Each module that can wait, with what Pyodide takes from it while starting.
PUT_OFF: dict[str, dict[str, object]] = {
    "asyncio": {},
    "pyodide._package_loader": {
        "SITE_PACKAGES": Path(site.getsitepackages()[0]),
        "DSO_DIR": Path("/usr/lib"),
        "init_loaded_packages": lambda: None,
    },
    "pyodide.webloop": {"_initialize_event_loop": lambda: None},
    "traceback": {"print_exception": sys.excepthook},  # It only becomes sys.excepthook.
}


class StandIn(ModuleType):
    """What Pyodide holds in place of a module. The real one is imported if anything in it is ever wanted."""

    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)  # An import statement asks whether it is a package.
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(importlib.import_module(self.__name__), name)


def hurry() -> None:
    gc.disable()  # Nearly everything that is made at the start is there to stay.
    for name, contents in PUT_OFF.items():
        sys.modules[name] = StandIn(name)
        vars(sys.modules[name]).update(contents)


def started() -> None:
    """Called by the worker when it has answered its first message."""
    for name, module in list(sys.modules.items()):
        if isinstance(module, StandIn):
            del sys.modules[name]
    gc.freeze()
    gc.enable()


if os.environ.get("QUICK_START"):
    hurry()
