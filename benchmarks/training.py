"""Training speed through `agent.train`, as ratios to other implementations timed in the same run.

Needs the [peers] extra, Node.js and a C compiler. `--earlier FOLDER` takes the src folder of an earlier mazepup.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path
from statistics import geometric_mean

import gymnasium
import peers
from measure import report

import mazepup.gym  # noqa: F401
from mazepup import Agent, Maze, compare
from mazepup.worlds import Bandit, BoxPushing

SETTINGS = {"learning_rate": 0.5, "gamma": 0.99, "explore": 0.1, "seed": 1}
MILLION = 1_000_000
FIVE_MILLION = """
from mazepup import Agent, worlds
agent = Agent(worlds.{world}, **{settings})
while agent.steps < 5_000_000:
    agent.train({episodes})
print(agent.steps)
"""
PLAIN = """
import time
from mazepup import Agent, Maze, worlds
agent = Agent({world}, method="{method}", **{settings})
agent.train(1)
before, began = agent.steps, time.process_time()
agent.train({episodes})
print((agent.steps - before) / (time.process_time() - began))
"""
PLAIN_RUNS = {"Maze()": 3000, "Maze(slip=0.2)": 2500, "Maze.random(41, 41, seed=1)": 150}
PLAIN_RUNS |= {"worlds.Cliff()": 8000, "worlds.FrozenLake('8x8')": 2500, "worlds.BoxPushing()": 4000}


def episodes_for(agent, steps):
    """Train until its episodes have settled, and say how many more make about this many steps."""
    agent.train(3000)
    return int(steps / (sum(agent.history.steps[-500:]) / 500))


def our_speed(world, steps, fast):
    os.environ["MAZEPUP_FAST"] = str(int(fast))
    agent = Agent(world, **SETTINGS)
    episodes = episodes_for(agent, steps)
    before, began = agent.steps, time.process_time()
    agent.train(episodes)
    return (agent.steps - before) / (time.process_time() - began)


def own_q_learning(agent, step):
    future = 0 if step.done else max(agent.table[step.next_state].values())
    row = agent.table[step.state]
    row[step.action] += step.learning_rate * (step.reward + step.gamma * future - row[step.action])


def own_speed(world):
    """From a new agent, for about a million steps."""
    episodes, began = episodes_for(Agent(world, **SETTINGS), MILLION), time.process_time()
    agent = Agent(world, method=own_q_learning, **SETTINGS)
    agent.train(episodes)
    return agent.steps / (time.process_time() - began)


def in_a_new_process(program, **environment):
    """Gives the number that it prints, and its seconds by the clock, from starting Python to its end."""
    left_out = ("PYTHONDONTWRITEBYTECODE", "MAZEPUP_FAST")  # As it is when installed.
    usual, began = {name: value for name, value in os.environ.items() if name not in left_out}, time.perf_counter()
    printed = subprocess.check_output([sys.executable, "-c", program], env=usual | environment)
    return float(printed), time.perf_counter() - began


def from_cold(name, world, episodes, **options):
    program = FIVE_MILLION.format(world=world, settings=SETTINGS, episodes=episodes)
    steps, seconds = min((in_a_new_process(program) for _ in range(3)), key=lambda found: found[1])
    tutorial = max(peers.tutorial_loop(gymnasium.make(name, **options), 30_000) for _ in range(2))
    report(f"{world}: 5 million steps from cold", seconds, "s")
    report("  its speed / the tutorial loop", steps / seconds / tutorial, "times", at_least=200)


def plain_against(earlier):
    """Each pair of runs takes the very same steps."""

    def ratio(world, method, episodes):
        program = PLAIN.format(world=world, method=method, settings=SETTINGS, episodes=episodes)
        places = [{}, {"PYTHONPATH": str(earlier)}] * 3
        speeds = [in_a_new_process(program, MAZEPUP_FAST="0", **place)[0] for place in places]
        return max(speeds[::2]) / max(speeds[1::2])

    print("\nPlain Python / the earlier mazepup")
    ratios = {world: ratio(world, "q-learning", episodes) for world, episodes in PLAIN_RUNS.items()}
    for world, each in ratios.items():
        report(f"  Q-learning, {world}", each, "times")
    report("  Q-learning, their geometric mean", geometric_mean(ratios.values()), "times", at_least=1)
    for method in ("sarsa", "expected-sarsa", "monte-carlo", "double-q", "dyna-q", "network"):
        report(f"  {method}, Maze()", ratio("Maze()", method, 300), "times", at_least=1)


def saving_ten_million():
    agent = Agent(Bandit(), seed=1)
    agent.train(10 * MILLION)
    with tempfile.TemporaryDirectory() as folder:
        for what in ("saving 10 million episodes", "saving over that file"):
            tracemalloc.start()
            agent.save(file := Path(folder, "pup.json"))
            report(f"more memory for {what}", tracemalloc.get_traced_memory()[1] / 1e6, "MB", at_most=100)
            tracemalloc.stop()
        report("the file", file.stat().st_size / 1e6, "MB")


def our_sweep(world, seeds, steps):
    """Gives steps a second by the clock, and the steps of each seed."""
    os.environ["MAZEPUP_FAST"] = "1"
    episodes = episodes_for(Agent(world, **SETTINGS), steps)
    began = time.perf_counter()
    [group] = compare(Agent(world, **SETTINGS), runs=seeds, episodes=episodes)
    return seeds * group.training_steps / (time.perf_counter() - began), int(group.training_steps)


def against_peers(name, world, env):
    agent = Agent(world)
    model, limit = agent.model, agent.step_limit
    tutorial = max(peers.tutorial_loop(env, 30_000) for _ in range(2))
    plain = max(our_speed(world, MILLION // 2, fast=False) for _ in range(2))
    fast = max(our_speed(world, 30 * MILLION, fast=True) for _ in range(2))
    javascript = max(peers.javascript_loop(model, limit, 30 * MILLION) for _ in range(2))
    c = max(peers.c_loop(model, limit, 30 * MILLION) for _ in range(2))
    sweep, steps = our_sweep(world, 256, 200_000)
    print(f"\n{name}: {plain / MILLION:.2f} million steps a second plain, {fast / MILLION:.0f} million compiled")
    report("plain / the tutorial loop", plain / tutorial, "times")
    report("a method of your own / the tutorial loop", max(map(own_speed, [world] * 2)) / tutorial, "times", at_least=2)
    report("compiled / JavaScript", fast / javascript, "times")
    report("compiled / C", 100 * fast / c, "%")
    report("256 seeds / JAX with vmap", sweep / peers.jax_sweep(model, limit, 256, steps), "times", at_least=3)


def peak_bytes(steps):
    agent = Agent(Maze("X1110Y"), step_limit=steps // 10, seed=1)
    agent.train(1)
    tracemalloc.start()
    agent.train(10)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def import_milliseconds(line):
    program = f"import time; began = time.process_time(); {line}; print(time.process_time() - began)"
    return 1000 * min(in_a_new_process(program)[0] for _ in range(5))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--earlier", type=Path, metavar="FOLDER")
    earlier = parser.parse_args().earlier
    report("import mazepup", import_milliseconds("import mazepup"), "ms", at_most=50)
    report("from mazepup import Agent, Maze", import_milliseconds("from mazepup import Agent, Maze"), "ms", at_most=50)
    field = ["S" + "F" * 9, *["F" * 10] * 8, "F" * 9 + "G"]
    from_cold("FrozenLake-v1", "Maze()", 57_000, desc=field, is_slippery=False)
    from_cold("CliffWalking-v1", "Cliff()", 170_000)
    from_cold("FrozenLake8x8-v1", "FrozenLake('8x8')", 32_000)
    saving_ten_million()
    report("peak memory while training for 10,000 steps", peak_bytes(10_000), "bytes")
    report("the same for 1,000,000 steps", peak_bytes(MILLION), "bytes")
    for name in ("CliffWalking-v1", "FrozenLake8x8-v1", "Taxi-v4"):
        against_peers(name, gymnasium.make(name), gymnasium.make(name))
    against_peers("BoxPushing", BoxPushing(), gymnasium.make("mazepup/BoxPushing-v0"))
    if earlier:
        plain_against(earlier)


if __name__ == "__main__":
    main()
