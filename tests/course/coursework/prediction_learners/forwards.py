"""Lists for tables, returns that are added up as the episode goes, and tilings that begin half a shift along."""

import random


def monte_carlo(env, policy, episodes, learning_rate, gamma, start_value, seed):
    rng, values = random.Random(seed + 1), [start_value] * (max(policy) + 1)
    for episode in range(episodes):
        state, done, time, began, returns = env.reset(), False, 0, {}, {}
        while not done:
            began.setdefault(state, time)
            hat = [action for action, chance in policy[state].items() for _ in range(round(20 * chance))]
            state, reward, done, _ = env.step(rng.choice(hat))
            for visited, when in began.items():
                returns[visited] = returns.get(visited, 0) + gamma ** (time - when) * reward
            time += 1
        values = [old + learning_rate * (returns.get(place, old) - old) for place, old in enumerate(values)]
        if episode % 10 == 0:
            env.note(values)
    return values


def tiles(x, low, high, tilings, cells):
    along = (max(low, min(x, high)) - low) * cells / (high - low)
    return [int(along + (k + 0.5) / tilings) + k * (cells + 1) for k in range(tilings)]
