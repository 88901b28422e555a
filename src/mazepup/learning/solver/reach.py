"""Policies by number, with the states that one can get to."""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable
from typing import cast

from mazepup.learning import kernel
from mazepup.learning.codes import NOTHING
from mazepup.learning.kernel.arrays import filled
from mazepup.learning.solver.loops.following import Reached, find_reached
from mazepup.learning.solver.survey import Survey

Policy = Callable[[int], int]  # From a state's number to the place of its action.
FEW_STATES = 200  # Asking about so few, one at a time, is as quick as asking about all at once.


class WholePolicy(ABC):
    """A policy that can also answer for every state at once, which lets the kernel follow it."""

    @abstractmethod
    def __call__(self, state: int) -> int:
        """The place of one state's action."""

    @abstractmethod
    def places(self) -> "array[int]":
        """The same for every state, as an array of kind "i". A state that has no actions may have any number."""


class ListedPolicy(WholePolicy):
    """A policy whose places are already known."""

    def __init__(self, places: "array[int]") -> None:
        self._places = places

    def __call__(self, state: int) -> int:
        return self._places[state]

    def places(self) -> "array[int]":
        return self._places


class _Asking:
    """Looks like a list of places, but asks a policy for each one that is read."""

    def __init__(self, policy: Policy) -> None:
        self.policy = policy

    def __getitem__(self, state: int) -> int:
        return self.policy(state)


def reached_by(survey: Survey, policy: Policy) -> Reached:
    """The states that a policy can get to, and its choices. A plain function is asked only about those, once each."""
    reached = Reached(filled("i", 0, survey.states), filled("i", NOTHING, survey.states))
    likely = survey.states
    if not survey.chancy and survey.shortest:
        likely = min(likely, survey.shortest * len(survey.start_chances))
    if isinstance(policy, WholePolicy) and likely > FEW_STATES:
        work = likely * (1 + survey.outcomes_per_choice / 3)
        found = kernel.run(work, find_reached, survey.flat, survey.starts, policy.places(), reached)
    else:
        found = find_reached(survey.flat, survey.starts, cast("array[int]", _Asking(policy)), reached)
    del reached.states[found:]
    return reached
