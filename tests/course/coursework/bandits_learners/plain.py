"""Lists and loops, with the first of any tied arms. The tests plant their bugs in this one."""

import math
import random


def epsilon_greedy(bandit, steps, explore, seed):
    rng = random.Random(seed)
    k = bandit.arms
    q, n = [0.0] * k, [0] * k
    for _t in range(1, steps + 1):
        a = rng.randrange(k) if rng.random() < explore else q.index(max(q))
        r = bandit.pull(a)
        n[a] += 1
        q[a] += (r - q[a]) / n[a]
    return q


def optimistic_greedy(bandit, steps, explore, learning_rate, initial, seed):
    rng = random.Random(seed)
    k = bandit.arms
    q = [initial] * k
    for _t in range(1, steps + 1):
        a = rng.randrange(k) if rng.random() < explore else q.index(max(q))
        r = bandit.pull(a)
        q[a] += learning_rate * (r - q[a])
    return q


def ucb(bandit, steps, confidence, seed):
    k = bandit.arms
    q, n = [0.0] * k, [0] * k
    for t in range(1, steps + 1):
        u = [q[i] + confidence * math.sqrt(math.log(t) / n[i]) if n[i] else math.inf for i in range(k)]
        a = u.index(max(u))
        r = bandit.pull(a)
        n[a] += 1
        q[a] += (r - q[a]) / n[a]
    return q


def gradient_bandit(bandit, steps, learning_rate, baseline, seed):
    rng = random.Random(seed)
    k = bandit.arms
    h, b = [0.0] * k, 0.0
    for t in range(1, steps + 1):
        e = [math.exp(x) for x in h]
        p = [x / sum(e) for x in e]
        a = rng.choices(range(k), p)[0]
        r = bandit.pull(a)
        if baseline:
            b += (r - b) / t
        for i in range(k):
            if i == a:
                h[i] += learning_rate * (r - b) * (1 - p[i])
            else:
                h[i] -= learning_rate * (r - b) * p[i]
    return h
