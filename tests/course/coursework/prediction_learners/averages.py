"""The book's first-visit Monte Carlo, with lists of returns. Its tiles are numbered across the tilings."""

import random


def monte_carlo(env, policy, episodes, gamma, seed, **_):
    random.seed(seed)
    totals, counts = {}, {}
    env.reset()
    for _ in range(episodes):
        state, done, steps = env.reset(), False, []
        while not done:
            (action,) = random.choices(*zip(*policy[state].items(), strict=True))
            after, reward, done, _ = env.step(action)
            steps.append((state, reward))
            state = after
        total, firsts = 0, {}
        while steps:
            state, reward = steps.pop()
            firsts[state] = total = gamma * total + reward
        for state, total in firsts.items():
            totals[state], counts[state] = totals.get(state, 0) + total, counts.get(state, 0) + 1
        env.note(values := {state: totals[state] / counts[state] for state in totals})
    return values


def tiles(x, low, high, tilings, cells):
    slices = int(max(0, min(1, (x - low) / (high - low))) * cells * tilings)
    return [slices + tiling for tiling in range(tilings)]
