"""The policy of a student's own method, where that is not "the highest value in the table"."""

import random
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from mazepup.basics.errors import BadValueError, MazepupError
from mazepup.basics.messages import phrase
from mazepup.basics.words import quoted, sentences
from mazepup.basics.world import State, check_chances
from mazepup.learning.policy import Actions, Chooser
from mazepup.training.episode import check_action

TIMES = 200


class Stated(Chooser):
    """It has `policy(agent, state)`. A copy is asked, with exploring off, so that looking changes nothing."""

    gives_chances = True

    def __init__(self, agent: Any) -> None:
        self.twin = agent.copy()
        self.twin.explore = 0
        self.known: dict[State, Sequence[float]] = {}

    def chances(self, state: State, actions: Actions) -> Sequence[float]:
        if state not in self.known:
            self.known[state] = self._find(state, actions)
        return self.known[state]

    def _find(self, state: State, actions: Actions) -> Sequence[float]:
        answer = self.twin.method.policy(self.twin, state)
        try:
            return chances_from(answer, state, actions)
        except MazepupError as error:
            gave = phrase("policy(agent, {state}) gave {answer}.", state=quoted(state), answer=quoted(answer))
            raise BadValueError(sentences(gave, str(error))) from None


def chances_from(answer: Any, state: State, actions: Actions) -> Sequence[float]:
    """Read what a policy gives for one state: an action, a chance for each action by name, or a list of chances."""
    answer = answer.tolist() if hasattr(answer, "tolist") else answer
    if isinstance(answer, list):
        if len(answer) != len(actions):
            raise BadValueError(phrase("A list needs a chance for each of {actions}.", actions=list(actions)))
        return check_chances(answer)
    named = answer if isinstance(answer, Mapping) else {answer: 1}
    for action in named:
        check_action(action, actions, state)
    return check_chances([named.get(action, 0) for action in actions])


class Evenly(Random):
    """Its next number can be set. Spreading those evenly measures chances far better than luck would."""

    first: float | None = None

    def random(self) -> float:
        first, self.first = self.first, None
        return super().random() if first is None else first


class Asked(Stated):
    """It has only `choose(agent, state)`, so its chances are measured by asking many times."""

    times_asked = TIMES

    def _choose(self, state: State, actions: Actions, rng: Random) -> int:
        self.twin.past.rng = rng
        action = self.twin.method.choose(self.twin, state)
        check_action(action, actions, state)
        return actions.index(action)

    def _find(self, state: State, actions: Actions) -> Sequence[float]:
        rng, times, outside = Evenly(0), [0] * len(actions), random.getstate()
        random.seed(0)  # In case it rolls Python's own dice.
        try:
            for turn in range(TIMES):
                rng.first = (turn + 0.5) / TIMES
                times[self._choose(state, actions, rng)] += 1
        finally:
            random.setstate(outside)
        return [each / TIMES for each in times]

    def draw(self, state: State, actions: Actions, rng: Random) -> int:
        return self._choose(state, actions, rng)
