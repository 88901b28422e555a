"""Training speed through `agent.train`, as ratios to other implementations timed in the same run.

Needs the [peers] extra, Node.js and a C compiler.
"""

import os
import subprocess
import sys
import time
import tracemalloc

import gymnasium
import peers
from measure import report

import mazepup.gym  # noqa: F401
from mazepup import Agent, Maze, compare
from mazepup.worlds import BoxPushing

SETTINGS = {"learning_rate": 0.5, "gamma": 0.99, "explore": 0.1, "seed": 1}
MILLION = 1_000_000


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
    report("plain / the tutorial loop", plain / tutorial, "times", at_least=15)
    report("compiled / JavaScript", fast / javascript, "times", at_least=2)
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
    compiled = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}  # As installed.
    return 1000 * min(float(subprocess.check_output([sys.executable, "-c", program], env=compiled)) for _ in range(5))


def main():
    report("import mazepup", import_milliseconds("import mazepup"), "ms", at_most=50)
    report("from mazepup import Agent, Maze", import_milliseconds("from mazepup import Agent, Maze"), "ms", at_most=50)
    field = gymnasium.make("FrozenLake-v1", desc=["S" + "F" * 9, *["F" * 10] * 8, "F" * 9 + "G"], is_slippery=False)
    plain, tutorial = our_speed(Maze(), MILLION, fast=False), peers.tutorial_loop(field, 60_000)
    report("classic maze, plain / the tutorial loop at 10 x 10", plain / tutorial, "times", at_least=15)
    report("peak memory while training for 10,000 steps", peak_bytes(10_000), "bytes")
    report("the same for 1,000,000 steps", peak_bytes(MILLION), "bytes")
    for name in ("CliffWalking-v1", "FrozenLake8x8-v1", "Taxi-v4"):
        against_peers(name, gymnasium.make(name), gymnasium.make(name))
    against_peers("BoxPushing", BoxPushing(), gymnasium.make("mazepup/BoxPushing-v0"))


if __name__ == "__main__":
    main()
