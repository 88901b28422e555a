"""Two arrays, with every loop written out in each function. The planted bugs are changes to this one."""

import math


def evaluate_policy(env, policy, gamma, tolerance):
    values = dict.fromkeys(env.states(), 0.0)
    while True:
        new = dict(values)
        for state in env.states():
            total = 0
            for action in env.actions(state):
                for probability, next_state, reward, done in env.outcomes(state, action):
                    future = 0 if done else values[next_state]
                    total += policy[state][action] * probability * (reward + gamma * future)
            new[state] = total
        change = max(abs(new[state] - values[state]) for state in new)
        values = new
        env.note(values)
        if change < tolerance:
            return values


def greedy_policy(env, values, gamma):
    policy = {}
    for state in env.states():
        best, best_action = -math.inf, None
        for action in env.actions(state):
            worth = 0
            for probability, next_state, reward, done in env.outcomes(state, action):
                future = 0 if done else values[next_state]
                worth += probability * (reward + gamma * future)
            if worth > best:
                best, best_action = worth, action
        policy[state] = best_action
    return policy


def policy_iteration(env, gamma, tolerance):
    policy = {state: env.actions(state)[0] for state in env.states()}
    while True:
        chances = {state: {one: float(one == policy[state]) for one in env.actions(state)} for state in policy}
        values = evaluate_policy(env, chances, gamma, tolerance)
        better = greedy_policy(env, values, gamma)
        stable = True
        for state in env.states():
            if better[state] != policy[state]:
                stable = False
            policy[state] = better[state]
        if stable:
            return values, policy


def value_iteration(env, gamma, tolerance):
    values = dict.fromkeys(env.states(), 0.0)
    policy = {}
    change = math.inf
    while change >= tolerance:
        change = 0
        for state in env.states():
            row = []
            for action in env.actions(state):
                worth = 0
                for probability, next_state, reward, done in env.outcomes(state, action):
                    future = 0 if done else values[next_state]
                    worth += probability * (reward + gamma * future)
                row.append(worth)
            change = max(change, abs(max(row) - values[state]))
            values[state] = max(row)
            policy[state] = env.actions(state)[row.index(max(row))]
        env.note(values)
    return values, policy
