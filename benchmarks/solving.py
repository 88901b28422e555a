"""Exact solving against quantecon, at the same accuracy, then slow worlds and the referee. Needs [peers].

With --small, it leaves out the worlds of a million states.
"""

import os
import subprocess
import sys
import time

import gymnasium
import numpy as np
from measure import best_seconds, report
from quantecon.markov import DiscreteDP
from scipy import sparse

from mazepup import Maze, solve
from mazepup.learning.model import model_of
from mazepup.learning.solver.policies import policy_of, prospects_of
from mazepup.learning.solver.referee import route_referee, value_referee
from mazepup.worlds import BoxPushing, FrozenLake
from mazepup.worlds.adapting import as_world

GAMMA, ACCURACY = 0.95, 1e-9
ALONE = """
import resource, sys, time
from mazepup import Maze, solve
side, slip, gamma = int(sys.argv[1]), float(sys.argv[2]), float(sys.argv[3])
began = time.process_time()
solve(Maze(["1" * side] * side, start=(0, 0), goal=(side - 1, side - 1), wall=0, slip=slip), gamma).policy[0, 0]
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(time.process_time() - began, int(peak.split()[1]) / 1000)
"""


def field(side, slip):
    return Maze(["X" + "1" * (side - 1), *["1" * side] * (side - 2), "1" * (side - 1) + "Y"], slip=slip)


def for_quantecon(model):
    """The same tables in sparse form, with one more state that stands for every ending."""
    first_choice, first_outcome, chances, next_states, rewards, endings = map(np.asarray, model.flat)
    states, choices = len(model.states), len(first_outcome) - 1
    owners = np.repeat(np.arange(choices), np.diff(first_outcome))
    places = np.append(owners, choices), np.append(np.where(endings > 0, states, next_states), states)
    moves = sparse.csr_matrix((np.append(chances, 1), places), shape=(choices + 1, states + 1))
    state_of = np.repeat(np.arange(states), np.diff(first_choice))
    action_of = np.arange(choices) - first_choice[state_of]
    pay = np.append(np.bincount(owners, chances * rewards, choices), 0)
    return DiscreteDP(pay, moves, GAMMA, np.append(state_of, states), np.append(action_of, 0))


def alone(side, slip, gamma, *, plain=False):
    """Seconds and megabytes for the whole job, in a process of its own."""
    command = [sys.executable, "-c", ALONE, str(side), str(slip), str(gamma)]
    return map(
        float, subprocess.check_output(command, env=os.environ | ({"MAZEPUP_FAST": "0"} if plain else {})).split()
    )


def against_quantecon(side, slip):
    maze, repeats, answers = field(side, slip), 5 if side < 500 else 1, {}
    began = time.process_time()
    model = model_of(maze)
    building, problem = time.process_time() - began, for_quantecon(model)

    def ours():
        model.worked_out.clear()
        answers["ours"] = best = solve(maze, GAMMA)
        return best.policy[0, 0]

    def theirs(method):
        answers["theirs"] = problem.solve(method, epsilon=ACCURACY, max_iter=10_000).v[:-1]

    # Its plain policy iteration is left out: on the small slippery maze it had not finished in minutes.
    peers = {name: best_seconds(lambda name=name: theirs(name), repeats) for name in ("vi", "mpi")}
    seconds = best_seconds(ours, max(2, repeats))
    assert np.abs(answers["theirs"] - list(answers["ours"].values.values())).max() < ACCURACY
    best = min(peers, key=peers.get)
    print(f"\n{side * side:,} states, slip {slip}: ours {seconds:.3f} s, quantecon's {best} {peers[best]:.3f} s")
    report("speed / quantecon's best", peers[best] / seconds, "times", at_least=2 if side < 500 else 5)
    report("building our tables", building, "s")


class Walk:
    """An even random walk, which mixes slowly."""

    def __init__(self, size):
        self.size, self.start = size, size // 2

    def actions(self, place):
        return ["walk"]

    def outcomes(self, place, action):
        return [(0.5, to, int(to > self.size), not 1 <= to <= self.size) for to in (place - 1, place + 1)]


def solving_again(world, gamma):
    """Milliseconds for the values and a policy, from built tables."""
    model = model_of(world)

    def work():
        model.worked_out.clear()
        return solve(world, gamma).policy[model.states[0]]

    return 1000 * best_seconds(work)


def judging(world):
    """Milliseconds for what `compare` asks about each seed: a verdict, and the prospects."""
    model = model_of(as_world(world))
    referee = value_referee(model, 0.99)
    policy = policy_of(referee.best)

    def work():
        if model.chancy:
            assert referee.is_close(referee.worth(policy))
        else:
            route_referee(model, 0.99, has_goal=True).failed_start(policy)
        prospects_of(model, policy, 1000)

    return 1000 * best_seconds(work, 20)


def main():
    os.environ["MAZEPUP_FAST"] = "0"
    report("plain Python, an even walk of 1,000 states", best_seconds(lambda: solve(Walk(1000)).steps), "s", at_most=1)
    del os.environ["MAZEPUP_FAST"]
    solve(field(40, 0.2), GAMMA).route()  # Warm.
    report("a slippery 301 x 301 maze at gamma 1", solving_again(Maze.random(301, 301, seed=1, slip=0.2), 1), "ms")
    lit = Maze(["X" + "1" * 39, *["1" * 40] * 38, "-" + "1" * 38 + "Y"], light_reward=1)
    report("a paying loop in 1,600 states at gamma 0.9999", solving_again(lit, 0.9999), "ms")
    for name, world in {
        "the classic maze": Maze(),
        "with slip": Maze(slip=0.2),
        "the 8 x 8 lake": FrozenLake("8x8"),
        "box pushing": BoxPushing(),
        "Taxi": gymnasium.make("Taxi-v4"),
        "the cliff": gymnasium.make("CliffWalking-v1"),
    }.items():
        report(f"a verdict and prospects: {name}", judging(world), "ms", at_most=1)

    small = "--small" in sys.argv
    for side in (100,) if small else (100, 1000):
        for slip in (0, 0.2):
            against_quantecon(side, slip)
    if small:
        return
    print()
    report("peak memory, 1,000,000 states with slip", list(alone(1000, 0.2, GAMMA))[1], "MB", at_most=1000)
    seconds, megabytes = alone(1001, 0, 1, plain=True)
    report("plain Python, an open 1001 x 1001 maze", seconds, "s")
    report("its peak memory", megabytes, "MB", at_most=1000)


if __name__ == "__main__":
    main()
