"""One class for each learner, the global `random`, and tilings that are shifted to the right."""

import math
import random
from collections import defaultdict


class Learner:
    def __init__(self, env, policy, rate, gamma, start):
        self.env, self.policy, self.rate, self.gamma = env, policy, rate, gamma
        self.table = defaultdict(lambda: start)

    def steps(self):
        state = self.env.reset()
        while True:
            left = random.random()
            for action, chance in self.policy[state].items():  # noqa: B007
                if (left := left - chance) < 0:
                    break
            after, reward, done, info = self.env.step(action)
            yield state, reward, after if info["ending"] in ("", "time-out") else None
            if done:
                return
            state = after

    def value(self, state):
        return self.table[state]

    def move(self, state, target):
        self.table[state] = (1 - self.rate) * self.table[state] + self.rate * target

    def episode(self):
        for state, reward, after in self.steps():
            self.move(state, reward + (0 if after is None else self.gamma * self.value(after)))

    def train(self, episodes):
        for _ in range(episodes):
            self.episode()
            self.env.note(self.table)
        return self.table


class EveryVisitInOrder(Learner):
    def episode(self):
        steps, returns = list(self.steps()), [0]
        for _, reward, _ in steps[::-1]:
            returns.insert(0, reward + self.gamma * returns[0])
        for (state, _, _), total in zip(steps, returns, strict=False):
            self.move(state, total)


class Linear(Learner):
    def __init__(self, features, *rest):
        super().__init__(*rest, 0.0)
        self.features = features

    def value(self, state):
        return math.fsum(self.table[tile] for tile in self.features[state])

    def move(self, state, target):
        change = self.rate * (target - self.value(state)) / len(self.features[state])
        for tile in self.features[state]:
            self.table[tile] += change


def monte_carlo(env, policy, episodes, learning_rate, gamma, start_value, seed):
    return EveryVisitInOrder(env, policy, learning_rate, gamma, start_value).train(episodes)


def td_zero(env, policy, episodes, learning_rate, gamma, start_value, seed):
    return Learner(env, policy, learning_rate, gamma, start_value).train(episodes)


def tiles(x, low, high, tilings, cells):
    width, x = (high - low) / cells, sorted([low, x, high])[1]
    return tuple(k * (cells + 1) + 1 + math.floor((x - low) / width - (k + 1) / tilings) for k in range(tilings))


def semi_gradient_td(env, policy, features, size, episodes, learning_rate, gamma, seed):
    return Linear(features, env, policy, learning_rate, gamma).train(episodes)
