"""Raising values until none will rise: by sweeps while they make headway, then by solving the equations."""

from array import array
from collections.abc import Collection
from math import inf
from typing import NamedTuple

from mazepup.learning.codes import NOTHING
from mazepup.learning.kernel.arrays import filled
from mazepup.learning.model import Report
from mazepup.learning.solver import loops
from mazepup.learning.solver.equations import can_solve_within, solve_policy
from mazepup.learning.solver.loops import Worklist
from mazepup.learning.solver.survey import Survey

TOLERANCE = 1e-12  # Sweeps stop when no value rises by more.
FLOOR = -1e8  # Times the largest reward. Sweeps start here at gamma 1. A value left on it is never an answer.
QUICK_WORK = 300_000  # Equations that take no more sums than this are always solved, which gives every last digit.
SWEEPS_FIRST = 12  # Otherwise sweeps get this many times the work of the equations, since they may be compiled.
TRIAL_SWEEPS, TRIAL_STATES = 250, 5000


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
        quick = survey.elimination_work <= QUICK_WORK and survey.states <= 2000
        sweeps = 4 if quick else 8 + SWEEPS_FIRST * survey.elimination_work / len(survey.flat.chances)
        tolerance *= min(survey.scale, 1) * survey.chancy
        # That guess can be far too high, as it is with many starts. So a world of middling size soon has a try.
        first = min(sweeps, TRIAL_SWEEPS) if len(self.order) <= TRIAL_STATES else sweeps
        looping = self._sweep(work, tolerance, first * len(self.order), report)
        if first < sweeps and work.ends[1] and not looping:
            trial = self._or_fallback(work.choices)
            if not can_solve_within(survey.flat, trial, self.order, TRIAL_SWEEPS * len(survey.flat.chances)):
                work = self._worklist(work.values, work.choices)
                looping = self._sweep(work, tolerance, sweeps * len(self.order), report)
        on_the_floor = gamma == 1 and low in work.values and any(work.values[state] == low for state in self.order)
        if looping or not (quick or work.ends[1] or on_the_floor):
            return Settled(work.values, self._or_fallback(work.choices), not survey.chancy, looping)
        return self._iterate_policies(self._or_fallback(work.choices), report)

    def _sweep(self, work: Worklist, tolerance: float, updates: float, report: Report | None) -> dict[int, int]:
        """Value iteration, for at most about this many updates. It stops early if it finds a loop that pays."""
        survey, allowed, gamma, states = self.survey, self.allowed, self.gamma, len(self.order)
        # With chance, nearly every value rises many times. While that lasts, a list of which did is wasted work.
        while survey.chancy and not self.may_loop and updates > 0:
            updates -= states
            if 3 * survey.run(loops.sweep, survey.flat, allowed, work, gamma, tolerance) <= states:
                break
            if report:
                report(0.5, "working out the values")
        rounds, stride = 0, 2 * states + 10
        while work.ends[1] and updates > 0:
            survey.run(loops.improve, survey.flat, survey.links, allowed, work, gamma, tolerance, stride)
            rounds, updates = rounds + 1, updates - stride
            if report and work.ends[1]:
                report(1 - 0.5 * work.ends[1] / states, "working out the values")
            # The check costs a round of its own, so it is made ever less often.
            if self.may_loop and not rounds & (rounds - 1) and (looping := self._paying_loop(work.choices)):
                return looping
        return self._paying_loop(work.choices) if self.may_loop else {}

    def _iterate_policies(self, choices: "array[int]", report: Report | None) -> Settled:
        """Policy iteration: value a policy exactly, improve it, and repeat until nothing new comes of that."""
        survey, tried = self.survey, set()
        choices = self._made_to_stop(choices, self.fallback)
        while True:
            tried.add(choices.tobytes())
            values = solve_policy(survey.flat, choices, self.order, self.gamma)
            work = self._worklist(values[:], choices[:])
            survey.run(
                loops.improve, survey.flat, survey.links, self.allowed, work, self.gamma, 0.0, 4 * len(self.order)
            )
            looping = self._paying_loop(work.choices) if self.may_loop else {}
            better = choices if looping or work.choices == choices else self._made_to_stop(work.choices, choices)
            if better.tobytes() in tried:
                return Settled(values, choices, True, looping)
            choices = better
            if report:
                report(0.75, "solving the equations")

    def _worklist(self, values: "array[float]", choices: "array[int]") -> Worklist:
        return Worklist(values, choices, self.order[:], filled("b", 1, len(values)), array("i", [0, len(self.order)]))

    def _or_fallback(self, choices: "array[int]") -> "array[int]":
        """A choice for each state whose value never rose."""
        if NOTHING not in choices:
            return choices
        return array("i", (self.fallback[state] if each == NOTHING else each for state, each in enumerate(choices)))

    def _caught(self, choices: "array[int]") -> list[int]:
        """The states from which these choices never end the episode, nor come to rest."""
        at_rest = ((state, 0) for state in self.order if choices[state] == NOTHING)
        search, _, _ = self.survey.search_back(self.survey.only(choices), at_rest)
        return [state for state in self.order if search.choices[state] == NOTHING]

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
