"""Runs that use only what 0.1.0 had. `python released_runs.py` with that version wrote released_runs.json."""

import hashlib
import json
from pathlib import Path

from mazepup import Agent, Maze, Schedule, worlds

METHODS = ["q-learning", "sarsa", "expected-sarsa", "monte-carlo", "double-q", "dyna-q", "network"]
WORLDS = {
    "classic": Maze,
    "slippery": lambda: Maze("X1-11\n101H1\n1111Y", slip=0.3, revisit_reward=-0.2, give_up=-3, start_reward=1),
    "cliff": worlds.Cliff,
    "corners": worlds.Corners,
    "bandit": worlds.Bandit,
    "car": lambda: worlds.Rover("car"),
    "rays": lambda: worlds.Rover("laps", readings="numbers"),
    "blocked": worlds.BlockedOrMoving,
}
RUNS = [f"{world} {method}" for world in WORLDS for method in [*METHODS, "hidden"]]
FILE = Path(__file__).with_suffix(".json")


def digest(run):
    """Every bit of the table, or of the weights, and of the history."""
    world, method = run.split()
    settings = {"method": "network", "hidden": 5} if method == "hidden" else {"method": method, "hidden": 0}
    falling = Schedule(0.9, 0.1, episodes=20)
    agent = Agent(WORLDS[world](), seed=11, learning_rate=0.3, gamma=0.9, explore=falling, step_limit=50, **settings)
    agent.train(40)
    numbers = agent.weights if agent.method == "network" else agent.table
    rows = sorted((str(key), str(each), value.hex()) for key, row in numbers.items() for each, value in row.items())
    return hashlib.sha256(repr([rows, [tuple(row) for row in agent.history]]).encode()).hexdigest()[:16]


if __name__ == "__main__":
    FILE.write_text(json.dumps({run: digest(run) for run in RUNS}, indent=1) + "\n")
