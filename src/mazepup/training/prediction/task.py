"""What is to be predicted: a world, a policy, any other behaviour to follow, and the exact answer if there is one."""

from array import array
from collections.abc import Mapping, Sequence
from functools import cached_property
from math import ceil, fsum
from typing import Any, TypeVar

from mazepup.basics.errors import BadTypeError, BadValueError
from mazepup.basics.messages import phrase
from mazepup.basics.words import quoted
from mazepup.basics.world import State
from mazepup.basics.world_info import info_of
from mazepup.learning.flat_world import marks_of
from mazepup.learning.model import Model, model_of
from mazepup.learning.policy import Actions
from mazepup.learning.prediction.methods import PREDICTORS
from mazepup.learning.prediction.recording import Recorder
from mazepup.learning.solver.policies import mixed, only_policy, policy_values
from mazepup.learning.solver.survey import survey_of
from mazepup.training.core import AgentCore
from mazepup.training.defaults import USUAL
from mazepup.training.own_code.given import chooser_for, policy_in
from mazepup.training.results.table import Policy
from mazepup.worlds.adapting import as_world, bins_of, snapshot, with_bins

T = TypeVar("T")
LONGEST_EPISODE = 1_000_000
Chances = dict[int, Sequence[float]]  # For each state that is reached, by its number.


