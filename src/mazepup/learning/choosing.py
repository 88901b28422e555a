"""Two more ways to choose from a row of the table. Each tries other actions without picking them at random.

UCB (section 2.7) adds a bonus to each value, which is larger the less the action has been tried. Softmax (section 2.8)
gives each action a chance, which is larger the higher its value.
"""

from math import inf, sqrt
from random import Random

from mazepup.basics.maths import exp_below_zero, log

CHOICE_SETTINGS = {"epsilon-greedy": (), "ucb": ("confidence",), "softmax": ("temperature",)}
CHOICES = tuple(CHOICE_SETTINGS)
EPSILON_GREEDY, UCB, SOFTMAX = range(3)


def doubt_of(visits: list[int], confidence: float) -> float:
    """The bonus for an action that has been tried once. It grows slowly, each time that its state comes round."""
    turn = 1
    for tries in visits:
        turn += tries
    return confidence * sqrt(log(float(turn)))


def bonus(doubt: float, tries: int) -> float:
    """What UCB adds to a value. An action that has never been tried goes first.

    >>> round(bonus(doubt_of([4, 15], confidence=2), tries=4), 3)  # 2 * sqrt(log(20) / 4)
    1.731
    """
    return doubt / sqrt(float(tries)) if tries else inf


def highest_bound(values: list[float], visits: list[int], doubt: float) -> tuple[float, int, int]:
    """The highest value with its bonus, the first action that has it, and how many do."""
    highest, first, ties = -inf, 0, 0
    for action in range(len(values)):
        bound = values[action] + bonus(doubt, visits[action])
        ties = 1 if bound > highest else ties + (bound == highest)
        first = action if bound > highest else first
        highest = bound if bound > highest else highest
    return highest, first, ties


def ucb_action(values: list[float], visits: list[int], confidence: float, rng: Random) -> int:
    """Pick the action whose value and bonus come to most. A tie is settled by chance."""
    doubt = doubt_of(visits, confidence)
    highest, action, ties = highest_bound(values, visits, doubt)
    skip = int(rng.random() * ties) if ties > 1 else 0
    while skip:
        action += 1
        skip -= values[action] + bonus(doubt, visits[action]) == highest
    return action


def ucb_value(values: list[float], visits: list[int], confidence: float) -> float:
    """The mean value of the actions that UCB might pick."""
    doubt, total = doubt_of(visits, confidence), 0.0
    highest, _, ties = highest_bound(values, visits, doubt)
    for action in range(len(values)):
        if values[action] + bonus(doubt, visits[action]) == highest:
            total += values[action]
    return total / ties


def liking(value: float, highest: float, temperature: float) -> float:
    """How likely softmax is to pick an action, beside the one with the highest value.

    >>> round(liking(1, highest=3, temperature=2), 3)  # 1 / e
    0.368
    """
    return exp_below_zero((value - highest) / temperature)


def softmax_action(values: list[float], highest: float, temperature: float, rng: Random) -> int:
    """Pick an action by chance, in proportion to its liking."""
    total = 0.0
    for value in values:
        total += liking(value, highest, temperature)
    luck = rng.random() * total
    for action in range(len(values) - 1):
        luck -= liking(values[action], highest, temperature)
        if luck < 0:
            return action
    return len(values) - 1


def softmax_value(values: list[float], highest: float, temperature: float) -> float:
    """The value of softmax's pick, on average."""
    total = worth = 0.0
    for value in values:
        weight = liking(value, highest, temperature)
        total, worth = total + weight, worth + weight * value
    return worth / total


def bonuses(visits: list[int], confidence: float) -> list[float]:
    """UCB's bonus for each action, for Python alone."""
    return [bonus(doubt_of(visits, confidence), tries) for tries in visits]


def softmax_chances(values: list[float], temperature: float) -> list[float]:
    """The chance of each action, for Python alone."""
    highest, total = max(values, default=0.0), 0.0
    likings = [liking(value, highest, temperature) for value in values]
    for each in likings:
        total += each
    return [each / total for each in likings]
