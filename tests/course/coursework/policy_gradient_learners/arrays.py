"""NumPy, with one sum of gradients for each episode, from the chances that it acted on."""

import numpy as np


def softmax(preferences):
    weights = np.exp(np.asarray(preferences, dtype=float) - np.max(preferences))
    return weights / weights.sum()


def discounted_returns(rewards, gamma):
    returns = np.array(rewards, dtype=float)
    for t in range(len(returns) - 2, -1, -1):
        returns[t] += gamma * returns[t + 1]
    return returns


def train(env, preferences, episodes, alpha, beta, gamma, seed):
    rng = np.random.default_rng(seed)
    theta = {state: np.array(row) for state, row in preferences.items()}
    values = {state: np.float64(0) for state in theta}
    for _ in range(episodes):
        state, done, steps, rewards = env.reset(), False, [], []
        chances = {state: softmax(row) for state, row in theta.items()}
        while not done:
            slot = np.argmax(chances[state].cumsum() > rng.random())
            steps.append((state, np.eye(len(theta[state]))[slot] - chances[state]))
            state, reward, done, _ = env.step(np.array(env.actions(state))[slot])
            rewards.append(reward)
        errors = discounted_returns(rewards, gamma) - [values[state] for state, _ in steps]
        for (state, gradient), error in zip(steps, errors, strict=True):
            theta[state] += alpha * error * gradient
            values[state] += beta * error
        env.note(theta)
    return theta, values


def reinforce(env, preferences, episodes, learning_rate, gamma, seed):
    return train(env, preferences, episodes, learning_rate, 0, gamma, seed)[0]


def reinforce_with_baseline(env, preferences, episodes, learning_rate, baseline_rate, gamma, seed):
    return train(env, preferences, episodes, learning_rate, baseline_rate, gamma, seed)
