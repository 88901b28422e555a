"""Raising values until none will rise: by sweeps while they make headway, then by solving the equations."""

from array import array
from collections.abc import Callable, Collection
from math import inf
from typing import NamedTuple

from mazepup.basics.messages import phrase
from mazepup.learning import kernel
from mazepup.learning.codes import NOTHING
from mazepup.learning.kernel.arrays import filled
from mazepup.learning.model import Report
from mazepup.learning.solver.equations import solve_policy
from mazepup.learning.solver.loops.sweeping import Worklist, fill_in, improve, sweep
from mazepup.learning.solver.survey import Survey

TOLERANCE = 1e-12  # Sweeps stop when no value rises by more.
FLOOR = -1e8  # Times the largest reward. Sweeps start here at gamma 1. A value left on it is never an answer.
QUICK_WORK = 300_000  # Equations that take no more sums than this are always solved, which gives every last digit.
TRIAL_SWEEPS, TRIAL_STATES = 250, 50_000


class Settled(NamedTuple):
    """A value for each state, and a choice that earns it."""

    values: "array[float]"
    choices: "array[int]"  # NOTHING where it is best to rest, earning 0 for ever.
    exact: bool  # To within rounding. Otherwise the values are as the last sweep left them.
    looping: dict[int, int]  # States and choices that are caught in a loop that pays.


