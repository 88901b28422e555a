"""An agent's settings, in a form that JSON can hold."""

from typing import Any

from mazepup.basics.settings import check_word
from mazepup.learning.approximation.features import Tiles
from mazepup.learning.schedule import Schedule
from mazepup.training.core import AgentCore
from mazepup.training.own_code.method import OwnMethod

Data = dict[str, Any]


def settings_to_data(settings: Data) -> Data:
    """Settings in a form that JSON can hold."""
    plain = {
        name: value for name, value in settings.items() if not isinstance(value, OwnMethod) and not callable(value)
    }
    plain |= {name: repr(value) for name, value in plain.items() if isinstance(value, Tiles)}
    return {name: value.to_data() if isinstance(value, Schedule) else value for name, value in plain.items()}


def settings_from_data(data: Data) -> Data:
    """The opposite of `settings_to_data`."""
    known = {check_word("setting", name, list(AgentCore.settings())): value for name, value in data.items()}
    return {name: Schedule(**value) if isinstance(value, dict) else value for name, value in known.items()}
