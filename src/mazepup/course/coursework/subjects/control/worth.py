"""What a table's best actions come to in a world that lists its outcomes. Nothing is left to chance."""

from collections import defaultdict
from functools import cached_property
from math import inf, isnan, sqrt
from typing import Any

from mazepup.basics.world import State
from mazepup.course.coursework.kit.rules import World
from mazepup.course.coursework.subjects.control.work import Table
from mazepup.course.coursework.subjects.worlds import world_of
from mazepup.learning.model import model_of
from mazepup.learning.solver.best import best_of
from mazepup.learning.solver.policies import Policy, policy_of, prospects_of, worth_of
from mazepup.learning.solver.survey import survey_of
from mazepup.training.results.exact.evaluation import evaluate

MOST_STEPS, NEGLIGIBLE = 300, 1e-4  # In counting visits.


def has_goal(world: World) -> bool:
    """Whether any ending is a goal."""
    return any(outcome[3] == "goal" for *_, outcomes in world["rules"] for outcome in outcomes)


def policy_by(table: Table, world: Any) -> Policy:
    """A table's policy. Of equal values, and where there are none, it takes the first action, as the kit does."""
    model = model_of(world)

    def place(number: int) -> int:
        row, actions = table.get(model.states[number], {}), model.actions[number]
        return max(range(len(actions)), key=lambda slot: row.get(actions[slot], -inf))

    return place


class Worth:
    """A policy's exact `value` at one gamma. Within the step limit: its mean `reward`, and how often it `arrives`."""

    def __init__(self, world: Any, policy: Policy, gamma: float) -> None:
        self.world, self.policy, self.model = world, policy, model_of(world)
        value = worth_of(survey_of(self.model), policy, gamma)
        self.value = -inf if isnan(value) else value
        self.reward, self.arrives, _ = prospects_of(self.model, policy, world.step_limit)

    def outcomes(self, state: State) -> Any:
        """What its action in a state may lead to."""
        number = self.model.numbers[state]
        return self.world.outcomes(state, self.model.actions[number][self.policy(number)])

    @cached_property
    def visits(self) -> dict[State, float]:
        """The share of its steps that it takes in each state."""
        here, visits, known = dict(self.world.start), defaultdict[State, float](float), dict[State, Any]()
        for _ in range(min(self.world.step_limit, MOST_STEPS)):
            after = defaultdict[State, float](float)
            for state, share in here.items():
                visits[state] += share
                known[state] = known.get(state) or self.outcomes(state)
                for chance, next_state, _, done in known[state]:
                    after[next_state] += 0 if done else share * chance
            here = {state: share for state, share in after.items() if share > NEGLIGIBLE}
        total = sum(visits.values())
        return {state: share / total for state, share in visits.items()}


class Standard:
    """What results are measured against: the `best` policy, its `values`, and the value of choosing `at_random`."""

    def __init__(self, data: World, gamma: float) -> None:
        self.world, self.gamma, self.has_goal = world_of(data), gamma, has_goal(data)
        exact = best_of(model := model_of(self.world), gamma)
        self.best = Worth(self.world, policy_of(exact), gamma)
        self.values = dict(zip(model.states, exact.values, strict=False))

    @cached_property
    def at_random(self) -> float:
        """The value of the policy that a learner starts with."""
        return evaluate(self.world, "random", self.gamma).value

    @cached_property
    def size(self) -> float:
        """The largest value on the best policy's way, or how far one step's luck can move a value if that is more."""
        variance = 0.0
        for state, share in self.best.visits.items():
            for chance, next_state, reward, done in self.best.outcomes(state):
                target = reward + (0 if done else self.gamma * self.values[next_state])
                variance += share * chance * (target - self.values[state]) ** 2
        return max(2 * sqrt(variance), *(abs(self.values[state]) for state in self.best.visits))
