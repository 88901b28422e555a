"""Coroutines that yield arms and are sent rewards. The results are given as iterators."""

import math
import random
from itertools import count


def drive(bandit, steps, method, start):
    values = [start] * bandit.arms
    arm = next(player := method(values))
    for _ in range(steps):
        arm = player.send(bandit.pull(arm))
    return iter(values)


def greedy(rng, explore, rate):
    def method(values):
        rates = [map(rate, count(1)) for _ in values]
        while True:
            arm = rng.randrange(len(values)) if rng.random() < explore else values.index(max(values))
            reward = yield arm
            values[arm] += next(rates[arm]) * (reward - values[arm])

    return method


def epsilon_greedy(bandit, steps, explore, seed):
    return drive(bandit, steps, greedy(random.Random(seed), explore, lambda n: 1 / n), 0)


def optimistic_greedy(bandit, steps, explore, learning_rate, initial, seed):
    return drive(bandit, steps, greedy(random.Random(seed), explore, lambda n: learning_rate), initial)


def ucb(bandit, steps, confidence, seed):
    def method(values):
        pulls = [0] * len(values)
        for t in count():
            arm = t
            if t >= len(values):
                _, arm = max((q + confidence * math.sqrt(math.log(t) / pulls[a]), a) for a, q in enumerate(values))
            reward = yield arm
            values[arm] += (reward - values[arm]) / (pulls[arm] + 1)
            pulls[arm] += 1

    return drive(bandit, steps, method, 0)


def gradient_bandit(bandit, steps, learning_rate, baseline, seed):
    def method(values):
        rng, mean = random.Random(seed), 0
        for t in count(1):
            weights = [math.e**value for value in values]
            reward = yield (arm := rng.choices(range(len(values)), weights)[0])
            push, whole = learning_rate * (reward - mean), sum(weights)
            for each, weight in enumerate(weights):
                values[each] += push * (int(each == arm) - weight / whole)
            mean += (reward - mean) / t if baseline else 0

    return drive(bandit, steps, method, 0)
