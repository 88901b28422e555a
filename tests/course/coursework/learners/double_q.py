import random
from collections import defaultdict


def learn(env, episodes, learning_rate, gamma, explore, seed):
    tables = [defaultdict(lambda: [0.0] * 4) for _ in range(2)]
    both = {}
    for _ in range(episodes):
        state, done = env.reset(), False
        while not done:
            slots, row = random.sample(range(4), 4), both.get(state, [0.0] * 4)
            slot = slots[0] if random.random() < explore else max(slots, key=row.__getitem__)
            after, target, done, info = env.step(slot + 1)
            one, other = random.sample(tables, 2)
            if info["ending"] in ("", "time-out"):
                target += gamma * other[after][max(slots, key=one[after].__getitem__)]
            one[state][slot] += learning_rate * (target - one[state][slot])
            both[state] = [(first + second) / 2 for first, second in zip(one[state], other[state], strict=True)]
            state = after
        env.note(both)
    return both
