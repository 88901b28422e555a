import random
from collections import defaultdict

IS_WATKINS, FADE = True, 0.9  # Watkins's Q(lambda), or else SARSA(lambda).


def learn(env, episodes, learning_rate, gamma, explore, seed):
    rng, q = random.Random(seed), defaultdict(lambda: [0.0] * 4)

    def choose(state):
        is_random, best = rng.random() < explore, max(q[state])
        return rng.choice([slot for slot in range(4) if is_random or q[state][slot] == best])

    for _ in range(episodes):
        state, done, traces = env.reset(), False, {}
        slot = choose(state)
        while not done:
            after, reward, done, info = env.step(slot + 1)
            following = choose(after)
            is_greedy = q[after][following] == max(q[after])
            future = max(q[after]) if IS_WATKINS else q[after][following]
            error = reward + gamma * future * (info["ending"] in ("", "time-out")) - q[state][slot]
            traces[state, slot] = 1.0
            for (earlier, taken), trace in traces.items():
                q[earlier][taken] += learning_rate * error * trace
            traces = {pair: gamma * FADE * trace for pair, trace in traces.items() if is_greedy or not IS_WATKINS}
            state, slot = after, following
        env.note(q)
    return q
