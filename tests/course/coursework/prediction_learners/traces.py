"""TD(lambda) at lambda 0, which chooses its next action before it updates, and prints as it goes."""

import random

DECAY = 0


def choose(policy, state):
    return random.choices(list(policy[state]), list(policy[state].values()))[0]


def semi_gradient_td(env, policy, features, size, episodes, learning_rate, gamma, seed, first=0.0):
    weights = [first] * size
    for episode in range(1, episodes + 1):
        state, traces, done = env.reset(), {}, False
        action = choose(policy, state)
        while not done:
            after, error, done, info = env.step(action)
            action = None if done else choose(policy, after)
            traces = {tile: trace * gamma * DECAY for tile, trace in traces.items() if DECAY}
            for tile in features[state]:
                error -= weights[tile]
                traces[tile] = traces.get(tile, 0) + 1
            if not done or info["ending"] == "time-out":
                error += gamma * sum(map(weights.__getitem__, features[after]))
            for tile, trace in traces.items():
                weights[tile] += learning_rate * error * trace / len(features[state])
            state = after
        env.note(weights)
        if episode % 500 == 0:
            print(episode)
    return tuple(weights)


def td_zero(env, policy, episodes, learning_rate, gamma, start_value, seed):
    states, note = env.states(), env.note
    env.note = lambda weights: note(dict(zip(states, weights, strict=True)))
    own = {state: [place] for place, state in enumerate(states)}
    weights = semi_gradient_td(env, policy, own, len(own), episodes, learning_rate, gamma, seed, start_value)
    return dict(zip(states, weights, strict=True))
