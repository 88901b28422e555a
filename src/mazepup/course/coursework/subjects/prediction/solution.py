"""Prediction with a table (Sutton and Barto, sections 5.1 and 6.1) and with tiles (sections 9.3 and 9.5.4)."""

import math
import random
from typing import Any


def draw_action(chances: dict[Any, float], rng: random.Random) -> Any:
    """Choose by a policy's chances for one state."""
    actions = list(chances)
    return rng.choices(actions, list(chances.values()))[0] if len(actions) > 1 else actions[0]


def monte_carlo(
    env: Any, policy: Any, episodes: int, learning_rate: float, gamma: float, start_value: float, seed: int
) -> dict[Any, float]:
    """Every-visit Monte Carlo. Gives back {state: value}."""
    rng = random.Random(seed)
    values = dict.fromkeys(env.states(), start_value)
    for _ in range(episodes):
        state, done, steps = env.reset(), False, []
        while not done:
            next_state, reward, done, _ = env.step(draw_action(policy[state], rng))
            steps.append((state, reward))
            state = next_state
        total = 0.0
        for state, reward in reversed(steps):
            total = reward + gamma * total
            values[state] += learning_rate * (total - values[state])
        env.note(values)
    return values


def td_zero(
    env: Any, policy: Any, episodes: int, learning_rate: float, gamma: float, start_value: float, seed: int
) -> dict[Any, float]:
    """TD(0). Gives back {state: value}."""
    rng = random.Random(seed)
    values = dict.fromkeys(env.states(), start_value)
    for _ in range(episodes):
        state, done = env.reset(), False
        while not done:
            next_state, reward, done, info = env.step(draw_action(policy[state], rng))
            has_ended = done and info["ending"] != "time-out"  # After a time-out, more reward could have come.
            future = 0.0 if has_ended else values[next_state]
            values[state] += learning_rate * (reward + gamma * future - values[state])
            state = next_state
        env.note(values)
    return values


def tiles(x: float, low: float, high: float, tilings: int, cells: int) -> list[int]:
    """The tile that x lies in, for each tiling."""
    widths = (min(max(x, low), high) - low) / (high - low) * cells  # How far along x is, in tile widths.
    return [tiling * (cells + 1) + math.floor(widths + tiling / tilings) for tiling in range(tilings)]


def semi_gradient_td(
    env: Any, policy: Any, features: Any, size: int, episodes: int, learning_rate: float, gamma: float, seed: int
) -> list[float]:
    """Linear semi-gradient TD(0). Gives back the weights."""
    rng = random.Random(seed)
    weights = [0.0] * size

    def value(state: Any) -> float:
        return sum(weights[tile] for tile in features[state])

    for _ in range(episodes):
        state, done = env.reset(), False
        while not done:
            next_state, reward, done, info = env.step(draw_action(policy[state], rng))
            has_ended = done and info["ending"] != "time-out"
            error = reward + gamma * (0.0 if has_ended else value(next_state)) - value(state)
            change = learning_rate / len(features[state]) * error
            for tile in features[state]:
                weights[tile] += change
            state = next_state
        env.note(weights)
    return weights
