"""How surely networks learn, how they fare beside tables, and how fast the network screen is.

Run `python hatch_build.py` first, so that the bytecode is up to date, and leave the computer otherwise idle.
"""

from statistics import mean, median

from games import TRAIN
from lab import FRAMES, in_the_lab, opened, press
from measure import report
from playwright.sync_api import Browser

from mazepup import Agent
from mazepup.course.activities.network.contest import KINDS, Entrant
from mazepup.course.activities.network.results import RAYS, TESTS
from mazepup.training.trainer import Training
from mazepup.worlds import BlockedOrMoving, Rover

SEEDS = range(20)


def learning() -> None:
    agents = [Training(Agent(BlockedOrMoving(), method="network", seed=seed)).finish().agent for seed in range(200)]
    good = [agent.past.episode.trip.level.reached_at and "back" in agent.policy["blocked"] for agent in agents]
    report("Blocked or moving: level 50, and backs out", 100 * mean(map(bool, good)), "% of runs", at_least=95)
    for name in ("laps", "car", "no-crash"):
        world = Rover(name, readings="numbers")
        tests = [Training(Agent(world, method="network", seed=seed)).finish().agent.test(10) for seed in SEEDS]
        report(f"A network on raw rays: {name}", 100 * mean(test.finished for test in tests), "% of tests")
    for rays in RAYS:
        for kind in KINDS:
            clean = [Entrant(kind, rays, seed).finish().clean for seed in range(150)]
            report(f"A {kind} with {rays} rays", 100 * mean(clean) / TESTS, "% clean laps")
            report("Those that miss most laps", sum(2 * laps < TESTS for laps in clean), "of 150")


def driving(browser: Browser, address: str) -> None:
    with opened(browser, f"{address}#network") as page:
        page.get_by_role("button", name="Self-drive").click()
        for place, speed in (("1", "5 steps a second"), ("2", "40 steps a second")):
            page.get_by_label("Speed").fill(place)
            report(f"Self-drive at {speed}", page.evaluate(FRAMES, 3), "frames a second", at_least=30)


def contest(browser: Browser, address: str) -> None:
    with opened(browser, f"{address}#network/rays") as page:
        page.emulate_media(reduced_motion="reduce")  # So that the test laps are not played out.
        page.reload()
        for words in RAYS.values():
            press(page, words)
            runs = [page.get_by_role("button", name="Train", exact=True).evaluate(TRAIN) for _ in range(3)]
            report(f"Training both, {words} (median of 3)", median(run[0] for run in runs) / 1000, "s", at_most=10)
            report("The longest wait for a frame meanwhile", max(run[1] for run in runs), "ms", at_most=100)
        page.emulate_media(reduced_motion="no-preference")
        press(page, "Watch")
        report("The test laps", page.evaluate(FRAMES, 3), "frames a second", at_least=30)


if __name__ == "__main__":
    in_the_lab(driving, contest)
    learning()
