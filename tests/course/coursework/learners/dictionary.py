import random


def learn(env, episodes, learning_rate, gamma, explore, seed):
    rng = random.Random(seed)
    table = {}
    for _ in range(episodes):
        state, done = env.reset(), False
        while not done:
            row = table.setdefault(state, [0.0] * 4)
            if rng.random() < explore:
                slot = rng.randrange(4)
            else:
                slot = rng.choice([i for i in range(4) if row[i] == max(row)])
            next_state, reward, done, info = env.step(slot + 1)
            ended = info["ending"] in ("fall", "delivery")
            future = 0 if ended else max(table.setdefault(next_state, [0.0] * 4))
            row[slot] += learning_rate * (reward + gamma * future - row[slot])
            state = next_state
        env.note(table)
    return table
