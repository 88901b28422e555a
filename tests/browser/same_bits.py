"""A program that must print the same in every browser as in CPython."""

import json
import os
import zlib

from mazepup import Agent, Maze, MazepupError, solve
from mazepup.learning.kernel import hosts
from mazepup.learning.methods import METHODS
from mazepup.training.compare.batches import Batch
from mazepup.training.compare.crowd import Crowd
from mazepup.worlds import Rover


def checksum(data):
    """JSON gives each decimal with as many digits as tell it from every other."""
    return zlib.crc32(json.dumps(data).encode())


def trained(world, method):
    agent = Agent(world, method=method, seed=7, step_limit=150)
    agent.train(8)
    twin = Agent.from_data(json.loads(json.dumps(agent.to_data())))
    agent.train(4)
    twin.train(4)
    return [checksum(agent.to_data()), twin.to_data() == agent.to_data()]


def solved():
    answer = solve(Maze(slip=0.2), gamma=0.95)
    return [checksum([list(answer.table[state].values()) for state in answer.table])]


def raced():
    crowd = Crowd([Batch.like(Agent(Maze("X11\n101\n11Y", slip=0.2)), 40, [1, 2])])
    crowd.train(40, 600)
    return [checksum([(runner.learnt_by, runner.agent.to_data()) for runner in crowd.runners])]


def blown_up():
    agent = Agent(Rover("laps", readings="numbers"), method="network", seed=1, learning_rate=1, gamma=1, hidden=0)
    try:
        agent.train(300)
    except MazepupError as error:
        return [str(error), checksum(agent.to_data())]
    return ["It did not blow up."]


JOBS = {"solve": solved, "race": raced, "blown up": blown_up}
for name in METHODS:
    JOBS[f"{name} in a maze"] = lambda name=name: trained(Maze(slip=0.2), name)
    JOBS[f"{name} on a rover"] = lambda name=name: trained(Rover("laps"), name)
    if METHODS[name].takes_decimals:
        JOBS[f"{name} on numbers"] = lambda name=name: trained(Rover("laps", readings="numbers"), name)


def results(fast):
    """For each job: what came of it, and whether each call of compiled code in a browser got to the end."""
    found, calls, run, before = {}, [], hosts.InBrowser.run, os.environ.get("MAZEPUP_FAST", "")

    def noting(host, entry, header):
        calls.append((entry, run(host, entry, header)))
        return calls[-1][1]

    hosts.InBrowser.run, os.environ["MAZEPUP_FAST"] = noting, fast
    try:
        for name, job in JOBS.items():
            calls.clear()
            found[name] = {"gave": job(), "calls": sorted(set(calls))}
    finally:
        hosts.InBrowser.run, os.environ["MAZEPUP_FAST"] = run, before
    return found


if __name__ == "__main__":
    print(json.dumps({"compiled": results("1"), "plain": results("0")}))
