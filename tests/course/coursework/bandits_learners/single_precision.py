"""NumPy's global chance, 32-bit numbers, and a tiny number added to UCB's counts."""

import numpy as np


def pick(q, explore):
    return np.random.randint(len(q)) if np.random.rand() < explore else len(q) - 1 - np.argmax(q[::-1])


def epsilon_greedy(bandit, steps, explore, seed):
    np.random.seed(seed)
    q, n = np.zeros(bandit.arms, np.float32), np.zeros(bandit.arms, int)
    for _ in range(steps):
        n[a := pick(q, explore)] += 1
        q[a] += (bandit.pull(a) - q[a]) / n[a]
    return q


def optimistic_greedy(bandit, steps, explore, learning_rate, initial, seed):
    q = np.zeros(bandit.arms, np.float32) + initial
    for _ in range(steps):
        a = pick(q, explore)
        q[a] += learning_rate * (bandit.pull(a) - q[a])
    return q


def ucb(bandit, steps, confidence, seed):
    q, n = np.zeros(bandit.arms, np.float32), np.zeros(bandit.arms)
    for t in range(steps):
        n[a := np.argmax(q + confidence * np.sqrt(np.log(t + 1) / (n + 1e-5)))] += 1
        q[a] += (bandit.pull(a) - q[a]) / n[a]
    return q


def gradient_bandit(bandit, steps, learning_rate, baseline, seed):
    h, total = np.zeros(bandit.arms, np.float32), 0
    for t in range(1, steps + 1):
        p = np.exp(h) / np.exp(h).sum()
        a = min(np.searchsorted(p.cumsum(), np.random.rand()), bandit.arms - 1)
        total += (reward := bandit.pull(a))
        push = learning_rate * (reward - total / t if baseline else reward)
        h -= push * p
        h[a] += push
    return h
