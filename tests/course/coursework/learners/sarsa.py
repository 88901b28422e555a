import random
from collections import defaultdict


def learn(env, episodes, learning_rate, gamma, explore, seed):
    rng, q = random.Random(seed), defaultdict(lambda: [0.0] * 4)

    def choose(state):
        is_random, best = rng.random() < explore, max(q[state])
        return rng.choice([slot for slot in range(4) if is_random or q[state][slot] == best])

    for _ in range(episodes):
        state, done = env.reset(), False
        slot = choose(state)
        while not done:
            after, reward, done, info = env.step(slot + 1)
            following = choose(after)
            future = q[after][following] if info["ending"] in ("", "time-out") else 0
            q[state][slot] += learning_rate * (reward + gamma * future - q[state][slot])
            state, slot = after, following
        env.note(q)
    return q
