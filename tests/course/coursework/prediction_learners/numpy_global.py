"""NumPy's global chance, the weights picked out by a list, and tiles from digitize."""

import numpy as np


def pick(chances):
    return next(iter(chances)) if len(chances) == 1 else np.random.choice(list(chances), p=list(chances.values()))


def td_zero(env, policy, episodes, learning_rate, gamma, start_value, seed):
    np.random.seed(seed)
    values = {state: np.float64(start_value) for state in policy}
    for _ in range(episodes):
        state = env.reset()
        for _ in range(env.step_limit):
            after, reward, done, _ = env.step(pick(policy[state]))
            values[state] -= learning_rate * (values[state] - reward - gamma * values.get(after, 0))
            env.note(values)
            if done:
                break
            state = after
    return values


def tiles(x, low, high, tilings, cells):
    edges, shift = np.linspace(low, high, cells + 1)[1:], (high - low) / cells / tilings
    return [np.digitize(np.clip(x, low, high), edges - k * shift) + k * (cells + 1) for k in range(tilings)]


def semi_gradient_td(env, policy, features, size, episodes, learning_rate, gamma, seed):
    weights, step = np.zeros(size), learning_rate / len(features[env.start])
    for _ in range(episodes):
        state, done = env.reset(), False
        while not done:
            after, reward, done, info = env.step(pick(policy[state]))
            future = weights[features[after]].sum() * (not done or info["ending"] == "time-out")
            weights[features[state]] += step * (reward + gamma * future - weights[features[state]].sum())
            state = after
        env.note(weights.copy())
    return weights
