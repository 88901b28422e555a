"""Dictionaries, totals in place of updates, and the global `random`. The first baseline is the first reward."""

import random
from math import exp, log


def epsilon_greedy(bandit, steps, explore, seed):
    totals = dict.fromkeys(range(bandit.arms), 0)
    counts, means = dict(totals), dict(totals)
    for _ in range(steps):
        arm = max(means, key=means.get) if random.random() > explore else random.randint(0, bandit.arms - 1)
        totals[arm] += bandit.pull(arm)
        counts[arm] += 1
        means[arm] = totals[arm] / counts[arm]
    return means


def optimistic_greedy(bandit, steps, explore, learning_rate, initial, seed):
    means = dict.fromkeys(reversed(range(bandit.arms)), initial)
    for _ in range(steps):
        arm = random.choice(list(means)) if random.uniform(0, 1) < explore else max(means, key=means.get)
        means[arm] -= learning_rate * (means[arm] - bandit.pull(arm))
    return means


def ucb(bandit, steps, confidence, seed):
    totals = {arm: bandit.pull(arm) for arm in range(bandit.arms)}
    counts = dict.fromkeys(totals, 1)
    for so_far in range(bandit.arms, steps):
        arm = max(totals, key=lambda a: totals[a] / counts[a] + confidence * (log(so_far) / counts[a]) ** 0.5)
        totals[arm] += bandit.pull(arm)
        counts[arm] += 1
    return {arm: totals[arm] / counts[arm] for arm in totals}


def gradient_bandit(bandit, steps, learning_rate, baseline, seed):
    likes, total = dict.fromkeys(range(bandit.arms), 0), 0
    for so_far in range(steps):
        weights = [exp(like) for like in likes.values()]
        (pulled,) = random.choices(list(likes), weights)
        reward, whole = bandit.pull(pulled), sum(weights)
        usual = 0 if not baseline else total / so_far if so_far else reward
        total += reward
        for arm in likes:
            likes[arm] += learning_rate * (reward - usual) * ((arm == pulled) - weights[arm] / whole)
    return likes
