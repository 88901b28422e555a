"""The rover: its speed beside ir-sim's, what is learnt over 20 seeds, and how it runs in the lab.

It needs mazepup[sim], and takes about ten minutes. To run less, name some of: speed, learning, medals, sim, lab.
"""

import sys
import time
from statistics import mean

from lab import FRAMES, in_the_lab, opened, press
from measure import best_seconds, report
from playwright.sync_api import Browser

from mazepup import Agent
from mazepup.course import load_course
from mazepup.course.checks import Trial
from mazepup.course.setups import Rig
from mazepup.worlds import Rover
from mazepup.worlds.rover.body import STEP
from mazepup.worlds.rover.challenges import CHALLENGES

SEEDS = range(1, 21)


def trained(world: Rover, seed: int) -> Agent:
    agent = Agent(world, seed=seed)
    agent.train(world.challenge.episodes)
    return agent


def speed() -> None:
    """Both have three rays. ir-sim only drives a route; ours also senses, chooses and learns, through `train`."""
    from mazepup.worlds.rover.simulator import describe, open_env

    for name in ("no-crash", "laps"):
        rover = Rover(name, noise=0)
        trip = trained(rover, 1).route().trip
        description = describe(trip.arena, rover.reach)
        x, y, heading = trip.poses[0]
        description["robot"][0]["state"] = [x / 100, (trip.arena.height - y) / 100, heading / 57.29578]
        description["robot"][0]["sensors"][0] |= {"angle_range": 50 / 57.29578, "number": 3}
        env = open_env(description, window=False)
        speeds = [
            ((left + right) / 200, (right - left) / 14) for left, right in map(rover.rules.wheels.get, trip.actions)
        ]

        def theirs(env=env, speeds=speeds) -> None:
            for _ in range(5):
                env.reset()
                for pair in speeds:
                    env.step(list(pair))
                    env.get_lidar_scan()

        agent, began = Agent(Rover(name), seed=1), time.process_time()
        here = agent.train(5000).steps / (time.process_time() - began)
        there = 5 * len(speeds) / best_seconds(theirs)
        report(f"{name}: the built-in rover", here, "steps a second")
        report(f"{name}: ir-sim, with steps of {STEP} s", there, "steps a second")
        report(f"{name}: ours against ir-sim", here / there, "times", at_least=100)


def learning() -> None:
    for name in CHALLENGES:
        share = mean(trained(Rover(name), seed).test(10).finished for seed in SEEDS)
        report(f"{name}: clean runs, with no settings", 100 * share, "%", at_least=90)


def medals() -> None:
    """A medal needs 8 pups in 10."""
    for task in load_course().tasks.values():
        if task.levels and "clean_runs" in task.levels[0].check:
            rig = Rig(task, task.right)
            trials = (Trial(rig, rig.trained(seed)) for seed in SEEDS)
            golds = sum(not any(trial.miss(level.check) for level in task.levels) for trial in trials)
            report(f"{task.id}: golds for the model answer", golds, "of 20", at_least=16)


def sim() -> None:
    for name in ("no-crash", "laps", "car"):
        there, shares = Rover(name, simulator="ir-sim"), []
        for seed in SEEDS:
            agent = trained(Rover(name), seed)
            agent.world = there
            shares.append(agent.test(3).finished)
        report(f"{name}: learnt here, clean runs in ir-sim", 100 * mean(shares), "%", at_least=90)
    share = mean(trained(Rover("laps", simulator="ir-sim"), seed).test(5).finished for seed in SEEDS[:3])
    report("laps: learnt in ir-sim from nothing (3 seeds)", 100 * share, "%", at_least=90)


def in_a_browser(browser: Browser, address: str) -> None:
    for name in CHALLENGES:
        with opened(browser, f"{address}#rover/{name}") as page:
            began, waits = time.perf_counter(), [press(page, "Train")]
            while "of 10 tests" not in page.inner_text(".activity-status"):
                page.wait_for_timeout(100)
                waits.append(press(page, "Table"))
            report(f"{name}: training and ten tests in the lab", time.perf_counter() - began, "s", at_most=10)
            report(f"{name}: the slowest press meanwhile", max(waits), "ms")
            if name == "car":
                report("car: driving", page.evaluate(FRAMES, 4), "frames a second", at_least=30)


def lab() -> None:
    in_the_lab(in_a_browser)


if __name__ == "__main__":
    for measure in (speed, learning, medals, sim, lab):
        if measure.__name__ in sys.argv[1:] or not sys.argv[1:]:
            measure()
