def learn(env, gamma, **unused):
    moves = {state: [env.look(state, action) for action in (1, 2, 3, 4)] for state in env.states()}
    values, change = dict.fromkeys(moves, 0.0), 1
    while change > 1e-6:
        table = {s: [r + (0 if done else gamma * values[to]) for to, r, done in moves[s]] for s in moves}
        change = max(abs(max(table[s]) - values[s]) for s in moves)
        values = {s: max(row) for s, row in table.items()}
        env.note(table)
    return table
