"""Each method is a policy that gives every arm a weight, and one draw serves them all."""

from math import exp, inf, isclose, log, sqrt
from random import Random


def soft(values, explore):
    top = max(values)
    best = [isclose(value, top) for value in values]
    share = (1 - explore) / sum(best)
    return [explore / len(values) + share * one for one in best]


def play(bandit, steps, seed, start, policy, update):
    rng, values, counts = Random(seed), [start] * bandit.arms, [0] * bandit.arms
    for t in range(1, steps + 1):
        weights = policy(values, counts, t)
        arm = rng.choices(range(bandit.arms), weights).pop()
        counts[arm] += 1
        update(values, arm, bandit.pull(arm), counts[arm], weights)
    return values


def average(values, arm, reward, count, _):
    values[arm] = (values[arm] * (count - 1) + reward) / count


def epsilon_greedy(bandit, steps, explore, seed):
    return play(bandit, steps, seed, 0, lambda values, *_: soft(values, explore), average)


def optimistic_greedy(bandit, steps, explore, learning_rate, initial, seed):
    def update(values, arm, reward, *_):
        values[arm] += learning_rate * (reward - values[arm])

    return play(bandit, steps, seed, initial, lambda values, *_: soft(values, explore), update)


def ucb(bandit, steps, confidence, seed):
    def policy(values, counts, t):
        return soft(
            [q + sqrt(confidence**2 * log(t) / n) if n else inf for q, n in zip(values, counts, strict=True)], 0
        )

    return play(bandit, steps, seed, 0, policy, average)


def gradient_bandit(bandit, steps, learning_rate, baseline, seed):
    total = pulls = 0

    def update(values, arm, reward, _, weights):
        nonlocal total, pulls
        total, pulls, whole = total + reward, pulls + 1, sum(weights)
        push = learning_rate * (reward - baseline * total / pulls)
        values[:] = [h + push * ((each == arm) - weights[each] / whole) for each, h in enumerate(values)]

    return play(bandit, steps, seed, 0, lambda values, *_: list(map(exp, values)), update)
