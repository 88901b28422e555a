"""The exact answer for a known world: its best values, and a policy that earns them."""

from array import array
from functools import cached_property
from math import inf
from operator import sub

from mazepup.learning.codes import NOTHING
from mazepup.learning.kernel.arrays import filled
from mazepup.learning.model import Model, Report
from mazepup.learning.solver.loops.searching import aim_nearer, mark_chosen
from mazepup.learning.solver.loops.sweeping import ROUNDING, mark_best
from mazepup.learning.solver.settling import TOLERANCE
from mazepup.learning.solver.survey import Survey, survey_of
from mazepup.learning.solver.values import values_of

SWEPT = 1000  # Values that sweeps left may be out by about this many times the last change.


class Best:
    """The best that can be done, by state number. The `value` is the start's. At gamma 1 it may be inf, -inf or nan."""

    def __init__(self, survey: Survey, gamma: float, report: Report | None = None) -> None:
        self.survey, self.gamma = survey, gamma
        self.values, self._earning, self.exact, _ = values_of(survey, survey.everything, gamma, report)
        self.value = survey.from_the_start(self.values)

    @property
    def choices(self) -> "array[int]":
        """A best choice for each state. Of those that tie, it is one that ends the episode soonest."""
        return self._policy[0]

    @cached_property
    def places(self) -> "array[int]":
        """The same, each as the place of an action among its state's."""
        return array("i", map(sub, self.choices, self.survey.flat.first_choice))

    @cached_property
    def steps(self) -> float:
        """The mean length of an episode, or inf."""
        choices, steps = self._policy
        if steps is None:
            steps = self._fewest_steps(self.survey.only(choices))[1]
        return self.survey.from_the_start(steps)

    @cached_property
    def tied(self) -> "array[int]":
        """Flags the choices that are as good as their state's value, give or take rounding."""
        survey, tied = self.survey, filled("b", 0, self.survey.choices)
        slack, share = SWEPT * TOLERANCE * min(1, survey.scale), SWEPT * ROUNDING
        if self.exact:  # Without chance, two routes may add up the same rewards in different orders.
            slack, share = 0.0 if survey.chancy else 1e-14 * survey.scale, 2 * ROUNDING
        survey.run(mark_best, survey.flat, self.values, self.gamma, slack, share, tied, passes=2)
        if self.gamma == 1:
            survey.run(mark_chosen, self._earning, tied, passes=0.1)
        return tied

    @cached_property
    def _policy(self) -> tuple["array[int]", "array[float] | None"]:
        """Taking the first of a tie could circle for ever. Also gives each state's mean steps, if they come free."""
        survey = self.survey
        if self.gamma == 1 or self.exact:
            return self._fewest_steps(self.tied)
        # In a large world, far from any reward, everything ties. Gamma does the hurrying, and one step's look will do.
        search, _, found = survey.search_back(self.tied)
        survey.run(aim_nearer, survey.flat, self.tied, search, found)
        for state in self._not_found(search.choices, found):
            search.choices[state] = self._earning[state]
        return search.choices, None

    def _fewest_steps(self, allowed: "array[int]") -> tuple["array[int]", "array[float]"]:
        """For each state, the allowed choice that ends an episode soonest, and its mean steps."""
        survey = self.survey
        if survey.chancy:
            counting = survey.paying(filled("d", -1, len(survey.flat.rewards)))
            values, choices, _, _ = values_of(counting, survey.without(allowed, ()), 1.0, tolerance=1e-7)
            steps = array("d", (0 - value for value in values))
            endless = [state for state, value in enumerate(values) if value == -inf or choices[state] == NOTHING]
        else:
            search, _, found = survey.search_back(allowed)
            choices, steps = search.choices, array("d", search.steps)
            endless = self._not_found(choices, found)
        for state in endless:
            choices[state], steps[state] = self._earning[state], inf if survey.offered(state) else 0
        return choices, steps

    def _not_found(self, choices: "array[int]", found: int) -> list[int]:
        return [state for state, choice in enumerate(choices) if choice == NOTHING] if found < len(choices) else []


def best_of(model: Model, gamma: float, report: Report | None = None) -> Best:
    """The exact answer for one gamma. The last few are kept."""
    kept: dict[float, Best] = model.worked_out.setdefault(Best, {})
    if gamma not in kept:
        if len(kept) > 8:
            kept.clear()
        kept[gamma] = Best(survey_of(model), gamma, report)
    return kept[gamma]
