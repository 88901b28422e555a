"""How big the lab is, how soon it starts and how quickly it answers, in Chromium from file://.

Run `python hatch_build.py` first, so that the bytecode is up to date, and leave the computer otherwise idle.
"""

import argparse
import json
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from typing import TypeVar

from measure import report
from playwright.sync_api import Browser, Page, sync_playwright

from mazepup import Agent, Maze
from mazepup.publishing import lab_page

T = TypeVar("T")
HERE = Path(__file__).parent
READY = "html[data-answered]"
SLOW, FASTER = 1000, 10  # Whatever took more than so many milliseconds in the earlier lab should be so much faster.

# Every seed that the lab draws is the same one, so that two labs do the very same work.
ONE_SEED = """window.Worker = class extends Worker {
    constructor(address, options) {
        const [kind, code] = address.split(",");
        super(`${kind},${btoa(`crypto.getRandomValues = (bytes) => bytes.fill(7);${atob(code)}`)}`, options);
    }
}"""

# Counts the screen's refreshes that showed a new reply from Python.
FRAMES = """async (seconds) => {
    let fresh = false, frames = 0;
    const watcher = new MutationObserver(() => { fresh = true; });
    const anything = {subtree: true, attributes: true, childList: true, characterData: true};
    watcher.observe(document.getElementById("lab"), anything);
    const began = performance.now();
    while (performance.now() - began < 1000 * seconds && document.querySelector("html[data-ticking]")) {
        await new Promise(requestAnimationFrame);
        frames += fresh;
        fresh = false;
    }
    watcher.disconnect();
    return 1000 * frames / (performance.now() - began);
}"""
# Milliseconds from a press until the answer has been drawn.
PRESS = """async (button) => {
    const began = performance.now();
    button.click();
    do await new Promise(requestAnimationFrame); while (!document.querySelector("html[data-answered]"));
    await new Promise((drawn) => setTimeout(drawn));
    return performance.now() - began;
}"""

# Presses Train on the still picture as soon as the page listens. `answered` is in milliseconds since the page opened.
EARLY_PRESS = """{
    const seen = (selector) => new Promise((found) => {
        const watcher = new MutationObserver(() => document.querySelector(selector) && found(watcher.disconnect()));
        watcher.observe(document, {subtree: true, attributes: true});
    });
    const drawn = () => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
    window.answered = (async () => {
        await seen("#waking:not([hidden])");
        [...document.querySelectorAll("button")].find((button) => button.textContent.trim() === "Train").click();
        await seen("html[data-answered]");
        if (!document.querySelector("html[data-ticking]")) throw new Error("The press was lost.");
        return drawn();
    })();
}"""

# Q-learning on the classic maze for a second or more, in the lab's Python box. It prints steps a second.
TRAINING = """import time
from mazepup import Agent, Maze
maze, began, steps = Maze(), time.perf_counter(), 0
while time.perf_counter() < began + 1:
    agent = Agent(maze, seed=steps, learning_rate=0.5, gamma=0.99, explore=0.1, step_limit=1000)
    steps += agent.train(EPISODES).steps
print(steps / (time.perf_counter() - began))
"""
# A screen that runs a program in the lab's own worker. Only the benchmark's copy of the lab has it.
TIMING_SCREEN = b"""from mazepup.basics.markup import tag
from mazepup.lab.screen import Screen, handler
class Timing(Screen):
    said = ""
    def view(self):
        return tag("form", tag("textarea", name="code"), tag("button", "Run"), tag("pre", self.said), data_submit="run")
    @handler
    def run(self, event):
        exec(event.fields["code"], {"print": lambda said: setattr(self, "said", said)})
"""


@contextmanager
def opened(browser: Browser, address: str, *, one_seed: bool = False, still: bool = False) -> Iterator[Page]:
    page = browser.new_page(viewport={"width": 1024, "height": 600}, reduced_motion="reduce" if still else None)
    if one_seed:
        page.add_init_script(ONE_SEED)
    page.wait_for_timeout(500)  # A new tab is busy for a moment.
    page.goto(address)
    page.wait_for_selector(READY, state="attached")
    yield page
    page.close()


def press(page: Page, name: str) -> float:
    return float(page.get_by_role("button", name=name, exact=True).evaluate(PRESS))


def command_line(description: str | None, rounds: int) -> argparse.ArgumentParser:
    """The options of a benchmark that can compare two labs."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--earlier", type=Path, metavar="FILE", help="an earlier mazepup.html, to compare with")
    parser.add_argument("--rounds", type=int, default=rounds, help=f"turns for each lab (default: {rounds})")
    return parser


def in_turns(measure: Callable[[str], T], address: str, given: argparse.Namespace) -> list[tuple[T, ...]]:
    """This lab's results, then any earlier one's. They take turns, so that a busy computer slows both alike."""
    addresses = [address, given.earlier.resolve().as_uri()] if given.earlier else [address]
    return list(zip(*([measure(each) for each in addresses] for _ in range(given.rounds)), strict=True))


def report_beside(what: str, now: float, before: float | None = None, *, at_most: float | None = None) -> None:
    """Print some milliseconds, and how they compare with the earlier lab's."""
    report(what, now, "ms", at_most=at_most)
    if before is not None:
        wanted = FASTER if before > SLOW else None
        report(f"  against {before:,.0f} ms in the earlier lab", before / now, "times as fast", at_least=wanted)


