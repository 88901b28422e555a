"""The classes whose settings are options."""

from mazepup.basics.settings import Settable
from mazepup.worlds.catalogue import kinds


def world_kinds() -> list[type[Settable]]:
    """The class of each built-in world."""
    return list(kinds())


def owners() -> list[type[Settable]]:
    """Everything that has settings."""
    from mazepup.training.agent import Agent

    return [Agent, *world_kinds()]