class Settling:
    """One such job, for the states in `order`. The allowed choices lead to no others.

    At gamma 1, the `fallback` choices are sure to end the episode, or to get to a state that is `resting`. Those
    can earn 0 for ever. Unless `may_loop`, no loop pays.
    """

    def __init__(
        self,
        survey: Survey,
        allowed: "array[int]",
        gamma: float,
        order: "array[int]",
        fallback: "array[int]",
        resting: Collection[int] = (),
        *,
        may_loop: bool = False,
    ) -> None:
        self.survey, self.allowed, self.gamma, self.order = survey, allowed, gamma, order
        self.fallback, self.resting, self.may_loop = fallback[:], resting, may_loop
        for state in resting:
            self.fallback[state] = NOTHING

    def run(self, report: Report | None = None, tolerance: float = TOLERANCE) -> Settled:
        """Work out the values."""
        survey, gamma = self.survey, self.gamma
        # Below gamma 1, no state can be worth less than the worst step for ever, and then the worst ending.
        low = survey.worst_step / (1 - gamma) + survey.worst_ending if gamma < 1 else FLOOR * survey.scale
        work = self._worklist(filled("d", low, survey.states), filled("i", NOTHING, survey.states))
        for state in self.resting:
            work.values[state] = 0.0

        if not survey.chancy and gamma == 1:  # Each value is then a plain sum along a route, so sweeps are exact.
            return Settled(work.values, work.choices, True, self._sweep(work, 0.0, inf, report))
        tolerance *= min(survey.scale, 1) * survey.chancy
        quick = survey.elimination_work <= QUICK_WORK and survey.states <= 2000
        turns = [(4.0, inf)] if quick else self._turns()
        while True:
            sweeps, sums = turns.pop(0)  # The last turn has no limit, so it always gives an answer.
            looping = self._sweep(work, tolerance, sweeps * len(self.order), report)
            on_the_floor = gamma == 1 and low in work.values and any(work.values[state] == low for state in self.order)
            if looping or not (quick or work.ends[1] or on_the_floor):
                return Settled(work.values, self._or_fallback(work.choices), not survey.chancy, looping)
            if settled := self._iterate_policies(self._or_fallback(work.choices), sums, report):
                return settled

    def _turns(self) -> list[tuple[float, float]]:
        """Sweeps and equations take turns: so many sweeps, then equations if they take no more than so many sums."""
        outcomes = max(1, len(self.survey.flat.chances))
        # Sweeps get about as much work as the equations would be. Below gamma 1 they get more, because an answer that
        # they settle has its ties broken cheaply.
        sweeps = (8 if self.gamma == 1 else 32) + 2 * self.survey.elimination_work / outcomes
        # That guess can be far too high, as it is with many starts. So a world of middling size soon has a try.
        if sweeps > TRIAL_SWEEPS and len(self.order) <= TRIAL_STATES:
            return [(TRIAL_SWEEPS, TRIAL_SWEEPS * outcomes), (sweeps, inf)]
        return [(sweeps, inf)]

    def _sweep(self, work: Worklist, tolerance: float, updates: float, report: Report | None) -> dict[int, int]:
        """Value iteration, for at most about this many updates. It stops early if it finds a loop that pays."""
        survey, states, rounds = self.survey, len(self.order), 0
        longest = (32 if survey.chancy and not self.may_loop else 2) * states + 10
        while work.ends[1] and updates > 0:
            stride = int(min(longest, updates + 10))
            self._raise(sweep if survey.chancy else improve, work, tolerance, stride)
            rounds, updates = rounds + 1, updates - stride
            if report and work.ends[1]:
                report(1 - 0.5 * work.ends[1] / states, phrase("working out the values"))
            # The check costs a round of its own, so it is made ever less often.
            if self.may_loop and not rounds & (rounds - 1) and (looping := self._paying_loop(work.choices)):
                return looping
        return self._paying_loop(work.choices) if self.may_loop else {}

    def _iterate_policies(self, choices: "array[int]", sums: float, report: Report | None) -> Settled | None:
        """Policy iteration: value a policy exactly, improve it, and repeat until nothing new comes of that.

        Gives None if the first policy takes more than so many sums.
        """
        choices, tried = self._made_to_stop(choices, self.fallback), set()
        while solved := solve_policy(self.survey.flat, choices, self.order, self.gamma, sums):
            tried.add(choices.tobytes())
            work = self._worklist(solved.values[:], choices[:])
            self._raise(improve, work, 0.0, 4 * len(self.order))
            looping = self._paying_loop(work.choices) if self.may_loop else {}
            better = choices if looping or work.choices == choices else self._made_to_stop(work.choices, choices)
            if better.tobytes() in tried:
                return Settled(solved.values, choices, True, looping)
            choices, sums = better, inf
            if report:
                report(0.75, phrase("solving the equations"))
        return None

    def _raise(self, loop: Callable[..., None], work: Worklist, tolerance: float, updates: int) -> None:
        survey = self.survey
        passes = 2 * updates / survey.states  # An update reads a state's outcomes, and then its sources.
        survey.run(loop, survey.flat, survey.links, self.allowed, work, self.gamma, tolerance, updates, passes=passes)

    def _worklist(self, values: "array[float]", choices: "array[int]") -> Worklist:
        ends, risen = array("i", [0, len(self.order)]), filled("i", 0, len(self.order) * self.survey.chancy)
        return Worklist(values, choices, self.order[:], filled("b", 1, len(values)), ends, risen)

    def _or_fallback(self, choices: "array[int]") -> "array[int]":
        """A copy, with a choice for each state whose value never rose."""
        choices = choices[:]
        kernel.run(len(choices) / 8, fill_in, choices, self.fallback)
        return choices

    def _caught(self, choices: "array[int]") -> list[int]:
        """The states from which these choices never end the episode, nor come to rest."""
        at_rest = ((state, 0) for state in self.resting if choices[state] == NOTHING)
        search, _, found = self.survey.search_back(self.survey.only(choices), at_rest)
        return [state for state in self.order if search.choices[state] == NOTHING] if found < len(self.order) else []

    def _made_to_stop(self, choices: "array[int]", stopping: "array[int]") -> "array[int]":
        """At gamma 1 the equations have an answer only for a policy that stops. So borrow from one that does."""
        for state in self._caught(choices) if self.gamma == 1 else ():
            choices[state] = stopping[state]
        return choices

    def _paying_loop(self, choices: "array[int]") -> dict[int, int]:
        """Choices, each made for a strict gain, that lead only to each other. That proves a loop that pays."""
        caught = {state: choices[state] for state in self._caught(choices)}
        first_outcome, rewards = self.survey.flat.first_outcome, self.survey.flat.rewards
        pays = any(max(rewards[first_outcome[choice] : first_outcome[choice + 1]]) > 0 for choice in caught.values())
        return caught if pays else {}
