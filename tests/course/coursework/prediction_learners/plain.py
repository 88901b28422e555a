"""First-visit Monte Carlo, and the rest as the brief has them. The planted bugs are changes to this file."""

import random


def monte_carlo(env, policy, episodes, learning_rate, gamma, start_value, seed):
    rng = random.Random(seed)
    values = dict.fromkeys(env.states(), start_value)
    for _ in range(episodes):
        states, rewards = [], []
        state, done = env.reset(), False
        while not done:
            action = rng.choices(list(policy[state]), list(policy[state].values()))[0]
            next_state, reward, done, _ = env.step(action)
            states.append(state)
            rewards.append(reward)
            state = next_state
        total = 0
        for step in reversed(range(len(states))):
            total = rewards[step] + gamma * total
            if states[step] not in states[:step]:
                values[states[step]] += learning_rate * (total - values[states[step]])
        env.note(values)
    return values


def td_zero(env, policy, episodes, learning_rate, gamma, start_value, seed):
    rng = random.Random(seed)
    values = dict.fromkeys(env.states(), start_value)
    for _ in range(episodes):
        state, done = env.reset(), False
        while not done:
            action = rng.choices(list(policy[state]), list(policy[state].values()))[0]
            next_state, reward, done, info = env.step(action)
            future = 0 if done and info["ending"] != "time-out" else values[next_state]
            values[state] += learning_rate * (reward + gamma * future - values[state])
            state = next_state
        env.note(values)
    return values


def tiles(x, low, high, tilings, cells):
    x = min(max(x, low), high)
    width = (high - low) / cells
    found = []
    for tiling in range(tilings):
        shift = tiling * width / tilings
        place = int((x - low + shift) / width)
        found.append(tiling * (cells + 1) + place)
    return found


def semi_gradient_td(env, policy, features, size, episodes, learning_rate, gamma, seed):
    rng = random.Random(seed)
    weights = [0.0] * size

    def value(state):
        return sum(weights[tile] for tile in features[state])

    for _ in range(episodes):
        state, done = env.reset(), False
        while not done:
            action = rng.choices(list(policy[state]), list(policy[state].values()))[0]
            next_state, reward, done, info = env.step(action)
            future = 0 if done and info["ending"] != "time-out" else value(next_state)
            error = reward + gamma * future - value(state)
            for tile in features[state]:
                weights[tile] += learning_rate / len(features[state]) * error
            state = next_state
        env.note(weights)
    return weights
