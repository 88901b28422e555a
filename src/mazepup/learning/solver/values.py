"""The most that each state is worth, using only some of the choices. With one for each state, that values a policy.

At gamma 1 a value is a total. A loop that earns 0 at each step is worth 0. A total that grows for ever is inf, and one
that must fall for ever is -inf. Rewards that cancel out for ever, like +1 -1 +1 -1, have no total: that way is not
counted, and where there is no other the value is nan.
"""

from array import array
from math import inf, nan

from mazepup.learning.codes import NOTHING
from mazepup.learning.kernel.arrays import filled
from mazepup.learning.model import Report
from mazepup.learning.solver.settling import TOLERANCE, Settled, Settling
from mazepup.learning.solver.survey import Survey

NEARLY_ONE = (1 - 1e-10, 1 - 1e-11)


def values_of(
    survey: Survey, allowed: "array[int]", gamma: float, report: Report | None = None, tolerance: float = TOLERANCE
) -> Settled:
    """Each state's value, with a choice that earns it. The allowed choices lead only to states that have one."""
    work_out = _totals if gamma == 1 else _discounted
    settled = work_out(survey, allowed, gamma, report, tolerance)
    for start, ending in enumerate(survey.start_endings):
        if ending:
            settled.values[start] = 0.0  # The episode is over before it begins.
    return settled


def _discounted(
    survey: Survey, allowed: "array[int]", gamma: float, report: Report | None = None, tolerance: float = TOLERANCE
) -> Settled:
    search, found = survey.search, survey.reach_ending
    if allowed is not survey.everything:
        search, _, found = survey.search_back(allowed)
    order, fallback = search.order[:found], search.choices[:]
    for state, choice in survey.first_allowed(allowed).items() if found < survey.states else ():
        if fallback[state] == NOTHING:
            order.append(state)
            fallback[state] = choice
    return Settling(survey, allowed, gamma, order, fallback).run(report, tolerance)


def _totals(survey: Survey, allowed: "array[int]", gamma: float, report: Report | None, tolerance: float) -> Settled:
    resting = survey.first_allowed(survey.endless(allowed, only_free=True))
    looping = _paying_loops(survey, allowed) if survey.best_step > 0 else {}
    safe, search, found = survey.sure_to_stop(allowed, (resting | looping).items())
    doomed = [] if safe is allowed else survey.missed_by(search, found, allowed)
    rich = survey.leading_to(safe, looping.items()) if looping else {}
    if rich:
        resting = {state: choice for state, choice in resting.items() if state not in rich}
        safe, search, found = survey.sure_to_stop(survey.without(safe, rich), resting.items())

    settled = Settling(survey, safe, gamma, search.order[:found], search.choices, resting).run(report, tolerance)
    values, choices = settled.values, settled.choices
    for state, choice in resting.items():
        choices[state] = choice if choices[state] == NOTHING else choices[state]
    for state, choice in rich.items():
        values[state], choices[state] = inf, choice
    for state in doomed:
        values[state], choices[state] = -inf, next(choice for choice in survey.offered(state) if allowed[choice])
    if doomed and survey.best_step > 0:
        gambling = survey.leading_to(allowed, looping.items()).keys() - rich.keys()
        _weigh_up(survey, allowed, settled, gambling | set(doomed))
    return settled


def _paying_loops(survey: Survey, allowed: "array[int]") -> dict[int, int]:
    """States and choices that are sure to earn more and more for ever. Every loop that pays can get to one of them.

    Let the agent stop whenever it likes, but never end the episode. Its values then settle unless a loop pays.
    """
    endless, found = survey.endless(allowed), dict[int, int]()
    while states := survey.first_allowed(endless):
        nothing = filled("i", NOTHING, survey.states)
        looping = Settling(survey, endless, 1.0, array("i", states), nothing, states, may_loop=True).run().looping
        if not looping:
            break
        found |= looping
        endless = survey.without(endless, looping)
    return found


def _weigh_up(survey: Survey, allowed: "array[int]", settled: Settled, states: set[int]) -> None:
    """Where endless gain and endless loss are both possible, see which way the value goes as gamma nears 1."""
    near, nearer = (_discounted(survey, allowed, gamma) for gamma in NEARLY_ONE)
    for state in states:
        growth = (nearer.values[state] - near.values[state]) / survey.scale
        if growth > 1e-3:
            settled.values[state], settled.choices[state] = inf, nearer.choices[state]
        elif growth > -1e-3 and settled.values[state] == -inf:
            settled.values[state], settled.choices[state] = nan, nearer.choices[state]
