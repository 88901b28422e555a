"""Every-visit Monte Carlo by a running mean, and tiles that are found by searching their edges."""

from bisect import bisect_right
from collections import Counter
from random import Random


def monte_carlo(env, policy, episodes, learning_rate, gamma, start_value, seed):
    rng, counts, values = Random(seed), Counter(), dict.fromkeys(policy, start_value)

    def return_from(state):
        trail, done = [], False
        while not done:
            after, reward, done, _ = env.step(rng.choices(list(policy[state]), policy[state].values())[0])
            trail, state = [(state, reward), *trail], after
        total = 0
        for state, reward in trail:
            total = reward + gamma * total
            counts[state] += 1
            values[state] += (total - values[state]) / counts[state]

    while len(env.history) < episodes:
        return_from(env.reset())
        env.note(values)
    return values


def tiles(x, low, high, tilings, cells):
    width, x = (high - low) / cells, low if x < low else high if x > high else x
    edges = [[low + width * (cell + k / tilings) for cell in range(cells)] for k in range(tilings)]
    return {bisect_right(row, x) * tilings + k for k, row in enumerate(edges)}
