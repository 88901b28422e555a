"""The exact values of one policy, by solving its equations: one for each state.

It is Gaussian elimination in the form of Grassmann, Taksar and Heyman, which never takes one chance from another.
So it loses no digits, even where an episode lasts a thousand million steps.
"""

from array import array
from collections.abc import Iterable, Sequence
from heapq import heapify, heappop, heappush
from math import fsum, inf

from mazepup.learning.codes import GOING, NOTHING
from mazepup.learning.model import Flat


class Equation:
    """One state's value: what it `earns`, plus each share in `leads` times that state's value.

    The share that leads back to the state itself is never written down. It is whatever the others leave.
    """

    __slots__ = ("earns", "leads", "led_from", "stops")

    def __init__(self) -> None:
        self.earns = self.stops = 0.0  # `stops` is the share that leads nowhere: to an ending, or lost to gamma.
        self.leads: dict[int, float] = {}
        self.led_from: dict[int, None] = {}  # A set that keeps its order, so that every computer rounds alike.

    def work(self) -> int:
        """How many sums it would take to put this equation into the others."""
        return len(self.leads) * len(self.led_from)


def solve_policy(flat: Flat, choices: Sequence[int], states: Iterable[int], gamma: float) -> "array[float]":
    """What each of these states is worth. One whose choice is NOTHING is worth 0. At gamma 1 the policy must stop."""
    equations, values = _write_down(flat, choices, states, gamma), array("d", [0]) * len(choices)
    for state in reversed(_eliminate_all(equations, inf)):
        equation = equations[state]
        values[state] = fsum([equation.earns, *(share * values[other] for other, share in equation.leads.items())])
    return values


def can_solve_within(flat: Flat, choices: Sequence[int], states: Iterable[int], sums: float) -> bool:
    """Whether a policy's equations take no more than so many sums. It finds out by trying."""
    equations = _write_down(flat, choices, states, 0.5)
    return len(_eliminate_all(equations, sums)) == len(equations)


def _eliminate_all(equations: dict[int, Equation], sums: float) -> list[int]:
    """Gives the states in the order that they were solved. It stops short if the sums run out."""
    waiting = [(equation.work(), state) for state, equation in equations.items()]
    heapify(waiting)
    solved = []
    while waiting and sums >= 0:  # Cheapest first, which keeps the equations short.
        work, state = heappop(waiting)
        if equations[state].work() > work:
            heappush(waiting, (equations[state].work(), state))
        else:
            sums -= equations[state].work()
            _eliminate(equations, state)
            solved.append(state)
    return solved


def _write_down(flat: Flat, choices: Sequence[int], states: Iterable[int], gamma: float) -> dict[int, Equation]:
    _, first_outcome, chances, next_states, rewards, endings = flat
    equations = {state: Equation() for state in states if choices[state] != NOTHING}
    for state, equation in equations.items():
        for outcome in range(first_outcome[choices[state]], first_outcome[choices[state] + 1]):
            chance, other = chances[outcome], next_states[outcome]
            goes_on = endings[outcome] == GOING and other in equations
            equation.earns += chance * rewards[outcome]
            equation.stops += chance * (1 - gamma) if goes_on else chance
            if goes_on and other != state:
                equation.leads[other] = equation.leads.get(other, 0.0) + chance * gamma
                equations[other].led_from[state] = None
    return equations


def _eliminate(equations: dict[int, Equation], state: int) -> None:
    """Solve one equation for its own state, and put the answer into every equation that uses it."""
    this = equations[state]
    leaving = fsum([this.stops, *this.leads.values()]) or 1e-300  # A chance may be too small for a float to hold.
    this.earns, this.stops = this.earns / leaving, this.stops / leaving
    leads = this.leads = {other: share / leaving for other, share in this.leads.items()}
    for other in leads:
        led_from = equations[other].led_from
        led_from.update(this.led_from)
        del led_from[state]
        led_from.pop(other, None)
    for user in this.led_from:
        equation = equations[user]
        theirs = equation.leads
        weight = theirs.pop(state)
        equation.earns += weight * this.earns
        equation.stops += weight * this.stops
        for other, share in leads.items():
            theirs[other] = theirs.get(other, 0.0) + weight * share
        theirs.pop(user, None)
