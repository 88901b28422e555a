"""Asynchronous: a state is updated again only when one that it leads to has moved."""


def worth(env, values, state, action, gamma):
    return sum(p * (r if done else r + gamma * values[to]) for p, to, r, done in env.outcomes(state, action))


def settle(env, backup, tolerance):
    leads_here = {state: set() for state in env.states()}
    for state in leads_here:
        for action in env.actions(state):
            for _, to, _, done in env.outcomes(state, action):
                if not done:
                    leads_here[to].add(state)
    values, waiting = dict.fromkeys(leads_here, 0.0), set(leads_here)
    while waiting:
        due, waiting = sorted(waiting), set()
        for state in due:
            if abs((new := backup(values, state)) - values[state]) > tolerance:
                values[state] = new
                waiting |= leads_here[state]
        env.note(values)
    return values


def evaluate_policy(env, policy, gamma, tolerance):
    return settle(env, lambda v, s: sum(c * worth(env, v, s, a, gamma) for a, c in policy[s].items()), tolerance)


def greedy_policy(env, values, gamma):
    return {s: max((worth(env, values, s, a, gamma), a) for a in env.actions(s))[1] for s in env.states()}


def policy_iteration(env, gamma, tolerance, policy=None):
    policy = policy or {state: env.actions(state)[0] for state in env.states()}
    values = evaluate_policy(env, {state: {action: 1} for state, action in policy.items()}, gamma, tolerance)
    better = greedy_policy(env, values, gamma)
    return (values, policy) if better == policy else policy_iteration(env, gamma, tolerance, better)


def value_iteration(env, gamma, tolerance):
    values = settle(env, lambda v, s: max(worth(env, v, s, a, gamma) for a in env.actions(s)), tolerance)
    return values, greedy_policy(env, values, gamma)
