"""One sweep as the textbook does it: every state in turn, looking one step ahead."""

from mazepup.learning.kernel.arrays import Decimals, Wholes
from mazepup.learning.model import Flat
from mazepup.learning.solver.loops.sweeping import choice_value


def sweep_once(
    flat: Flat, states: Wholes, weights: Decimals, gamma: float, in_place: bool, old: Decimals, new: Decimals
) -> None:
    """Work out `new`, which starts as a copy of `old`. In place, a state sees the new values of those before it.

    A state gets the mean of its choices by their `weights`. If there are none, it gets the value of its best choice.
    """
    for state in states:
        total = weight = 0.0
        for choice in range(flat.first_choice[state], flat.first_choice[state + 1]):
            if len(weights) and not weights[choice]:
                continue
            value = choice_value(flat, new if in_place else old, choice, gamma)
            if len(weights):
                total, weight = total + weights[choice] * value, weight + weights[choice]
            elif not weight or value > total:
                total, weight = value, 1.0
        new[state] = total / weight if weight else 0.0


def look_ahead(flat: Flat, values: Decimals, gamma: float, worth: Decimals) -> None:
    """Write down what every choice is worth."""
    for choice in range(len(worth)):
        worth[choice] = choice_value(flat, values, choice, gamma)
