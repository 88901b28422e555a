"""Sums over whole lists of numbers. Nearly all of a network's time is spent here.

Each loop stops at the end of the shorter list. The kernel can then skip its checks, and do two places at once.
"""

from mazepup.basics.maths import exp, log, tanh


def add_scaled(totals: list[float], amount: float, numbers: list[float]) -> None:
    """Add `amount` times each number to the total in the same place.

    >>> add_scaled(totals := [1.0, 2.0], 0.5, [4.0, -2.0])
    >>> totals
    [3.0, 1.0]
    """
    for place in range(min(len(totals), len(numbers))):
        totals[place] += amount * numbers[place]


def dot(some: list[float], others: list[float]) -> float:
    """Multiply the numbers in the same places, and add up the answers.

    >>> dot([1, 2, 3], [4, 5, 6])
    32.0
    """
    total = 0.0
    for place in range(min(len(some), len(others))):
        total += some[place] * others[place]
    return total


def copy_into(room: list[float], numbers: list[float]) -> None:
    """Put the numbers in the same places of another list."""
    for place in range(min(len(room), len(numbers))):
        room[place] = numbers[place]


def clear(numbers: list[float]) -> None:
    """Set every number to 0."""
    for place in range(len(numbers)):
        numbers[place] = 0.0


def squash(totals: list[float], count: int) -> None:
    """Bring each of the first so many totals to between -1 and 1."""
    for place in range(min(count, len(totals))):
        totals[place] = tanh(totals[place])


def softmax(numbers: list[float], count: int) -> None:
    """Turn the first so many numbers from preferences into chances. One more preference is e times the chance.

    >>> softmax(numbers := [1.0, 0.0, 7.0], 2)
    >>> [round(each, 3) for each in numbers]
    [0.731, 0.269, 7.0]
    """
    highest, total = numbers[0], 0.0
    for place in range(count):
        highest = max(highest, numbers[place])
    for place in range(count):  # Taking off the highest changes no chance, and keeps exp from overflowing.
        numbers[place] = exp(numbers[place] - highest) if numbers[place] < highest else 1.0
        total += numbers[place]
    for place in range(count):
        numbers[place] /= total


def entropy(chances: list[float], count: int) -> float:
    """How spread out the first so many chances are: 0 if one is certain, and log(count) if they are even.

    >>> round(entropy([0.5, 0.5], 2), 3), entropy([1.0, 0.0], 2)
    (0.693, 0.0)
    """
    total = 0.0
    for place in range(count):
        if chances[place] > 0:
            total -= chances[place] * log(chances[place])
    return total