def open_maze(page: Page, size: int) -> None:
    text = Maze.random(size, size, seed=1).text
    press(page, "Mazes")
    page.locator("main input[type=file]").first.set_input_files(
        {"name": "maze.txt", "mimeType": "text/plain", "buffer": text.encode()}
    )
    page.wait_for_selector(f'[data-rows="{size}"]', state="attached")
    press(page, "Done")


def starting(browser: Browser, address: str) -> None:
    pictures, readies = [], []
    for _ in range(5):
        with opened(browser, address) as page:
            when = "name => performance.getEntriesByName(name)[0].startTime"
            pictures.append(page.evaluate(when, "first-contentful-paint"))
            readies.append(page.evaluate(when, "ready"))
    report("First picture (median of 5)", median(pictures), "ms")
    report("Ready for Train (median of 5)", median(readies), "ms", at_most=2000)


def first_press(browser: Browser, address: str) -> float:
    with browser.new_page(viewport={"width": 1024, "height": 600}) as page:
        page.add_init_script(EARLY_PRESS)
        page.wait_for_timeout(500)
        page.goto(address, wait_until="commit")
        return float(page.evaluate("answered"))


def pressing_at_once(browser: Browser, address: str, given: argparse.Namespace) -> None:
    now, *before = map(median, in_turns(partial(first_press, browser), address, given))
    report(f"Train, pressed at once, is answered (median of {given.rounds})", now, "ms")
    if before:
        report("  in the earlier lab", before[0], "ms")
        report("  this lab over the earlier one", now / before[0], "times", at_most=0.75)


def watching(browser: Browser, address: str) -> None:
    for size, target in ((10, 30), (30, 20)):
        with opened(browser, address) as page:
            if size != 10:
                open_maze(page, size)
            press(page, "Watch")
            page.wait_for_timeout(3000)  # Watching starts slowly, with CSS sliding the pup between its steps.
            report(f"Watching a {size}x{size} maze", page.evaluate(FRAMES, 3), "frames a second", at_least=target)


def presses_while_busy(page: Page) -> list[float]:
    harmless, waits = page.locator('[data-click="app.option"]').first, []
    while len(waits) < 20 and page.query_selector("html[data-ticking]"):
        page.wait_for_timeout(70)
        waits.append(harmless.evaluate(PRESS))
    return waits


def pressing(browser: Browser, address: str) -> None:
    with opened(browser, address) as page:
        open_maze(page, 61)
        press(page, "Train")
        waits = presses_while_busy(page)
        report(f"A press while training (slowest of {len(waits)})", max(waits), "ms", at_most=100)


def stopping(browser: Browser, address: str) -> None:
    with opened(browser, f"{address}#python") as page:
        page.locator(".cm-content").fill("print('going')\nwhile True: pass")
        press(page, "Run")
        page.wait_for_selector(".code-output pre")
        report("Stop, in an endless loop", press(page, "Stop"), "ms", at_most=200)


def in_the_python_box(page: Page, code: str) -> float:
    page.locator(".cm-content").fill(code)
    press(page, "Run")
    page.locator(".code-status", has_text="Finished").wait_for()
    return float(page.inner_text(".code-output"))


def in_its_own_worker(page: Page, code: str) -> float:
    page.locator("textarea").fill(code)
    press(page, "Run")
    return float(page.inner_text("main pre"))


def beside_reinforcejs(browser: Browser, address: str, library: Path | None) -> None:
    """The same maze, settings and episodes for each. Ours is timed with making the agent and all its copying."""
    if library is None:
        return
    model = Agent(Maze()).model
    choices = [
        [model.outcomes(state, place)[0] for place in range(len(actions))]
        for state, actions in enumerate(model.actions)
    ]
    flat = model.flat
    maze = [[(flat.next_states[at], flat.rewards[at], flat.endings[at]) for at in row] for row in choices]
    with (
        opened(browser, f"{address}#python") as box,
        opened(browser, f"{address}#timing") as own,
        browser.new_page() as peer,
    ):
        peer.add_script_tag(path=library)
        peer.add_script_tag(path=HERE / "peers_reinforcejs.js")
        for episodes in (200, 20_000):
            code, theirs = TRAINING.replace("EPISODES", str(episodes)), f"tdAgentSpeed({json.dumps(maze)}, {episodes})"
            turns = [
                (peer.evaluate(theirs), in_the_python_box(box, code), in_its_own_worker(own, code)) for _ in range(3)
            ]
            there, *here = map(median, zip(*turns, strict=True))
            report(f"REINFORCEjs, {episodes:,} episodes for each agent", there, "steps a second")
            for where, speed in zip(("the Python box", "the lab's own worker"), here, strict=True):
                report(f"  agent.train in {where}", speed, "steps a second")
                report("    against REINFORCEjs", speed / there, "times as fast", at_least=3)


def in_the_lab(*measures: Callable[[Browser, str], None]) -> None:
    """Pack the lab, start a browser, and give each measure the browser and the lab's address."""
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder, "mazepup.html")
        file.write_text(lab_page({"mazepup/lab/screens/timing/screen.py": TIMING_SCREEN}), "utf-8")
        report("mazepup.html", file.stat().st_size / 1e6, "MB", at_most=12)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for measure in measures:
            measure(browser, file.as_uri())
        browser.close()


if __name__ == "__main__":
    parser = command_line(__doc__, rounds=21)
    parser.add_argument("--reinforcejs", type=Path, metavar="FILE", help="REINFORCEjs's lib/rl.js, to compare with")
    given = parser.parse_args()
    at_once, beside = partial(pressing_at_once, given=given), partial(beside_reinforcejs, library=given.reinforcejs)
    in_the_lab(starting, at_once, watching, pressing, stopping, beside)
