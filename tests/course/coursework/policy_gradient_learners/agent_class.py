"""A class whose rows are dictionaries. It draws with Gumbel noise, and learns from the last step back."""

import math
import random
from collections import defaultdict


def softmax(preferences):
    top = max(preferences)
    log_total = top + math.log(math.fsum(math.exp(h - top) for h in preferences))
    return tuple(math.exp(h - log_total) for h in preferences)


def discounted_returns(rewards, gamma):
    if len(rewards) == 1:
        return list(rewards)
    later = discounted_returns(rewards[1:], gamma)
    return [rewards[0] + gamma * later[0], *later]


class Agent:
    def __init__(self, env, preferences, seed):
        self.env, self.rng, self.values = env, random.Random(seed), defaultdict(float)
        self.rows = {state: dict(zip(env.actions(state), row, strict=True)) for state, row in preferences.items()}

    def episode(self):
        state, done = self.env.reset(), False
        while not done:
            row = self.rows[state]
            action = max(row, key=lambda action: row[action] - math.log(self.rng.expovariate(1)))
            after, reward, done, _ = self.env.step(action)
            yield state, action, reward
            state = after

    def train(self, episodes, learning_rate, gamma, baseline_rate=0.0):
        for _ in range(episodes):
            total = 0
            for state, taken, reward in reversed(list(self.episode())):
                total, row = reward + gamma * total, self.rows[state]
                error = total - self.values[state]
                self.values[state] += baseline_rate * error
                for action, chance in zip(list(row), softmax(list(row.values())), strict=True):
                    row[action] += learning_rate * error * (1 - chance if action == taken else -chance)
            self.env.note(self.rows)
        return [self.rows, self.values]


def reinforce(env, preferences, seed, **settings):
    return Agent(env, preferences, seed).train(**settings)[0]


def reinforce_with_baseline(env, preferences, seed, **settings):
    return Agent(env, preferences, seed).train(**settings)
