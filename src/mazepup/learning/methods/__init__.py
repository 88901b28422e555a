"""The methods of learning, a file for each. Every file here is loaded, so a new one needs nothing more.

Section numbers are those of Sutton and Barto, Reinforcement Learning: An Introduction, second edition.
"""

from importlib import import_module

from mazepup.basics.lazy import modules_in
from mazepup.learning.method import KNOWN

for _module in modules_in(__name__):
    import_module(f"{__name__}.{_module}")

METHODS = dict(sorted(KNOWN.items(), key=lambda item: item[1].place))
OWNERS = {name: kind for kind in reversed(METHODS.values()) for name in kind.SETTINGS}  # Of each method's own settings.


def idle_settings(method: object) -> set[str]:
    """The settings that belong to other methods, and so make no difference to this one."""
    return OWNERS.keys() - (METHODS[method].SETTINGS.keys() if isinstance(method, str) else ())
