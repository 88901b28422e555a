"""Tiles that are numbered as they are first met, and TD as a function that calls itself for each step."""

import random
from collections import defaultdict

MET = defaultdict(dict)


def tiles(x, low, high, tilings, cells):
    met, width = MET[low, high, tilings, cells], (high - low) / cells
    x = min(high, max(low, x)) - low
    return [met.setdefault((k, (x + k * width / tilings) // width), len(met)) for k in range(tilings)]


def td_zero(env, policy, episodes, learning_rate, gamma, start_value, seed):
    rng, values = random.Random(seed), {}

    def go(state):
        after, target, done, info = env.step(rng.choices(list(policy[state]), list(policy[state].values()))[0])
        if info["ending"] in ("", "time-out"):
            target += gamma * values.get(after, start_value)
        old = values.get(state, start_value)
        values[state] = old + (target - old) * learning_rate
        return done or go(after)

    for _ in range(episodes):
        go(env.reset())
        env.note(values)
    return values
