"""Loading a package's names only when they are first used, so that importing it is quick."""

import os
from collections.abc import Callable, Mapping
from importlib import import_module

from mazepup.basics.errors import UnknownNameError
from mazepup.basics.messages import phrase


def modules_in(package: str, *, folders: bool = False) -> list[str]:
    """The names of a package's modules, or of its folders, without loading them. The lab has only their bytecode."""
    place = os.path.join(os.path.dirname(os.path.dirname(__file__)), *package.split(".")[1:])
    files = [name.partition(".") for name in os.listdir(place) if name[0].isalpha()]
    return sorted({name for name, _, ending in files if ending in (("",) if folders else ("py", "pyc"))})


def on_demand(package: str, modules: Mapping[str, str]) -> Callable[[str], object]:
    """Make a package's `__getattr__`, given the module that holds each name."""

    def find(name: str) -> object:
        if name not in modules:
            near = [known for known in modules if known.lower() == name.lower()]
            problem = phrase("{package} has no {name!r}.", package=package, name=name)
            hint = (
                phrase("Did you mean {name!r}?", name=near[0])
                if near
                else phrase("It has {names}.", names=", ".join(modules))
            )
            raise UnknownNameError(f"{problem} {hint}")
        module = import_module(f"{package}.{modules[name]}")
        is_a_folder_so_named = hasattr(module, "__path__") and modules[name].endswith(f".{name}")
        return module if is_a_folder_so_named else getattr(module, name)

    return find
