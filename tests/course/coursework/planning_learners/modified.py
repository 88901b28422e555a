"""Generators. Modified policy iteration: five sweeps between improvements, and one note for each round."""

from itertools import islice, pairwise


def worth(env, values, gamma, state, action):
    return sum(p * r + (not done and p * gamma * values[to]) for p, to, r, done in env.outcomes(state, action))


def sweeps(backup, values):
    while True:
        yield values
        values = {state: backup(values, state) for state in values}


def limit(env, backup, tolerance):
    for old, new in pairwise(sweeps(backup, dict.fromkeys(env.states(), 0))):
        env.note(old)
        if max(abs(old[state] - new[state]) for state in old) < tolerance:
            return new
    return None


def evaluate_policy(env, policy, gamma, tolerance):
    return limit(env, lambda v, s: sum(c * worth(env, v, gamma, s, a) for a, c in policy[s].items()), tolerance)


def greedy_policy(env, values, gamma):
    return {s: sorted(env.actions(s), key=lambda a: -worth(env, values, gamma, s, a))[0] for s in values}


def policy_iteration(env, gamma, tolerance):
    values = dict.fromkeys(env.states(), 0)
    while True:
        policy = greedy_policy(env, values, gamma)
        old, first, *_, values = islice(sweeps(lambda v, s, p=policy: worth(env, v, gamma, s, p[s]), values), 6)
        env.note(values)
        if max(abs(old[state] - first[state]) for state in old) < tolerance:
            return values, policy


def value_iteration(env, gamma, tolerance):
    values = limit(env, lambda v, s: max(worth(env, v, gamma, s, a) for a in env.actions(s)), tolerance)
    return values, greedy_policy(env, values, gamma)
