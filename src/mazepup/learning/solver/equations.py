"""The exact values of one policy, by solving its equations: one for each state."""

from array import array
from math import inf
from typing import NamedTuple

from mazepup.learning import kernel
from mazepup.learning.kernel.arrays import filled
from mazepup.learning.model import Flat
from mazepup.learning.solver.loops.elimination import NEEDS_ROOM, SOLVED, Equations, solve_equations


class Solved(NamedTuple):
    """What each state is worth."""

    values: "array[float]"
    is_endless: bool  # At gamma 1, the policy may go on for ever. Then the values cannot be trusted.


def solve_policy(
    flat: Flat, choices: "array[int]", states: "array[int]", gamma: float, sums: float = inf
) -> Solved | None:
    """Value these states, which lead to no others. One whose choice is NOTHING is worth 0.

    Gives None if that takes more than so many sums. It finds out by trying.
    """
    terms = len(states) * len(flat.chances) // max(1, len(flat.first_outcome) - 1)  # At first, on average.
    equations, values = Equations(len(choices), states, 2 * terms + 512, sums), filled("d", 0, len(choices))
    work = 8 * len(states) + 8 * terms
    while (result := kernel.run(work, solve_equations, equations, flat, choices, gamma, values)) == NEEDS_ROOM:
        equations.enlarge()
        work += 2 * len(equations.shares)
    return Solved(values, equations.is_endless) if result == SOLVED else None
