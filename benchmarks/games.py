"""How fast MENACE trains, in Python and in the lab, and how soon each of the games' screens opens.

Run `python hatch_build.py` first, so that the bytecode is up to date, and leave the computer otherwise idle.
"""

from statistics import median

from lab import in_the_lab, opened, press
from measure import best_seconds, report
from playwright.sync_api import Browser

from mazepup import Matchboxes, NoughtsAndCrosses

ROUTES = ["games/coins", "games/hexapawn", "games/menace", "games/dice", "quiz", "slides/no-code", "task/best-teacher"]

# Milliseconds from a change of address until the new screen has been drawn.
OPEN = """async (route) => {
    const began = performance.now();
    await new Promise((heard) => { addEventListener("hashchange", heard, {once: true}); location.hash = route; });
    do await new Promise(requestAnimationFrame); while (!document.querySelector("html[data-answered]"));
    await new Promise((drawn) => setTimeout(drawn));
    return performance.now() - began;
}"""
# Milliseconds until training is over and drawn, and the longest that the page went without a frame.
TRAIN = """async (button) => {
    const began = performance.now();
    let last = began, longest = 0;
    button.click();
    do {
        await new Promise(requestAnimationFrame);
        longest = Math.max(longest, performance.now() - last);
        last = performance.now();
    } while (!document.querySelector("html[data-answered]:not([data-ticking])"));
    return [performance.now() - began, longest];
}"""


def opening(browser: Browser, address: str) -> None:
    for route in ROUTES:
        with opened(browser, address) as page:
            report(f"Opening #{route} for the first time", page.evaluate(OPEN, route), "ms", at_most=500)


def training(browser: Browser, address: str) -> None:
    with opened(browser, f"{address}#games/menace") as page:
        press(page, "Training")
        for opponent in ("random", "machine"):
            page.get_by_label("Train against").first.select_option(opponent)
            runs = [page.get_by_role("button", name="Train", exact=True).evaluate(TRAIN) for _ in range(3)]
            report(f"1,000 games against {opponent} (median of 3)", median(run[0] for run in runs), "ms", at_most=500)
            report("The longest wait for a frame meanwhile", max(run[1] for run in runs), "ms", at_most=100)


if __name__ == "__main__":
    seconds = best_seconds(lambda: Matchboxes(NoughtsAndCrosses(), seed=1).train(10_000))
    report("MENACE in Python", 10_000 / seconds, "games a second")
    in_the_lab(opening, training)
