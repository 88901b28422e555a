"""A student's own way of learning, plugged into an agent so that it gets the same pictures, diagnosis and report."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any, NamedTuple

from mazepup.basics.errors import BadTypeError
from mazepup.basics.settings import check_word
from mazepup.basics.words import quoted
from mazepup.basics.world import Action, State
from mazepup.learning.codes import ALL_METHODS


class Experience(NamedTuple):
    """What a method of your own is told after each step."""

    state: State
    action: Action
    reward: float
    next_state: State
    done: bool  # A true ending: there is no future.
    cut_off: bool  # The episode stops here, but the future still counts.
    learning_rate: float  # As they stand for this step, schedules and all.
    gamma: float
    choose_next: Callable[[], Action]  # Picks the next action now, as SARSA must. The agent will then take it.


class OwnMethod:
    """A function `learn(agent, step)`, or an object that has one and perhaps `choose(agent, state)`.

    A copy of the object as it was given is kept, so that forgetting and comparing start from a clean one.
    """

    def __init__(self, given: Any, clean: Any = None) -> None:
        self.live, self._clean = given, deepcopy(given) if clean is None else clean
        self.learn, self.choose = getattr(given, "learn", given), getattr(given, "choose", None)
        self.chooses_ahead = False  # It has been seen to pick its next action before learning, so it is on-policy.
        self.__name__: str = getattr(given, "__name__", type(given).__name__)

    def fresh(self) -> "OwnMethod":
        """The same method, before it has learnt anything."""
        return OwnMethod(deepcopy(self._clean), self._clean)

    def copy(self) -> "OwnMethod":
        """The same method, with all that it has learnt."""
        twin = OwnMethod(deepcopy(self.live), self._clean)
        twin.chooses_ahead = self.chooses_ahead
        return twin

    def __eq__(self, other: object) -> bool:
        return isinstance(other, OwnMethod) and self._clean is other._clean

    def __repr__(self) -> str:
        return self.__name__


def check_method(name: str, method: Any) -> "str | OwnMethod":
    """Make sure that a method is one of ours, or has the right shape."""
    if isinstance(method, str):
        return check_word(name, method, ALL_METHODS)
    if isinstance(method, OwnMethod):
        return method.fresh()
    import inspect

    method = method() if isinstance(method, type) and hasattr(method, "learn") else method
    try:
        inspect.signature(getattr(method, "learn", method)).bind("agent", "step")
    except (TypeError, ValueError):
        raise BadTypeError(
            f"{name} is a word such as 'sarsa', a function learn(agent, step), or an object that has "
            f"learn(self, agent, step). You gave {quoted(method)}."
        ) from None
    return OwnMethod(method)


def has_own_code(settings: dict[str, Any]) -> bool:
    """Whether settings hold a rule or a method that a user wrote, which cannot be written down."""
    return bool(settings.get("rule")) or isinstance(settings.get("method"), OwnMethod)
