def learn(env, episodes, learning_rate, gamma, explore, seed):
    states = env.states()
    policy, v = dict.fromkeys(states, 1), dict.fromkeys(states, 0)

    def q(state, action):
        after, reward, done = env.look(state, action)
        return reward if done else reward + gamma * v[after]

    while True:
        for _ in range(30):
            for state in states:
                v[state] = q(state, policy[state])
        table = {state: {action: q(state, action) for action in env.action_space} for state in states}
        env.note(table)
        better = {state: max(row, key=row.get) for state, row in table.items()}
        if better == policy:
            return table
        policy = better
