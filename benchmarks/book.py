"""How long each of the book's figures takes, in the library and in the lab, and beside the usual scripts.

The usual scripts are ShangtongZhang/reinforcement-learning-an-introduction. Give --scripts the folder that holds a
copy. They need NumPy. Run `python hatch_build.py` first, and leave the computer otherwise idle.
"""

import argparse
import runpy
import sys
import time
import warnings
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median
from types import SimpleNamespace
from unittest.mock import MagicMock, patch

from lab import in_the_lab, opened
from measure import report
from playwright.sync_api import Browser

from mazepup.course.book.finding import figure_called, figures
from mazepup.course.book.frame import Figure
from mazepup.course.book.result import Result

LONG = ("6.3", "10.2", "12.10")  # These may take longer, since they are drawn as they run.
SCRIPTS = {  # Each one's file and function, how many runs are timed, and how many the book has.
    "2.2": ("chapter02/ten_armed_testbed.py", "figure_2_2", 40, 2000),
    "7.2": ("chapter07/random_walk.py", "figure7_2", 3, 100),
    "8.2": ("chapter08/maze.py", "figure_8_2", 3, 30),
}
# Milliseconds from going to an address until its heading is there and the screen has stopped ticking.
GOING = """async ([address, title]) => {
    const began = performance.now();
    location.hash = address;
    const isDone = () => document.querySelector("h1")?.textContent == title
        && document.querySelector("html[data-answered]:not([data-ticking])");
    do await new Promise(requestAnimationFrame); while (!isDone());
    if (document.querySelector(".book-waiting")) throw new Error(`${title} was not made.`);
    return performance.now() - began;
}"""


def made(kind: type[Figure]) -> tuple[float, float]:
    """The processor seconds to make a figure and draw it, and the most that any one stage took."""
    began = last = time.process_time()
    longest = 0.0
    for result in Result.stages_of(kind()):  # noqa: B007 (the last is drawn)
        longest, last = max(longest, time.process_time() - last), time.process_time()
    result.picture().svg()
    return time.process_time() - began, longest


def in_the_library(kinds: list[type[Figure]]) -> None:
    for kind in kinds:
        seconds, longest = made(kind)
        report(f"{kind.label()[:28]} (longest stage {longest:.2f} s)", seconds, "seconds")


def in_a_browser(browser: Browser, address: str, kinds: list[type[Figure]]) -> None:
    """Each figure has a new tab, so its time includes loading whatever it needs."""
    with opened(browser, address) as page:
        report("The gallery opens", page.evaluate(GOING, ["book", "The book"]), "ms")
    for kind in kinds:
        with opened(browser, f"{address}#book") as page:
            seconds = page.evaluate(GOING, [f"book/{kind.name.replace(' ', '-')}", kind.full_title()]) / 1000
            report(f"{kind.label()[:38]}, in the lab", seconds, "seconds", at_most=None if kind.name in LONG else 5)


def usual_script(folder: Path, name: str) -> float:
    """The processor seconds that their figure would take at the book's run count, from a few runs. It draws nothing."""
    file, function, few, wanted = SCRIPTS[name]
    # Their loops over runs go through tqdm, so a stand-in for that can cut them short.
    tqdm = SimpleNamespace(tqdm=lambda runs: islice(runs, few), trange=range)
    stand_ins = {"tqdm": tqdm, "matplotlib": MagicMock(), "matplotlib.pyplot": MagicMock()}
    with patch.dict(sys.modules, stand_ins), warnings.catch_warnings(action="ignore"):
        make = runpy.run_path(str(folder / file))[function]
        began = time.process_time()
        make(runs=few) if name == "2.2" else make()
        return (time.process_time() - began) * wanted / few


def beside_the_usual_scripts(folder: Path, kinds: list[type[Figure]]) -> None:
    """They take turns, so that a busy computer slows both alike. Ours is warm, and includes drawing."""
    import numpy  # noqa: F401 (it must outlast the stand-ins)

    for kind in [kind for kind in kinds if kind.name in SCRIPTS]:
        assert kind().runs == SCRIPTS[kind.name][3]
        made(kind)
        turns = [(usual_script(folder, kind.name), made(kind)[0]) for _ in range(3)]
        theirs, ours = map(median, zip(*turns, strict=True))
        report(f"{kind.label()}, the usual script (scaled)", theirs, "seconds")
        report("  mazepup", ours, "seconds")
        report("  against the usual script", theirs / ours, "times as fast", at_least=100)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="FIGURE", help="which figures (default: all)")
    parser.add_argument("--scripts", type=Path, metavar="FOLDER", help="the usual scripts, to compare with")
    parser.add_argument("--no-lab", action="store_true", help="leave out the browser")
    given = parser.parse_args()
    chosen = list(map(figure_called, given.names)) or figures()
    in_the_library(chosen)
    if given.scripts:
        beside_the_usual_scripts(given.scripts, chosen)
    if not given.no_lab:
        in_the_lab(partial(in_a_browser, kinds=chosen))
