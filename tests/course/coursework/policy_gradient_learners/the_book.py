"""The book's boxes, with gamma to the power t, sums written out, and the global generator."""

import math
import random


def softmax(h):
    return [1 / sum(math.exp(min(700, other - one)) for other in h) for one in h]


def discounted_returns(r, gamma):
    return [sum(gamma ** (k - t) * r[k] for k in range(t, len(r))) for t in range(len(r))]


def pick(chances):
    left = random.random()
    for slot, chance in enumerate(chances):
        left -= chance
        if left < 0:
            return slot
    return len(chances) - 1


def reinforce_with_baseline(env, theta, episodes, learning_rate, baseline_rate, gamma, seed):
    w = {}
    for _ in range(episodes):
        s, trace = env.reset(), []
        while True:
            a = pick(softmax(theta[s]))
            after, r, done, _ = env.step(env.actions(s)[a])
            trace.append((s, a, r))
            if done:
                break
            s = after
        returns = discounted_returns([r for _, _, r in trace], gamma)
        for t, (s, a, _) in enumerate(trace):
            delta = returns[t] - w.get(s, 0)
            w[s] = w.get(s, 0) + baseline_rate * delta
            gradient = [-p for p in softmax(theta[s])]
            gradient[a] += 1
            theta[s] = [h + learning_rate * gamma**t * delta * g for h, g in zip(theta[s], gradient, strict=True)]
        env.note(theta)
    return theta, w


def reinforce(env, theta, episodes, learning_rate, gamma, seed):
    return reinforce_with_baseline(env, theta, episodes, learning_rate, 0, gamma, seed)[0]
