"""NumPy arrays with the state as the index, a generator, and a vector of noughts and ones for the features."""

import numpy as np


def act(rng, chances):
    return list(chances)[np.searchsorted(np.cumsum(list(chances.values())), rng.random(), side="right")]


def monte_carlo(env, policy, episodes, learning_rate, gamma, start_value, seed):
    rng, values = np.random.default_rng(seed), np.full(max(env.states()) + 2, start_value)
    for _ in range(episodes):
        states, rewards, done = [env.reset()], [], False
        while not done:
            state, reward, done, _ = env.step(act(rng, policy[states[-1]]))
            states.append(state)
            rewards.append(reward)
        for state, first in zip(*np.unique(states[:-1], return_index=True), strict=True):
            later = np.array(rewards[first:])
            values[state] += learning_rate * (later @ gamma ** np.arange(len(later)) - values[state])
        env.note(values)
    return values


def td_zero(env, policy, episodes, learning_rate, gamma, start_value, seed):
    rng, values = np.random.default_rng(seed), np.zeros(len(env.states()) + 2, dtype=np.float32)
    values[env.states()] = start_value  # The ends stay at 0, as in the book.
    for _ in range(episodes):
        state, done = env.reset(), False
        while not done:
            after, reward, done, _ = env.step(act(rng, policy[state]))
            values[state] += learning_rate * (reward + gamma * values[after] - values[state])
            state = after
        env.note(values)
    return values


def tiles(x, low, high, tilings, cells):
    scaled, each = (np.clip(x, low, high) - low) / (high - low) * cells, np.arange(tilings)
    return np.floor(scaled + each / tilings).astype(int) + each * (cells + 1)


def semi_gradient_td(env, policy, features, size, episodes, learning_rate, gamma, seed):
    rng, weights = np.random.default_rng(seed), np.zeros(size)
    vectors = {state: np.isin(np.arange(size), active).astype(float) for state, active in features.items()}
    for _ in range(episodes):
        here, state, done = None, env.reset(), False
        while not done:
            here = vectors[state]
            state, reward, _, info = env.step(act(rng, policy[state]))
            done, goes_on = bool(info["ending"]), info["ending"] in ("", "time-out")
            error = reward + gamma * goes_on * weights @ vectors[state] - weights @ here
            weights += learning_rate / len(features[state]) * error * here
        env.note(weights)
    return weights
