import random
from collections import defaultdict


def learn(env, episodes, learning_rate, gamma, explore, seed):
    q = defaultdict(lambda: [0.0] * 4)
    for _ in range(episodes):
        trail, state, done = [], env.reset(anywhere=True), False
        while not done:
            row = q[state]
            slot = random.choice([i for i in range(4) if not trail or row[i] == max(row)])
            state, reward, done, _ = env.step(slot + 1)
            trail.append((row, slot, reward))
        total = 0
        for row, slot, reward in reversed(trail):
            total = reward + gamma * total
            row[slot] += learning_rate * (total - row[slot])
        env.note(q)
    return q
