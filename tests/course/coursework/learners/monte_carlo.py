import random
from collections import Counter, defaultdict


def learn(env, episodes, learning_rate, gamma, explore, seed):
    q, visits = defaultdict(lambda: [0.0] * 4), Counter()
    for _ in range(episodes):
        trail, state, done = [], env.reset(), False
        while not done:
            slots = random.sample(range(4), 4)
            slot = slots[0] if random.random() < explore else max(slots, key=q[state].__getitem__)
            after, reward, done, _ = env.step(slot + 1)
            trail.append((state, slot, reward))
            state = after
        total = 0
        for state, slot, reward in reversed(trail):
            total = reward + gamma * total
            visits[state, slot] += 1
            q[state][slot] += (total - q[state][slot]) / visits[state, slot]
        env.note(q)
    return q
