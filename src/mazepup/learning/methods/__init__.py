"""The methods of learning, a file for each. Every file here, or one folder down, is loaded, so a new one is found.

Section numbers are those of Sutton and Barto, Reinforcement Learning: An Introduction, second edition.
"""

from importlib import import_module
from typing import Any

from mazepup.basics.lazy import modules_in
from mazepup.basics.settings import Setting
from mazepup.learning.method import KNOWN

for _folder in (__name__, *(f"{__name__}.{name}" for name in modules_in(__name__, folders=True))):
    for _module in modules_in(_folder):
        import_module(f"{_folder}.{_module}")

METHODS = dict(sorted(KNOWN.items(), key=lambda item: item[1].place))
OWNERS = {name: kind for kind in reversed(METHODS.values()) for name in kind.SETTINGS}  # The first that has each.


def shared_setting(name: str) -> Setting[Any]:
    """A method's setting, as the agent has it. If several methods differ on its default, the one in use chooses."""
    first, *others = (kind.SETTINGS[name] for kind in METHODS.values() if name in kind.SETTINGS)
    differs = any(other.chosen or other.default != first.default for other in others)
    return first.with_default(None) if differs else first


def idle_settings(method: object) -> set[str]:
    """The settings that belong to other methods, and so make no difference to this one."""
    return OWNERS.keys() - (METHODS[method].SETTINGS.keys() if isinstance(method, str) else ())
