"""It sweeps a table of action values, and gives every action that ties."""


def settle(env, value_of, gamma, tolerance):
    table = {state: dict.fromkeys(env.actions(state), 0.0) for state in env.states()}
    values, change = dict.fromkeys(table, 0.0), tolerance
    while change >= tolerance:
        new = {state: look(env, values, state, gamma) for state in table}
        change = max(abs(new[state][action] - old) for state, row in table.items() for action, old in row.items())
        table, values = new, {state: value_of(state, row) for state, row in new.items()}
        env.note(values)
    return values


def look(env, values, state, gamma):
    row = dict.fromkeys(env.actions(state), 0.0)
    for action in row:
        for chance, to, reward, done in env.outcomes(state, action):
            row[action] += chance * reward
            if not done:
                row[action] += chance * gamma * values[to]
    return row


def evaluate_policy(env, policy, gamma, tolerance):
    return settle(env, lambda state, row: sum(policy[state].get(a, 0) * row[a] for a in row), gamma, tolerance)


def greedy_policy(env, values, gamma):
    rows = {state: look(env, values, state, gamma) for state in env.states()}
    return {state: {a for a in row if row[a] > max(row.values()) - 1e-9} for state, row in rows.items()}


def policy_iteration(env, gamma, tolerance):
    policy = {state: env.actions(state)[-1] for state in env.states()}
    while True:
        values = evaluate_policy(env, {state: {action: 1} for state, action in policy.items()}, gamma, tolerance)
        best = greedy_policy(env, values, gamma)
        if all(policy[state] in best[state] for state in best):
            return values, best
        policy = {state: action if action in best[state] else min(best[state]) for state, action in policy.items()}


def value_iteration(env, gamma, tolerance):
    values = settle(env, lambda _, row: max(row.values()), gamma, tolerance)
    return values, greedy_policy(env, values, gamma)
