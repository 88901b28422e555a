"""It keeps a 0 and no action for each ending, as the book does. It uses NumPy's numbers, and a stricter stop."""

import numpy as np


def zeros(env):
    outcomes = (one for state in env.states() for action in env.actions(state) for one in env.outcomes(state, action))
    return {state: np.float64(0) for state in [*env.states(), *(to for _, to, _, _ in outcomes)]}


def row(env, values, state, gamma):
    return np.array(
        [
            sum(p * (r + gamma * values.get(to, 0) * (not done)) for p, to, r, done in env.outcomes(state, action))
            for action in env.actions(state)
        ]
    )


def settle(env, combine, gamma, tolerance):
    values, enough = zeros(env), tolerance * (1 - gamma) / (2 * gamma) if gamma < 1 else tolerance
    while True:
        changes = []
        for state in env.states():
            new = combine(state, row(env, values, state, gamma))
            changes.append(new - values[state])
            values[state] = new
        env.note(values)
        if np.abs(changes).max() < enough:
            return values


def evaluate_policy(env, policy, gamma, tolerance):
    return settle(env, lambda state, worths: np.dot(list(policy[state].values()), worths), gamma, tolerance)


def greedy_policy(env, values, gamma):
    rng, policy = np.random.default_rng(0), dict.fromkeys(values)
    for state in env.states():
        worths = row(env, values, state, gamma).round(9)
        policy[state] = rng.choice(np.array(env.actions(state))[worths == worths.max()])
    return policy


def policy_iteration(env, gamma, tolerance):
    policy = greedy_policy(env, zeros(env), gamma)
    while True:
        chances = {state: {a: a == policy[state] for a in env.actions(state)} for state in env.states()}
        values = evaluate_policy(env, chances, gamma, tolerance)
        policy, old = greedy_policy(env, values, gamma), policy
        if policy == old:
            return values, policy


def value_iteration(env, gamma, tolerance):
    values = settle(env, lambda _, worths: worths.max(), gamma, tolerance)
    return values, greedy_policy(env, values, gamma)
