"""Q-learning (Sutton and Barto, section 6.5)."""

import random
from typing import Any


def learn(env: Any, episodes: int, learning_rate: float, gamma: float, explore: float, seed: int) -> Any:
    """Give back {state: {action: value}}."""
    rng = random.Random(seed)
    table: dict[Any, dict[Any, float]] = {}

    def row_of(state: Any) -> dict[Any, float]:
        if state not in table:
            table[state] = dict.fromkeys(env.actions(state), 0.0)
        return table[state]

    for _ in range(episodes):
        state, done = env.reset(), False
        while not done:
            row = row_of(state)
            best = max(row.values())
            action = rng.choice(list(row) if rng.random() < explore else [one for one in row if row[one] == best])
            next_state, reward, done, info = env.step(action)
            has_ended = done and info["ending"] != "time-out"  # After a time-out, more reward could have come.
            future = 0.0 if has_ended else max(row_of(next_state).values())
            row[action] += learning_rate * (reward + gamma * future - row[action])
            state = next_state
        env.note(table)
    return table
