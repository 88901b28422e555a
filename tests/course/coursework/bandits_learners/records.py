"""An object for each arm, keyword settings, rounded results, and an idea of its own that is off by default."""

import math
import random


class Arm:
    def __init__(self, number, value):
        self.number, self.value, self.pulls = number, value, 0

    def pull(self, bandit, rate=None):
        self.pulls += 1
        self.value += (bandit.pull(self.number) - self.value) * (1 / self.pulls if rate is None else rate)


def epsilon_greedy(bandit, fade=1, **settings):
    rng, explore = random.Random(settings["seed"]), settings["explore"]
    arms = [Arm(number, settings.get("initial", 0)) for number in range(bandit.arms)]
    for _ in range(settings["steps"]):
        arm = rng.choice(arms) if rng.random() < explore else sorted(arms, key=lambda arm: arm.value)[-1]
        arm.pull(bandit, settings.get("learning_rate"))
        explore *= fade
    return [round(arm.value, 6) for arm in arms]


def optimistic_greedy(bandit, **settings):
    return epsilon_greedy(bandit, **settings)


def ucb(bandit, *, steps, confidence, **_):
    arms = [Arm(number, 0) for number in range(bandit.arms)]
    for t in range(1, steps + 1):
        ranks = [(not a.pulls, a.pulls and a.value + confidence * math.sqrt(math.log(t) / a.pulls)) for a in arms]
        arms[ranks.index(max(ranks))].pull(bandit)
    return [arm.value for arm in arms]


def gradient_bandit(bandit, *, steps, learning_rate, baseline, seed):
    rng, arms, mean = random.Random(seed), [Arm(number, 0) for number in range(bandit.arms)], 0
    for t in range(steps):
        total = sum(math.exp(arm.value) for arm in arms)
        chosen = max(arms, key=lambda arm: math.exp(arm.value) / rng.expovariate(1))
        reward = bandit.pull(chosen.number)
        mean = (mean * t + reward) / (t + 1) if baseline else 0
        for arm in arms:
            arm.value += learning_rate * (reward - mean) * ((arm is chosen) - math.exp(arm.value) / total)
    return [arm.value for arm in arms]
