"""Seconds for each feature in the lab, from the press until its work is over and drawn."""

import time

from lab import opened
from sizes import codes_of, maze_of

IDLE = "html[data-answered]:not([data-ticking])"
# Presses a control, or gives it a value. It is found by its handler, so that it need not be scrolled into view.
USE = f"""async (control, value) => {{
    const began = performance.now();
    if (value === null) control.click();
    else {{
        control.value = control.options ? [...control.options].find((one) => one.text === value).value : value;
        for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, {{bubbles: true}}));
    }}
    do await new Promise(requestAnimationFrame); while (!document.querySelector("{IDLE}"));
    await new Promise((drawn) => setTimeout(drawn));
    return (performance.now() - began) / 1000;
}}"""


def press(page, handler, value=None):
    which = "" if value is None else f'[data-value="{value}"]'
    return page.locator(f'[data-click="{handler}"]{which}').first.evaluate(USE, None)


def choose(page, handler, value, name=None):
    which = "" if name is None else f'[name="{name}"]'
    return page.locator(f':is([data-change="{handler}"], [data-input="{handler}"]){which}').last.evaluate(
        USE, str(value)
    )


def go(page, route):
    page.evaluate("route => location.hash = route", route)
    page.wait_for_selector(f'{IDLE}[data-route="{route}"]', state="attached")


def clocked(page, action, until=IDLE):
    """For what only Playwright can do. Its own delay, of some hundredths of a second, is counted too."""
    began = time.perf_counter()
    action()
    page.wait_for_selector(until, state="attached")
    return time.perf_counter() - began


def in_a_maze(page, times):
    maze = maze_of(times)
    map_file = {"name": "maze.txt", "mimeType": "text/plain", "buffer": maze.text.encode()}
    press(page, "more")
    press(page, "show", "mazes")
    opener, drawn = page.locator('[data-file="mazes.carried"]'), f"{IDLE} [data-rows='{len(maze.text.split())}']"
    yield "Open a map", clocked(page, lambda: opener.set_input_files(map_file), drawn)
    page.get_by_role("button", name="Done", exact=True).evaluate(USE, None)
    press(page, "run.train")  # At its gentle pace. That unfolds the speed.
    choose(page, "run.player.set_speed", 4)
    press(page, "run.forget")
    yield "Train until learnt", press(page, "run.train")
    yield "Show the table", press(page, "show", "table")
    press(page, "show", "curve")
    episodes = int(page.locator('[data-input="curve.go_back"]').get_attribute("max"))
    yield "Look back half way", choose(page, "curve.go_back", episodes // 2)
    choose(page, "curve.go_back", episodes)
    yield "Test", press(page, "run.test")
    press(page, "show", "step")
    yield "Explain a step", press(page, "step.take")
    with page.expect_download() as saved:
        saving = press(page, "app.save")
    opening = lambda: page.set_input_files('[data-file="app.open"]', saved.value.path())  # noqa: E731
    yield "Save and open", saving + clocked(page, opening, f"{IDLE} :text('The file is open')")
    yield "Show as Python", press(page, "as_python")
    go(page, "experiment/luck")
    yield "20 seeds", press(page, "luck.train")
    go(page, "maze")
    press(page, "show", "settings")
    yield "Edit a trained maze", choose(page, "settings.of_world", -0.06, "step_reward")
    choose(page, "settings.of_agent", "dyna-q", "method")
    press(page, "run.forget")
    yield "The same with Dyna-Q", press(page, "run.train")
    choose(page, "settings.of_agent", 0.1, "gamma")
    press(page, "show", "curve")
    for handler in ("run.forget", "run.watch", "run.test"):
        press(page, handler)
    yield "Diagnose", page.get_by_role("button", name="Why?").evaluate(USE, None)


def elsewhere(page, times):
    go(page, "experiment/race")
    choose(page, "race.set_episodes", 200 * times)
    yield "20 races of 200 episodes", press(page, "race.twenty")
    go(page, "games/menace")
    press(page, "machine.show", "train")
    choose(page, "machine.choose", f"{1000 * times:,}", "games")
    yield "MENACE, 1,000 games", press(page, "machine.train")
    go(page, "games/dice")
    press(page, "dice.show", "class")
    choose(page, "dice.choose", 10 * times, "rounds")
    yield "30 dice robots, 10 rounds", press(page, "dice.run_class")
    go(page, "teachers")
    yield "Result codes of 30 pupils", choose(page, "results.read", codes_of(times))
    if times == 1:  # It has no control for its size.
        go(page, "hunt")
        yield "Moves saved by help, 20 runs", press(page, "show", "saved")


def in_python(page, times):
    """What has no control for its size is timed in the lab's Python box."""
    go(page, "python")
    programs = {
        "": "",  # This waits for the second Python to start.
        "Solve": f"solve(Maze({maze_of(times).text!r}))",
        "BoxPushing, 2,000 episodes": f"Agent(BoxPushing(), seed=1).train({2000 * times})",
        "Rover, 20 episodes": f"Agent(Rover('laps'), seed=1).train({20 * times})",
        "Network, 20 episodes": f"Agent(Rover('laps', readings='numbers'), seed=1, method='network')"
        f".train({20 * times})",
        "Check 3 tasks": f"[open_task('gamma').check(gamma=0.9) for _ in range({3 * times})]",
    }
    start = (
        "from mazepup import *\nfrom mazepup.course import open_task\nfrom mazepup.worlds import BoxPushing, Rover\n"
    )
    for number, (name, program) in enumerate(programs.items()):
        page.locator(".cm-content").fill(f"{start}{program}\nprint('finished', {number})")
        page.wait_for_timeout(1500)  # As while a pupil types, the next program's Python starts meanwhile.
        ended = f".code-output :text('finished {number}')"
        seconds = clocked(page, lambda: press(page, "box.run"), ended)
        if name:
            yield name, seconds


def presses(browser, address, times):
    found = {}
    for part in (in_a_maze, elsewhere, in_python):
        with opened(browser, address) as page:
            page.set_default_timeout(60_000)
            page.emulate_media(reduced_motion="reduce")  # So that routes are not played out.
            found.update(part(page, times))
    return found
