"""Policies give chances throughout, shared among ties. Policy iteration starts from the random policy."""

from collections import defaultdict


def q(env, v, s, a, gamma):
    return sum(p * (r + gamma * v[t] * (1 - done)) for p, t, r, done in env.outcomes(s, a))


def settle(env, backup, theta):
    v = defaultdict(float)
    while True:
        delta = 0
        for s in env.states():
            before, v[s] = v[s], backup(v, s)
            delta = max(delta, abs(before - v[s]))
        env.note(v)
        if delta < theta:
            return v


def evaluate_policy(env, pi, gamma, theta=1e-8):
    return settle(env, lambda v, s: sum(chance * q(env, v, s, a, gamma) for a, chance in pi[s].items()), theta)


def greedy_policy(env, v, gamma):
    pi, v = {}, defaultdict(float, v)
    for s in env.states():
        row = {a: q(env, v, s, a, gamma) for a in env.actions(s)}
        best = [a for a in row if row[a] >= max(row.values()) - 1e-9]
        pi[s] = {a: (a in best) / len(best) for a in row}
    return pi


def policy_iteration(env, gamma, theta=1e-8):
    pi, old = {s: {a: 1 / len(env.actions(s)) for a in env.actions(s)} for s in env.states()}, None
    while pi != old:
        v = evaluate_policy(env, pi, gamma, theta)
        pi, old = greedy_policy(env, v, gamma), pi
    return v, pi


def value_iteration(env, gamma, theta=1e-8):
    v = settle(env, lambda v, s: max(q(env, v, s, a, gamma) for a in env.actions(s)), theta)
    return v, greedy_policy(env, v, gamma)
