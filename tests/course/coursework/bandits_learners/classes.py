"""An agent for each method, and one loop for them all. The highest preference is kept at 0."""

import math
import random


class Greedy:
    def __init__(self, arms, seed, explore=0, rate=None, initial=0):
        self.rng, self.explore, self.rate = random.Random(seed), explore, rate
        self.values, self.counts, self.time = [initial] * arms, [0] * arms, 0

    def scores(self):
        return self.values

    def act(self):
        scores = self.scores()
        top = -math.inf if self.rng.random() < self.explore else max(scores)
        return self.rng.choice([arm for arm, score in enumerate(scores) if score >= top])

    def learn(self, arm, reward):
        self.counts[arm] += 1
        self.values[arm] += (1 / self.counts[arm] if self.rate is None else self.rate) * (reward - self.values[arm])

    def play(self, bandit, steps):
        while self.time < steps:
            self.time += 1
            self.learn(arm := self.act(), bandit.pull(arm))
        return tuple(self.values)


class Bounds(Greedy):
    def scores(self):
        both = zip(self.values, self.counts, strict=True)
        return [q + self.c * math.sqrt(math.log(self.time + 1) / n) if n else 1e9 for q, n in both]


class Gradient(Greedy):
    mean = 0

    def act(self):
        weights = list(map(math.exp, self.values))
        total = sum(weights)
        self.chances, left = [weight / total for weight in weights], self.rng.random()
        for arm, chance in enumerate(self.chances):
            if (left := left - chance) < 0:
                return arm
        return arm

    def learn(self, arm, reward):
        self.mean += self.baseline * (reward - self.mean) / self.time
        for each, chance in enumerate(self.chances):
            self.values[each] += self.rate * (reward - self.mean) * ((each == arm) - chance)
        top = max(self.values)
        self.values = [value - top for value in self.values]


def epsilon_greedy(bandit, steps, explore, seed):
    return Greedy(bandit.arms, seed, explore).play(bandit, steps)


def optimistic_greedy(bandit, steps, explore, learning_rate, initial, seed):
    return Greedy(bandit.arms, seed, explore, learning_rate, initial).play(bandit, steps)


def ucb(bandit, steps, confidence, seed):
    agent = Bounds(bandit.arms, seed)
    agent.c = confidence
    return agent.play(bandit, steps)


def gradient_bandit(bandit, steps, learning_rate, baseline, seed):
    agent = Gradient(bandit.arms, seed, rate=learning_rate)
    agent.baseline = baseline
    return agent.play(bandit, steps)
