"""It sweeps in a new order each time, from a policy drawn at random, and breaks ties at random."""

import random


def worth(env, values, state, action, gamma):
    return sum(p * r if done else p * (r + gamma * values[to]) for p, to, r, done in env.outcomes(state, action))


def sweep(env, backup, tolerance):
    values, states = {state: random.random() for state in env.states()}, env.states()
    while True:
        random.shuffle(states)
        old = values.copy()
        for state in states:
            values[state] = backup(values, state)
        env.note(values)
        if all(abs(values[state] - old[state]) <= tolerance for state in states):
            return values


def evaluate_policy(env, policy, gamma, tolerance):
    return sweep(env, lambda v, s: sum(c * worth(env, v, s, a, gamma) for a, c in policy[s].items() if c), tolerance)


def greedy_policy(env, values, gamma):
    return {
        state: max(env.actions(state), key=lambda action: (worth(env, values, state, action, gamma), random.random()))
        for state in env.states()
    }


def policy_iteration(env, gamma, tolerance):
    policy = {state: random.choice(env.actions(state)) for state in env.states()}
    while True:
        values = evaluate_policy(env, {state: {action: 1} for state, action in policy.items()}, gamma, tolerance)
        if (better := greedy_policy(env, values, gamma)) == policy:
            return values, policy
        policy = better


def value_iteration(env, gamma, tolerance):
    values = sweep(env, lambda v, s: max(worth(env, v, s, a, gamma) for a in env.actions(s)), tolerance)
    return [values, greedy_policy(env, values, gamma)]
