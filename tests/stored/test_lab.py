"""What the lab of version 0.1.0 left in a browser, in a work file and in links."""

import json
import re
from html import unescape
from pathlib import Path

import pytest

from mazepup.lab.app import App
from mazepup.lab.screen import Event, File
from mazepup.robots.links.simulated import SimulatedWire

SAMPLES = Path(__file__).parent / "version-1"
STORAGE = json.loads((SAMPLES / "lab" / "browser-storage.json").read_text())
RECORDS = {key.removeprefix("mazepup:"): record for key, record in STORAGE.items()}
LINKS = json.loads((SAMPLES / "lab" / "links.json").read_text())
LESSON_CODE, STUDY_CODE, _ = re.findall("M[PS]1-.*", (SAMPLES / "result-codes.txt").read_text())
TASKS = [name for name in json.loads(RECORDS["CourseWork@1"])["records"] if name != "lesson-2"]
SCREENS = ["maze", "python", "experiment", "worlds/cliff", "quiz", "hunt", "network/rays", "rover", "study"]
SCREENS += ["games/coins", "games/hexapawn", "games/menace", "games/dice"]

SHOWN = {  # What the pupil left on each page.
    "maze": ["Stop here, and learn"],
    "python": ["My program", "Good pup, Zoë!"],
    "experiment/race": ["A Gamma: 0.5", "B Gamma: 0.9", "Seed 2155", "A draw"],
    "experiment/luck": ["20 of 20", "after 10 episodes", "seed 4250", "seed 4269"],
    "experiment/be-the-agent": ["You are at Ring", "1 2 \u22120.2"],
    "worlds/cliff": ["Stop here, and learn"],
    "worlds/bandit": ["After 5 pulls, arm-5"],
    "games/coins": ["Machine 0 You 2", "1 stone comes out of box 3"],
    "games/hexapawn": ["You 2 Machine 0", "It played c3-c2"],
    "games/menace": ["Machine 0 Draws 0 You 2", "boxes 1, 10 and 120"],
    "games/dice": ["You rolled 4. From A", "Points after 1 round \u22122"],
    "quiz": ["Question 3 of 10", "Not quite."],
    "quiz/projector": ["Question 5 of 10"],
    "hunt": ["down 16.6", "Episode 2 Score -2 All moves 8"],
    "hunt/beach": ["Episode 1 Score 19 All moves 2"],
    "network": ["Step 12", "-12.5"],
    "network/rays": ["Table 5, network 5", "Table 20 rows"],
    "rover/find-light": ["Light even: turn right", "forward -4.3 turn left -0.8 turn right -1.2"],
    "study": [STUDY_CODE.replace("-", "- "), "Your group: Robot and camera"],
    "course/lesson-2/exit": ["You did 6 of 6 tasks, and got 1 of 3 questions", LESSON_CODE.replace("-", "- ")],
    "task/write-a-reward": ["return -0.5 # not finished"],
    "task/open-the-box": ["my own learner"],
    "task/paid-by-the-step": ["0.35"],
    "task/drive-laps": ["-7"],
}


def words(app):
    """The page's text, with what is typed in its fields."""
    app.settle()
    page = re.sub(r'<(?:input|div)[^>]* (?:value|data-code)="([^"]*)"[^>]*>', r" \1 ", app.view())
    return " ".join(unescape(re.sub("<[^>]*>", " ", page)).split())


def saved(app):
    """The records in the file that Save to a file gives."""
    app.handle("app.save")
    return json.loads(app.effects[-1]["data"])["records"]


def is_verdict(place, key):
    """An activity's `done` was a copy of its task's level, which is compared."""
    return place.endswith("/activity") and key == "done"


def missing(old, new, place=""):
    """Where `new` has lost or changed a part of `old`. It may have gained parts, and a higher version.

    It may also leave out an empty list, or Monte Carlo's three.
    """
    if isinstance(old, dict) and isinstance(new, dict):
        parts = [(key, old[key], new.get(key)) for key in old if key != "version" and not is_verdict(place, key)]
    elif isinstance(old, list) and isinstance(new, list) and len(new) >= len(old):
        parts = zip(range(len(old)), old, new, strict=False)
    else:
        return [] if old == new or (new is None and old in ([], [[], [], []])) else [place]
    return [found for key, before, after in parts for found in missing(before, after, f"{place}/{key}")]


