"""NumPy's generators. UCB lets a division by 0 pick the untried arms. The baseline stops short, from 0."""

import numpy as np


def epsilon_greedy(bandit, steps, explore, seed):
    rng, (q, n) = np.random.default_rng(seed), np.zeros((2, bandit.arms))
    for coin, arm in zip(rng.random(steps), rng.integers(bandit.arms, size=steps), strict=True):
        a = arm if coin < explore else q.argmax()
        n[a] += 1
        q[a] += (bandit.pull(a) - q[a]) / n[a]
    return q


def optimistic_greedy(bandit, steps, explore, learning_rate, initial, seed):
    rng, q = np.random.default_rng(seed), np.full(bandit.arms, initial, dtype=float)
    for _ in range(steps):
        a = q.argmax() if rng.uniform() >= explore else rng.integers(0, bandit.arms)
        q[a] = (1 - learning_rate) * q[a] + learning_rate * bandit.pull(a)
    return q


def ucb(bandit, steps, confidence, seed):
    q, n = np.zeros((2, bandit.arms))
    with np.errstate(all="ignore"):
        for t in range(steps):
            a = np.argmax(q + confidence * np.sqrt(np.log(t + 1) / n))
            n[a] += 1
            q[a] += (bandit.pull(a) - q[a]) / n[a]
    return q


def gradient_bandit(bandit, steps, learning_rate, baseline, seed):
    rng, h, mean, one_hot = np.random.default_rng(seed), np.zeros(bandit.arms), 0, np.eye(bandit.arms)
    for t in range(steps):
        p = np.exp(h - h.max())
        p /= p.sum()
        reward = bandit.pull(a := np.argmax(h + rng.gumbel(size=bandit.arms)))
        h += learning_rate * (reward - mean * baseline) * (one_hot[a] - p)
        mean += (reward - mean) / (t + 1)
    return h
