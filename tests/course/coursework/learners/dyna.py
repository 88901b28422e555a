import random
from collections import defaultdict

PLANS = 5


def learn(env, episodes, learning_rate, gamma, explore, seed):
    q, model, pairs = defaultdict(lambda: [0.0] * 4), {}, []
    for _ in range(episodes):
        state, done = env.reset(), False
        while not done:
            slots = random.sample(range(4), 4)
            slot = slots[0] if random.random() < explore else max(slots, key=q[state].__getitem__)
            after, reward, done, info = env.step(slot + 1)
            pairs += [(state, slot)] * ((state, slot) not in model)
            model[state, slot] = reward, after, info["ending"] in ("", "time-out")
            for before, taken in [(state, slot), *random.choices(pairs, k=PLANS)]:
                paid, to, goes_on = model[before, taken]
                q[before][taken] += learning_rate * (paid + gamma * goes_on * max(q[to]) - q[before][taken])
            state = after
        env.note(q)
    return q
