"""The rules of learning and choosing. Every way of training, fast or slow, calls these.

`values` is one row of the table: a guess for each action that one state offers. The only source of chance is
`rng.random()`, a number from 0 up to 1, so the same seed gives the same run on every computer.
"""

from collections.abc import Sequence
from random import Random


def q_update(old: float, reward: float, best_next: float, learning_rate: float, gamma: float) -> float:
    """Nudge a guess towards what just happened (Q-learning: Sutton and Barto, section 6.5)."""
    target = reward + gamma * best_next  # At an ending best_next is 0: no more reward can come.
    return old + learning_rate * (target - old)


def random_action(values: list[float], rng: Random) -> int:
    """Explore: pick any action, each as likely as the next."""
    return int(rng.random() * len(values))


def best_action(values: list[float], best: float, rng: Random) -> int:
    """Exploit: pick the action whose value is `best`.

    A tie is settled by chance. If the first action always won, a new agent would keep walking the same way.
    """
    action = values.index(best)
    ties = values.count(best)
    if ties > 1:
        for _ in range(int(rng.random() * ties)):
            action = values.index(best, action + 1)
    return action


def settled_rate(learning_rate: float, patience: float, visits: int) -> float:
    """A learning rate that falls as an action is tried more, so that luck averages out.

    >>> settled_rate(0.5, patience=300, visits=300)
    0.25
    """
    return learning_rate * patience / (patience + visits)


def scheduled(start: float, end: float, episodes: int, decay: float, episode: int) -> float:
    """A setting's value once `episode` episodes are over: down a straight line, or times `decay` each episode.

    >>> scheduled(1, 0, 4, 1, episode=1), scheduled(1, 0.2, 0, 0.5, episode=2), scheduled(1, 0.2, 0, 0.5, episode=3)
    (0.75, 0.25, 0.2)
    """
    if decay == 1:
        return start + (end - start) * (episode / episodes) if episode < episodes else end
    while episode:  # start * decay ** episode, by repeated squaring: ** rounds differently on some computers.
        if episode % 2:
            start *= decay
        decay *= decay
        episode //= 2
    return max(start, end)


def roll(marks: Sequence[float], first: int, rng: Random) -> int:
    """Pick an outcome by chance. From `first` on, `marks` holds their chances added up, like 0.8, 0.9, 1."""
    if marks[first] < 1.0:  # No dice are needed for what is certain.
        luck = rng.random()
        while luck >= marks[first]:
            first += 1
    return first


def roll_start(marks: Sequence[float], rng: Random) -> int:
    """Pick a start in the same way. There may be hundreds."""
    return 0 if len(marks) == 1 else roll_among(marks, 0, len(marks), rng)


def roll_among(marks: Sequence[float], first: int, count: int, rng: Random) -> int:
    """Pick one of many in the same way. Look first where it would be if all were as likely."""
    luck = rng.random()
    place = first + int(luck * count)
    while luck >= marks[place]:
        place += 1
    while place > first and luck < marks[place - 1]:
        place -= 1
    return place
