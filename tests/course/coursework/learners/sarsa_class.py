import random
from collections import defaultdict


class Sarsa:
    def __init__(self, alpha, gamma):
        self.alpha, self.gamma, self.q = alpha, gamma, defaultdict(float)

    def act(self, state, epsilon):
        actions = random.sample([1, 2, 3, 4], 4)
        return actions[0] if random.random() < epsilon else max(actions, key=lambda action: self.q[state, action])

    def play(self, env, epsilon):
        state = env.reset()
        action, ending = self.act(state, epsilon), ""
        while not ending:
            after, reward, _, info = env.step([action])
            ending, following = info["ending"], self.act(after, epsilon)
            if ending in ("", "time-out"):
                reward += self.gamma * self.q[after, following]
            self.q[state, action] += self.alpha * (reward - self.q[state, action])
            state, action = after, following


def learn(env, episodes, learning_rate, gamma, explore, seed):
    agent = Sarsa(learning_rate, gamma)
    for episode in range(episodes):
        agent.play(env, explore * max(0, 1 - episode / 100))
        env.note(agent.q)
    return agent.q
