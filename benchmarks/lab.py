"""How big the lab is, how soon it starts and how quickly it answers, in Chromium from file://.

Run `python hatch_build.py` first, so that the bytecode is up to date, and leave the computer otherwise idle.
"""

import argparse
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median

from measure import report
from playwright.sync_api import Browser, Page, sync_playwright

from mazepup import Maze
from mazepup.publishing import lab_page

READY = "html[data-answered]"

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


@contextmanager
def opened(browser: Browser, address: str) -> Iterator[Page]:
    page = browser.new_page(viewport={"width": 1024, "height": 600})
    page.wait_for_timeout(500)  # A new tab is busy for a moment.
    page.goto(address)
    page.wait_for_selector(READY, state="attached")
    yield page
    page.close()


def press(page: Page, name: str) -> float:
    return float(page.get_by_role("button", name=name, exact=True).evaluate(PRESS))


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


def pressing_at_once(browser: Browser, address: str, earlier: Path | None, rounds: int) -> None:
    """The two labs take turns, so that whatever else the computer is doing slows both alike."""
    addresses = [address, earlier.resolve().as_uri()] if earlier else [address]
    turns = [[first_press(browser, each) for each in addresses] for _ in range(rounds)]
    now, *before = (median(times) for times in zip(*turns, strict=True))
    report(f"Train, pressed at once, is answered (median of {rounds})", now, "ms")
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


def pressing(browser: Browser, address: str) -> None:
    with opened(browser, address) as page:
        open_maze(page, 61)
        press(page, "Train")
        harmless, waits = page.locator('[data-click="app.option"]').first, []
        while len(waits) < 20 and page.query_selector("html[data-ticking]"):
            page.wait_for_timeout(70)
            waits.append(harmless.evaluate(PRESS))
        report(f"A press while training (slowest of {len(waits)})", max(waits), "ms", at_most=100)


def stopping(browser: Browser, address: str) -> None:
    with opened(browser, f"{address}#python") as page:
        page.locator(".cm-content").fill("print('going')\nwhile True: pass")
        press(page, "Run")
        page.wait_for_selector(".code-output pre")
        report("Stop, in an endless loop", press(page, "Stop"), "ms", at_most=200)


def in_the_lab(*measures: Callable[[Browser, str], None]) -> None:
    """Pack the lab, start a browser, and give each measure the browser and the lab's address."""
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder, "mazepup.html")
        file.write_text(lab_page(), "utf-8")
        report("mazepup.html", file.stat().st_size / 1e6, "MB", at_most=12)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for measure in measures:
            measure(browser, file.as_uri())
        browser.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--earlier", type=Path, metavar="FILE", help="an earlier mazepup.html, to compare the start")
    parser.add_argument("--rounds", type=int, default=21, help="how many times to open each lab (default: 21)")
    given = parser.parse_args()
    at_once = partial(pressing_at_once, earlier=given.earlier, rounds=given.rounds)
    in_the_lab(starting, at_once, watching, pressing, stopping)
