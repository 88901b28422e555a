"""REINFORCE, with and without a baseline (Sutton and Barto, sections 13.3 and 13.4)."""

import math
import random
from typing import Any


def softmax(preferences: list[float]) -> list[float]:
    """Give back the chance of each action."""
    highest = max(preferences)  # Taking it away changes no chance, and keeps exp from overflowing.
    weights = [math.exp(preference - highest) for preference in preferences]
    total = sum(weights)
    return [weight / total for weight in weights]


def discounted_returns(rewards: list[float], gamma: float) -> list[float]:
    """Give back each step's return."""
    returns, future = [], 0.0
    for reward in reversed(rewards):
        future = reward + gamma * future
        returns.append(future)
    return returns[::-1]


def play_episode(env: Any, preferences: Any, rng: random.Random) -> tuple[list[Any], list[float]]:
    """Follow the policy to the end. Gives each step's state and action's slot, and the rewards."""
    state, done, steps, rewards = env.reset(), False, [], []
    while not done:
        actions = env.actions(state)
        [slot] = rng.choices(range(len(actions)), softmax(preferences[state]))
        steps.append((state, slot))
        state, reward, done, _ = env.step(actions[slot])
        rewards.append(reward)
    return steps, rewards


def climb(row: list[float], taken: int, size: float) -> None:
    """Move one state's preferences along the gradient of the logarithm of the chance of the action taken."""
    for slot, chance in enumerate(softmax(row)):
        row[slot] += size * ((slot == taken) - chance)


def reinforce(env: Any, preferences: Any, episodes: int, learning_rate: float, gamma: float, seed: int) -> Any:
    """Give back the preferences."""
    rng = random.Random(seed)
    for _ in range(episodes):
        steps, rewards = play_episode(env, preferences, rng)
        for (state, slot), total in zip(steps, discounted_returns(rewards, gamma), strict=True):
            climb(preferences[state], slot, learning_rate * total)
        env.note(preferences)
    return preferences


def reinforce_with_baseline(
    env: Any, preferences: Any, episodes: int, learning_rate: float, baseline_rate: float, gamma: float, seed: int
) -> Any:
    """Give back the preferences, and the value of each state."""
    rng, values = random.Random(seed), dict.fromkeys(preferences, 0.0)
    for _ in range(episodes):
        steps, rewards = play_episode(env, preferences, rng)
        for (state, slot), total in zip(steps, discounted_returns(rewards, gamma), strict=True):
            error = total - values[state]
            values[state] += baseline_rate * error
            climb(preferences[state], slot, learning_rate * error)
        env.note(preferences)
    return preferences, values
