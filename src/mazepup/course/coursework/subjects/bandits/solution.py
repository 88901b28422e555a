"""The model solution for the bandit functions (Sutton and Barto, chapter 2)."""

import math
import random
from typing import Any


def highest(values: list[float], rng: random.Random) -> int:
    """The arm with the highest value. A tie is broken at random."""
    top = max(values)
    if values.count(top) == 1:
        return values.index(top)
    return rng.choice([arm for arm, value in enumerate(values) if value == top])


def epsilon_greedy(bandit: Any, steps: int, explore: float, seed: int) -> list[float]:
    """Estimate each arm by its sample average, and sometimes pull one at random (section 2.4)."""
    rng = random.Random(seed)
    estimates, counts = [0.0] * bandit.arms, [0] * bandit.arms
    for _ in range(steps):
        arm = rng.randrange(bandit.arms) if rng.random() < explore else highest(estimates, rng)
        reward = bandit.pull(arm)
        counts[arm] += 1
        estimates[arm] += (reward - estimates[arm]) / counts[arm]
    return estimates


def optimistic_greedy(
    bandit: Any, steps: int, explore: float, learning_rate: float, initial: float, seed: int
) -> list[float]:
    """Begin with high estimates, and move them at a constant rate (sections 2.5 and 2.6)."""
    rng = random.Random(seed)
    estimates: list[float] = [initial] * bandit.arms
    for _ in range(steps):
        arm = rng.randrange(bandit.arms) if rng.random() < explore else highest(estimates, rng)
        reward = bandit.pull(arm)
        estimates[arm] += learning_rate * (reward - estimates[arm])
    return estimates


def ucb(bandit: Any, steps: int, confidence: float, seed: int) -> list[float]:
    """Pull the arm with the highest upper confidence bound (section 2.7)."""
    rng = random.Random(seed)
    estimates, counts = [0.0] * bandit.arms, [0] * bandit.arms
    for step in range(1, steps + 1):
        log_step = math.log(step)
        bounds = [
            estimate + confidence * math.sqrt(log_step / count) if count else math.inf
            for estimate, count in zip(estimates, counts, strict=True)
        ]
        arm = highest(bounds, rng)
        reward = bandit.pull(arm)
        counts[arm] += 1
        estimates[arm] += (reward - estimates[arm]) / counts[arm]
    return estimates


def softmax(preferences: list[float]) -> list[float]:
    """Turn preferences into chances. Taking off the highest changes no chance, and keeps exp from overflowing."""
    top = max(preferences)
    weights = [math.exp(preference - top) for preference in preferences]
    total = sum(weights)
    return [weight / total for weight in weights]


def gradient_bandit(bandit: Any, steps: int, learning_rate: float, baseline: bool, seed: int) -> list[float]:
    """Come to prefer the arms that pay more than the average so far (section 2.8)."""
    rng = random.Random(seed)
    preferences, average = [0.0] * bandit.arms, 0.0
    for step in range(1, steps + 1):
        chances = softmax(preferences)
        arm = rng.choices(range(bandit.arms), chances)[0]
        reward = bandit.pull(arm)
        if baseline:
            average += (reward - average) / step
        push = learning_rate * (reward - average)
        preferences = [old - push * chance for old, chance in zip(preferences, chances, strict=True)]
        preferences[arm] += push
    return preferences
