from random import Random


def chances(values, epsilon):
    best = [action for action, value in values.items() if value == max(values.values())]
    return [epsilon / 4 + (1 - epsilon) / len(best) * (action in best) for action in values]


def learn(env, episodes, learning_rate, gamma, explore, seed):
    dice, q = Random(seed), {}

    def row(state):
        return q.setdefault((state[:2], state[2:]), dict.fromkeys(env.action_space, 5.0))

    for _ in range(episodes):
        here, over = row(env.reset()), False
        while not over:
            (action,) = dice.choices(list(here), chances(here, explore))
            state, target, over, info = env.step(action)
            there = row(state)
            if info["ending"] not in {"fall", "delivery"}:
                target += gamma * sum(p * v for p, v in zip(chances(there, explore), there.values(), strict=True))
            here[action] -= learning_rate * (here[action] - target)
            here = there
    return q
