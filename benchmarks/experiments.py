"""How quick the lab's experiments and diagnosis are, in Chromium from file://.

Run `python hatch_build.py` first, so that the bytecode is up to date, and leave the computer otherwise idle.
"""

import re
from argparse import Namespace
from functools import partial
from statistics import median

from lab import FRAMES, PRESS, command_line, in_the_lab, in_turns, opened, press, presses_while_busy, report_beside
from measure import report
from playwright.sync_api import Browser, Locator, Page

from mazepup import Maze
from mazepup.lab.app import App
from mazepup.lab.screens.maze.session import MazeSession

MAZES = {"classic": Maze(), "slippery": Maze(slip=0.2), "31x31": Maze.random(31, 31, seed=1)}
CROWDS = {"20 races": "experiment/race", "Luck": "experiment/luck"}
HANDLERS = {"20 races": "race.twenty", "Luck": "luck.train"}  # These are the same in every version of the lab.
ROVERS = {"A rover learns laps": "rover/laps", "A rover learns car": "rover/car", "Table or network": "network/rays"}

# Milliseconds from a press until all the work that it starts is over and drawn.
PRESS_AND_WAIT = """async (button) => {
    const began = performance.now();
    button.click();
    do await new Promise(requestAnimationFrame);
    while (!document.querySelector("html[data-answered]:not([data-ticking])"));
    await new Promise((drawn) => setTimeout(drawn));
    return performance.now() - began;
}"""


def button(page: Page, name: str) -> Locator:
    by_name = page.get_by_role("button", name=name, exact=True)
    return page.locator(f'[data-click="{HANDLERS[name]}"]') if name in HANDLERS else by_name


def finish(page: Page, name: str) -> float:
    return float(button(page, name).evaluate(PRESS_AND_WAIT))


def link_to(route: str, maze: Maze, address: str) -> str:
    app = App("maze", address="https://")
    app.shared(MazeSession).use(maze)
    return app.link().replace("https://#maze", f"{address}#{route}")


def pressed_twice(browser: Browser, route: str, name: str, maze: Maze, address: str) -> tuple[float, float, str]:
    """The first press on a page, and then another. Gives the numbers in the result too."""
    with opened(browser, link_to(route, maze, address), one_seed=True, still=route not in CROWDS.values()) as page:
        page.wait_for_selector("html[data-answered]:not([data-ticking])", state="attached")
        first = finish(page, name)
        said = " ".join(re.findall(r"\d+", page.locator("main [role=status]").first.inner_text()))
        if route.startswith("rover"):
            press(page, "Forget")
        return first, finish(page, name), said


def results(browser: Browser, address: str, given: Namespace) -> None:
    """From a press to the result. Rovers are timed with reduced motion, so that their test laps are not played out."""
    jobs = {f"{name}, {which}": (route, name, maze) for which, maze in MAZES.items() for name, route in CROWDS.items()}
    jobs |= {what: (route, "Train", Maze()) for what, route in ROVERS.items()}
    for what, job in jobs.items():
        if given.only in what:
            labs = in_turns(partial(pressed_twice, browser, *job), address, given)
            for place, when in enumerate(("first press", "warm")):
                report_beside(f"{what} ({when})", *(median(turn[place] for turn in lab) for lab in labs))
            if job[0] in CROWDS.values() and len(said := {turn[2] for lab in labs for turn in lab}) > 1:
                print("  The two labs do not say the same:", *said)


def interrupting(browser: Browser, address: str) -> None:
    for name, route in CROWDS.items():
        with opened(browser, link_to(route, Maze.random(61, 61, seed=1), address)) as page:
            button(page, name).evaluate(PRESS)
            waits = presses_while_busy(page)
            report(f"A press during {name} (slowest of {len(waits)})", max(waits), "ms", at_most=100)


def diagnosing(browser: Browser, address: str) -> None:
    """Each is the first diagnosis on its page, of a part-trained agent, so nothing has been worked out beforehand."""
    times = []
    for _ in range(3):
        with opened(browser, address) as page:
            press(page, "Train")
            page.wait_for_timeout(800)
            press(page, "Pause")
            finish(page, "Test")
            times.append(press(page, "Why?"))
            page.get_by_role("button", name="Try it").wait_for()
    report("Diagnosing the classic maze (median of 3)", median(times), "ms", at_most=100)


def watching(browser: Browser, address: str) -> None:
    with opened(browser, link_to("maze", Maze.random(30, 30, seed=1), address)) as page:
        page.wait_for_selector('[data-rows="30"]', state="attached")
        press(page, "Watch")
        page.wait_for_timeout(3000)  # Watching starts slowly, with CSS sliding the pup between its steps.
        report("Watching a 30x30 maze from a link", page.evaluate(FRAMES, 3), "frames a second", at_least=20)


if __name__ == "__main__":
    parser = command_line(__doc__, rounds=1)
    parser.add_argument("--only", default="", metavar="WORDS", help="time only results with these words in their name")
    given = parser.parse_args()
    in_the_lab(partial(results, given=given), *(() if given.only else (interrupting, diagnosing, watching)))
