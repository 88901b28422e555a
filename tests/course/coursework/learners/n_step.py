import random
from collections import defaultdict

STEPS = 3


def learn(env, episodes, learning_rate, gamma, explore, seed):
    q = defaultdict(float)

    def choose(state):
        actions = random.sample([1, 2, 3, 4], 4)
        return state, actions[0] if random.random() < explore else max(actions, key=lambda action: q[state, action])

    for _ in range(episodes):
        pair, waiting, done = choose(env.reset()), [], False
        while not done:
            after, reward, done, info = env.step(pair[1])
            waiting.append((pair, reward))
            pair = choose(after)
            while len(waiting) >= (1 if done else STEPS):
                target = 0 if info["ending"] in ("fall", "delivery") else q[pair]
                for _, paid in reversed(waiting):
                    target = paid + gamma * target
                oldest, _ = waiting.pop(0)
                q[oldest] += learning_rate * (target - q[oldest])
        env.note(q)
    return q
