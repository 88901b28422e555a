import numpy as np


def learn(env, episodes, learning_rate, gamma, explore, seed):
    height, width = env.world_height, env.world_width
    q = np.zeros((height, width, height, width, 4))
    for episode in range(episodes):
        epsilon = max(explore * 0.2, 0.99**episode)
        s = env.reset()
        while True:
            best = np.flatnonzero(q[s] == q[s].max())
            a = np.random.randint(4) if np.random.rand() < epsilon else np.random.choice(best)
            s2, r, done, info = env.step(a + 1)
            going = not done or info["ending"] == "time-out"
            q[s][a] = (1 - learning_rate) * q[s][a] + learning_rate * (r + gamma * going * q[s2].max())
            s = s2
            if done:
                break
        env.note(q)
    return q
