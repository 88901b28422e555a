"""NumPy tables, with the equations solved directly. It gives arrays in the order of env.states()."""

import numpy as np


def tables(env):
    states = env.states()
    place = {state: number for number, state in enumerate(states)}
    most = max(len(env.actions(state)) for state in states)
    moves, rewards = np.zeros((len(states), most, len(states))), np.full((len(states), most), -np.inf)
    for state, row in place.items():
        for column, action in enumerate(env.actions(state)):
            outcomes = env.outcomes(state, action)
            rewards[row, column] = sum(p * r for p, _, r, _ in outcomes)
            for p, to, _, done in outcomes:
                if not done:
                    moves[row, column, place[to]] += p
    return states, moves, rewards


def named(env, columns):
    return [env.actions(state)[column] for state, column in zip(env.states(), columns, strict=True)]


def evaluate_policy(env, policy, gamma, tolerance):
    states, moves, rewards = tables(env)
    chances = np.zeros_like(rewards)
    for row, state in enumerate(states):
        chances[row, : len(policy[state])] = [policy[state][action] for action in env.actions(state)]
    paid = (chances * np.nan_to_num(rewards, neginf=0)).sum(1)
    values = np.linalg.solve(np.eye(len(states)) - gamma * np.einsum("sa,sat->st", chances, moves), paid)
    env.note(values)
    return values


def greedy_policy(env, values, gamma):
    states, moves, rewards = tables(env)
    return named(env, (rewards + gamma * moves @ np.array([values[state] for state in states])).argmax(1))


def policy_iteration(env, gamma, tolerance):
    states, moves, rewards = tables(env)
    rows, columns = np.arange(len(states)), np.zeros(len(states), int)
    while True:
        values = np.linalg.solve(np.eye(len(states)) - gamma * moves[rows, columns], rewards[rows, columns])
        env.note(values)
        worths = rewards + gamma * moves @ values
        better = worths.max(1) > worths[rows, columns] + tolerance
        if not better.any():
            return values, named(env, columns)
        columns = np.where(better, worths.argmax(1), columns)


def value_iteration(env, gamma, tolerance):
    states, moves, rewards = tables(env)
    values = np.zeros(len(states))
    while True:
        worths = rewards + gamma * moves @ values
        values, old = worths.max(1), values
        env.note(values)
        if np.allclose(values, old, atol=tolerance):
            return values, named(env, worths.argmax(1))