class Task:
    """A known world's policy is asked now, once for each state. So later changes to either make no difference."""

    def __init__(self, world: Any, policy: Any, behaviour: Any, gamma: float | None, step_limit: int | None) -> None:
        if isinstance(world, AgentCore):
            raise BadTypeError(phrase("Give the agent's world and its policy: predict(agent.world, agent.policy)"))
        if isinstance(policy, str) and policy in PREDICTORS:
            raise BadTypeError(phrase("The policy comes second. For a method, type method={name!r}.", name=policy))
        world, policy, behaviour = as_world(world), policy_in(policy), policy_in(behaviour)
        for each in (policy, behaviour):  # A table's policy knows an environment's states only by their bins.
            world = with_bins(world, bins) if isinstance(each, Policy) and (bins := bins_of(each.world)) else world
        info, self.given = info_of(world), {"policy": policy, "behaviour": behaviour}
        self.model: Model | None = model_of(world) if info.is_known else None
        self.world = snapshot(world) if self.model else world
        self.info, self.policy = info, chooser_for(policy)
        self.behaviour = None if behaviour is None else chooser_for(behaviour, "behaviour")

        self.chances: Chances = {}
        self.behaviour_chances: Chances = {}
        self.states, self.exact = array("i"), array("d")  # Those that the policy reaches, and what each is worth.
        self.exact_value: float | None = None
        self.recorder: Recorder | None = None  # It is made when first needed.
        self.horizon = 0.0  # The most steps for which rewards count, on average, from any state.
        self.never_ends, self.is_off_policy = info.endless, behaviour is not None
        if self.model:
            self._work_out(self.model, gamma)
        else:
            self.gamma = gamma if gamma is not None else self._endless_gamma() if info.endless else 1.0

        suggested = info.suggests("step_limit") if self.never_ends or not self.model else None
        self.step_limit = int(min(LONGEST_EPISODE, step_limit or suggested or max(1000, 20 * ceil(self.horizon))))

    def _endless_gamma(self) -> float:
        suggested = self.info.suggests("gamma")
        return float(USUAL["gamma"] if suggested in (None, 1) else suggested)

    def _work_out(self, model: Model, gamma: float | None) -> None:
        def ask(state: int) -> Sequence[float]:
            self.chances[state] = list(self.policy.chances(model.states[state], model.actions[state]))
            return self.chances[state]

        survey = self.survey = mixed(survey_of(model), ask)
        if not self.chances:
            raise BadValueError(phrase("Every episode in this world is over before it begins, so it has no values."))
        self.never_ends = not survey.reach_ending or any(survey.endless(survey.everything))
        own = self.info.own_gamma
        self.gamma = gamma if gamma is not None else own if model.ends or own < 1 else self._endless_gamma()
        if self.never_ends and self.gamma == 1:
            raise BadValueError(
                phrase(
                    "With this policy an episode may never end, so at gamma 1 there is no total to learn. Give a "
                    "gamma below 1, like gamma=0.9."
                )
            )

        asked, (last_asked, values, steps) = (self.gamma, dict(self.chances)), model.worked_out.get(Task, (0, 0, 0))
        if asked != last_asked:  # The same policy is often predicted again and again.
            surveys = survey, survey.paying([1.0] * len(survey.flat.rewards))
            values, steps = (policy_values(each, only_policy(survey), self.gamma) for each in surveys)
            model.worked_out[Task] = asked, values, steps
        self.states = array("i", sorted(self.chances))
        self.exact = array("d", map(values.__getitem__, self.states))
        starts = [(start, chance) for start, chance in model.starts() if start in self.chances]
        self.starts, self.start_chances = array("i", dict(starts)), array("d", dict(starts).values())
        self.exact_value = fsum(chance * values[start] for start, chance in starts)
        self.horizon = max(map(steps.__getitem__, self.states))
        if self.behaviour:
            self._follow_behaviour(model)

    def _follow_behaviour(self, model: Model) -> None:
        needed, policy = set(self.chances), self.given["policy"]

        def ask(number: int) -> Sequence[float]:
            assert self.behaviour
            state, actions = model.states[number], model.actions[number]
            followed = self.behaviour_chances[number] = self.behaviour.chances(state, actions)
            if number in needed:
                check_covered(state, actions, self.chances[number], followed)
            elif isinstance(policy, Mapping) and state not in policy:  # It never comes here, so it need not say.
                self.chances[number] = [0.0] * len(actions)
            else:
                self.chances[number] = self.policy.chances(state, actions)
            return followed

        mixed(survey_of(model), ask)
        self.is_off_policy = any(
            list(self.chances[state]) != list(each) for state, each in self.behaviour_chances.items()
        )

    def as_it_was(self, name: str) -> Any:
        """The "policy" or the "behaviour". In a known world, that is each state's chances, whatever they came from."""
        given, model = self.given[name], self.model
        if given is None or isinstance(given, str) or not model:
            return given
        chances = self.chances if name == "policy" else self.behaviour_chances
        return {model.states[state]: list(each) for state, each in chances.items() if any(each)}

    def exact_values(self) -> dict[State, float]:
        """What each state that the policy reaches is worth. A live world has none."""
        exact = dict(zip(self.states, self.exact, strict=True))
        return {state: exact[row] for state, row in self.rows.items()}

    @cached_property
    def rows(self) -> dict[State, int]:
        """The number of each of those states, in their own order."""
        return in_order({self.model.states[row]: row for row in self.states}) if self.model else {}

    def listed(self, state: int) -> tuple[list[float], list[float]]:
        """How to act in one of a known world's states, as `in_state` gives it. Empty if it is never reached."""
        chances = self.chances.get(state)
        return marks_and_ratios(chances, self.behaviour_chances.get(state, chances)) if chances else ([], [])

    def in_state(self, state: State, actions: Actions) -> tuple[list[float], list[float]]:
        """How to act in a live world: the marks for `roll`, and each action's ratio."""
        followed = chances = self.policy.chances(state, actions)
        if self.behaviour:
            check_covered(state, actions, chances, followed := self.behaviour.chances(state, actions))
        return marks_and_ratios(chances, followed)


def marks_and_ratios(chances: Sequence[float], followed: Sequence[float]) -> tuple[list[float], list[float]]:
    """The behaviour's chances added up, and how much likelier each action is under the policy.

    >>> marks_and_ratios([1, 0], [0.25, 0.75])
    ([0.25, 1.0], [4.0, 0.0])
    """
    return marks_of(followed), [wanted / real if real else 0.0 for wanted, real in zip(chances, followed, strict=True)]


def check_covered(state: State, actions: Actions, chances: Sequence[float], followed: Sequence[float]) -> None:
    """Make sure that the behaviour sometimes takes every action that the policy does."""
    for action, wanted, real in zip(actions, chances, followed, strict=True):
        if wanted and not real:
            raise BadValueError(
                phrase(
                    "In state {state} the policy takes the action {action}, but the behaviour never does. So nothing "
                    'can be learnt about it. Give that action some chance, or use behaviour="random".',
                    state=quoted(state),
                    action=quoted(action),
                )
            )


def in_order(values: dict[State, T]) -> dict[State, T]:
    """The same, sorted by state. States of mixed kinds have no order."""
    try:
        return dict(sorted(values.items()))
    except TypeError:
        return values
