"""Plain lists, with Gaussian elimination for evaluation."""


def worth(env, values, state, action, gamma):
    states = env.states()
    outcomes = env.outcomes(state, action)
    return sum(p * (r + (0 if done else gamma * values[states.index(to)])) for p, to, r, done in outcomes)


def evaluate_policy(env, policy, gamma, tolerance):
    states = env.states()
    rows = [[float(state == other) for other in states] + [0.0] for state in states]
    for row, state in zip(rows, states, strict=True):
        for action, chance in policy[state].items():
            for p, to, r, done in env.outcomes(state, action):
                row[-1] += chance * p * r
                if not done:
                    row[states.index(to)] -= gamma * chance * p
    for place, pivot in enumerate(rows):
        pivot[:] = [number / pivot[place] for number in pivot]
        for row in rows:
            if row is not pivot and row[place]:
                row[:] = [mine - row[place] * theirs for mine, theirs in zip(row, pivot, strict=True)]
    env.note(values := [row[-1] for row in rows])
    return values


def best_actions(env, values, gamma):
    return [max(env.actions(s), key=lambda a: worth(env, values, s, a, gamma)) for s in env.states()]


def greedy_policy(env, values, gamma):
    return best_actions(env, [values[state] for state in env.states()], gamma)


def policy_iteration(env, gamma, tolerance):
    states = env.states()
    policy = [env.actions(state)[0] for state in states]
    while True:
        values = evaluate_policy(env, {s: {a: 1} for s, a in zip(states, policy, strict=True)}, gamma, tolerance)
        changed = False
        for place, action in enumerate(best_actions(env, values, gamma)):
            if worth(env, values, states[place], action, gamma) > values[place] + tolerance:
                policy[place], changed = action, True
        if not changed:
            return values, policy


def value_iteration(env, gamma, tolerance):
    values = [0] * len(env.states())
    while True:
        old = values[:]
        for place, state in reversed(list(enumerate(env.states()))):
            values[place] = max(worth(env, values, state, action, gamma) for action in env.actions(state))
        env.note(values)
        if sum(abs(one - other) for one, other in zip(old, values, strict=True)) < tolerance:
            return tuple(values), tuple(best_actions(env, values, gamma))
