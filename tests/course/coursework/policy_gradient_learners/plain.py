"""Lists and loops. The tests plant their bugs in this one."""

import math
import random


def softmax(preferences):
    top = max(preferences)
    weights = [math.exp(h - top) for h in preferences]
    return [w / sum(weights) for w in weights]


def discounted_returns(rewards, gamma):
    returns, total = [], 0
    for reward in reversed(rewards):
        total = reward + gamma * total
        returns.append(total)
    return returns[::-1]


def reinforce(env, preferences, episodes, learning_rate, gamma, seed):
    rng = random.Random(seed)
    for _ in range(episodes):
        states, slots, rewards = [], [], []
        state, done = env.reset(), False
        while not done:
            actions = env.actions(state)
            slot = rng.choices(range(len(actions)), softmax(preferences[state]))[0]
            next_state, reward, done, _info = env.step(actions[slot])
            states.append(state)
            slots.append(slot)
            rewards.append(reward)
            state = next_state
        returns = discounted_returns(rewards, gamma)
        for t in range(len(states)):
            chances = softmax(preferences[states[t]])
            for a in range(len(chances)):
                preferences[states[t]][a] += learning_rate * returns[t] * ((a == slots[t]) - chances[a])
        env.note(preferences)
    return preferences


def reinforce_with_baseline(env, preferences, episodes, learning_rate, baseline_rate, gamma, seed):
    rng = random.Random(seed)
    values = dict.fromkeys(env.states(), 0.0)
    for _ in range(episodes):
        states, slots, rewards = [], [], []
        state, done = env.reset(), False
        while not done:
            actions = env.actions(state)
            slot = rng.choices(range(len(actions)), softmax(preferences[state]))[0]
            next_state, reward, done, _info = env.step(actions[slot])
            states.append(state)
            slots.append(slot)
            rewards.append(reward)
            state = next_state
        returns = discounted_returns(rewards, gamma)
        for t in range(len(states)):
            error = returns[t] - values[states[t]]
            values[states[t]] += baseline_rate * error
            chances = softmax(preferences[states[t]])
            for a in range(len(chances)):
                preferences[states[t]][a] += learning_rate * error * ((a == slots[t]) - chances[a])
        env.note(preferences)
    return preferences, values
