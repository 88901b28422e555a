"""How soon a task's check answers in the lab, from the press to the verdict, in Chromium."""

import json
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache, partial
from statistics import median

from lab import PRESS, SLOW, command_line, in_the_lab, in_turns, opened, report_beside
from measure import report
from playwright.sync_api import Browser, Page

from mazepup.course import load_course
from mazepup.course.answers import whole_answer
from mazepup.course.format.shapes import Setup, Task
from mazepup.course.in_python import program_name
from mazepup.course.progress.records import Progress
from mazepup.lab.work.earlier import MOST_EARLIER
from mazepup.lab.work.share_links import LINK_MARK, to_link

# The settings that take the most steps: no learning, or nothing but exploring, in the largest maze.
SLOWEST = [
    ("learning-rate", {"learning_rate": 0}),
    ("best-settings", {"explore": 1, "learning_rate": 1, "episodes": 200}),
]
LONGEST = 500  # Milliseconds, for any check.
READING = 1500  # Milliseconds in which a pupil would read or type, while the Python for their program starts.
UNTIL_VERDICT = f"""async (button) => {{
    const began = performance.now();
    const shown = await ({PRESS})(button);
    const verdict = /You did it|Not yet\\.|Bronze!|Silver!|Gold!/;
    while (!verdict.test(document.querySelector("main").textContent)) await new Promise(requestAnimationFrame);
    return [shown, performance.now() - began];
}}"""


def timed(page_of: Callable[[str], Page], task: Task, answer: Setup, address: str) -> list[float]:
    """Milliseconds until the page first changes, and until the verdict."""
    page, progress = page_of(address), Progress(load_course())
    record = progress.of(task)
    record.predictions = [0] * len(task.predictions)
    if program_name(task):
        record.code = answer.get(program_name(task), "")
    else:
        record.answer = whole_answer(task, answer)
    page.goto(f"{address}#task/{task.id}{LINK_MARK}{to_link({'CourseWork@1': json.dumps(progress.to_data())})}")
    page.wait_for_url(lambda url: LINK_MARK not in url)
    page.wait_for_selector("html[data-answered]:not([data-ticking])", state="attached")
    button = page.locator('[data-click="trying.box.run"]' if program_name(task) else "#task-train")
    if program_name(task):
        page.wait_for_timeout(READING)
    return list(button.evaluate(UNTIL_VERDICT))


def checking(browser: Browser, address: str, given: Namespace) -> None:
    course = load_course()
    tasks = [task for task in course.tasks.values() if task.levels and not task.activity]
    answers = [(task, answer) for task in tasks for answer in ({}, task.right, *(wrong.answer for wrong in task.wrong))]
    answers += [(course.tasks[name], answer) for name, answer in SLOWEST]
    times, names, waits = [], [], []
    with ExitStack() as pages:
        page_of = cache(lambda lab: pages.enter_context(opened(browser, f"{lab}#course")))
        for place, (task, answer) in enumerate(answers):
            if place % (MOST_EARLIER - 1) == 0:  # Each link puts the last one's work aside.
                pages.close()
                page_of.cache_clear()
            if given.only in task.id:
                labs = in_turns(partial(timed, page_of, task, answer), address, given)
                now, *before = (median(verdict for _, verdict in lab) for lab in labs)
                times.append((now, *before))
                names.append(task.id)
                waits += [shown for shown, _ in labs[0]]
                if now > LONGEST or max(before, default=0) > SLOW:
                    report_beside(f"Checking {task.id}", now, *before, at_most=LONGEST)
    report_beside(f"A check (median of {len(times)})", *map(median, zip(*times, strict=True)))
    report_beside(f"The slowest check ({names[times.index(max(times))]})", *max(times), at_most=LONGEST)
    report("The longest wait until a check shows progress", max(waits), "ms", at_most=200)


if __name__ == "__main__":
    parser = command_line(__doc__, rounds=1)
    parser.add_argument("--only", default="", metavar="WORDS", help="time only tasks with these words in their id")
    in_the_lab(partial(checking, given=parser.parse_args()))