def lost(old, new):
    """What is in the records `old`, and not in the records `new`."""
    own = [key for key in old if not key.startswith("earlier@")]
    return missing({key: json.loads(old[key]) for key in own}, {key: json.loads(new[key]) for key in new})


@pytest.mark.parametrize("route", SHOWN)
def test_each_page_is_as_the_pupil_left_it(route):
    app = App(route, RECORDS)
    shown = words(app)
    assert ([phrase for phrase in SHOWN[route] if phrase not in shown], app.notices) == ([], []), shown


@pytest.mark.parametrize("route", [*SCREENS, *(f"task/{name}" for name in TASKS)])
def test_nothing_is_lost_when_a_page_has_read_its_records_and_written_them_again(route):
    app = App(route, RECORDS)
    words(app)
    assert (lost(RECORDS, saved(app)), app.notices) == ([], [])


def test_the_options_are_kept():
    assert App("maze", RECORDS).options == {"theme": "dark", "text": "large", "motion": "reduced"}


def test_a_hubs_calibration_is_used_when_it_connects():
    app, hub = App("robot", RECORDS), SimulatedWire()
    app.handle("robot.connect", Event("bluetooth"))
    app.robot_link.hear("open", "Pup")
    while app.busy():  # Play the browser's part.
        hub.write("".join(effect["data"] for effect in app.effects if effect["effect"] == "robot").encode())
        app.effects.clear()
        hub.wait(0.1)
        app.robot_link.hear("data", hub.read().decode())
        app.tick(0.1)
    assert app.robot_link.robot.calibration == (200, 1.25, 1)  # Squares of 20 cm. Told to go 50 cm, it went 40.


def test_the_course_map_has_each_tick_and_medal():
    marks = re.findall('aria-label="(Done|Gold|Silver|Bronze)"', App("course/lesson-2", RECORDS).view())
    assert marks[:6] == ["Done"] * 5 + ["Gold"]


def test_half_a_demonstration_can_be_finished():
    app = App("maze", RECORDS)
    for _ in range(3):
        app.handle("coach.coaching.press", Event("right"))
    assert "5 steps" in words(app)


def test_earlier_work_can_be_brought_back():
    app = App("maze", RECORDS)
    app.handle("app.earlier")
    assert "Before you opened a link" in words(app)
    (key,) = re.findall('data-click="app.bring_back" data-value="([^"]*)"', app.view())
    app.handle("app.bring_back", Event(key))
    app.handle("as_python")
    assert re.search(r"X1\W+n?0Y", words(app))


def test_a_work_file_opens_in_an_empty_lab():
    app, content = App("maze"), (SAMPLES / "lab" / "mazepup-work.json").read_bytes()
    app.handle("app.open", Event(file=File("mazepup-work.json", content)))
    pages = {"maze": "in 5 steps", "python": "Good pup, Zoë!", "course/lesson-2/exit": "You did 1 of 6 tasks"}
    for route, phrase in pages.items():
        app.show(route)
        assert phrase in words(app)
    assert lost(json.loads(content)["records"], saved(app)) == []


@pytest.mark.parametrize(
    ("kind", "presses", "phrases"),
    [
        ("maze", [("as_python", "")], ["X11H", "step_reward=-0.1", "gamma=0.8", "explore=0.25", "seed=7"]),
        ("worlds", [("as_python", "")], ["Cliff(", "sarsa", "explore=0.1", "seed=2"]),
        ("python", [], ["From a link", "Good pup, Zoë!"]),
        ("network", [], ["Step 12", "-12.5"]),
        ("rover", [("switch_python", "")], ["Find the light", "my rover"]),
        (
            "trap",
            [("trying.switch_python", "")],
            ["Fix a trap", "light_reward = 0.5", "hazard_reward = 3", "goal_reward = -5"],
        ),
        ("lesson", [], ["Tune the pup"]),
        ("study-slip", [], ["Start the first quiz"]),
    ],
)
def test_a_link_opens_in_an_empty_lab(kind, presses, phrases):
    app = App(LINKS[kind].partition("#")[2])
    for handler, value in presses:
        app.handle(handler, Event(value))
    shown = words(app)
    assert [phrase for phrase in phrases if phrase not in shown] == [], shown
