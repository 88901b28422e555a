"""Monte Carlo whose updates all use the values from before the episode, and tiles numbered from the top."""

import random
from fractions import Fraction


def monte_carlo(env, policy, episodes, learning_rate, gamma, start_value, seed):
    values = dict.fromkeys(env.states(), start_value)
    for _ in range(episodes):
        env.reset()
        old, total, steps = dict(values), 0, []
        while not steps or not steps[-1][3]:
            chances = policy[env.state]
            steps.append((env.state, *env.step(random.choices(list(chances), chances.values())[0])))
        for state, _, reward, _, _ in reversed(steps):
            total = reward + gamma * total
            values[state] += learning_rate * (total - old[state])
        env.note(values)
    return {state: round(value, 6) for state, value in values.items()}


def tiles(x, low, high, tilings, cells):
    down = Fraction(high - min(high, max(low, x))) / Fraction(high - low) * cells
    return [int(down + Fraction(k, tilings)) + k * (cells + 1) for k in reversed(range(tilings))]
