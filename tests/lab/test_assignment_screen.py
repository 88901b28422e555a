"""Doing an assignment in the lab. A Python of its own stands in for the student's worker."""

import io
import json
import subprocess
import sys
import tempfile
import zipfile
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import pytest
from browser_model import Computer
from controls import Page

RELEASED = Path(__file__).parents[1] / "stored" / "version-1" / "coursework" / "assignment" / "hand-out"
WORKER = """
import json, sys
from mazepup.lab.runner.running import run
sys.modules["numpy"] = None
pieces = []
ended = run(json.load(sys.stdin), pieces.append)
json.dump([ended, "".join(piece.get("text", "") for piece in pieces)], sys.stdout)
"""
SETTINGS = 'SETTINGS = {"episodes": 60, "learning_rate": 0.5, "gamma": 0.99, "explore": 0.1, "seed": 1}\n'
LEARNER = f"""import random
{SETTINGS}
def learn(env, episodes, learning_rate, gamma, explore, seed):
    rng, table = random.Random(seed), {{}}
    for _ in range(episodes):
        state, done = env.reset(), False
        while not done:
            row = table.setdefault(state, [0.0] * 4)
            best = [slot for slot in range(4) if row[slot] == max(row)]
            slot = rng.randrange(4) if rng.random() < explore else rng.choice(best)
            state, reward, done, info = env.step(slot + 1)
            future = 0 if info["ending"] in ("fall", "delivery") else max(table.get(state, [0.0]))
            row[slot] += learning_rate * (reward + gamma * future - row[slot])
        env.note(table)
    return table
"""


def give(tab, handler, name, data):
    return tab.press(handler, file={"name": name, "data": data.decode("latin-1")})


@cache
def kits():
    """Each student's kit, as mazepup writes it today."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "roster.csv").write_text("id,name\ns1,Ada\ns2,Alan\n")
        command = [sys.executable, "-m", "mazepup", "assignment", "--level", "corner", "--roster", "roster.csv"]
        subprocess.run(command, cwd=folder, check=True)
        return {path.name: path.read_bytes() for path in Path(folder).glob("assignment/hand-out/*.zip")}


def open_kit(tab, student="s1"):
    name = f"boxpushing-{student}.zip"
    return give(tab.go("assignment"), "open_kit", name, kits()[name])


def finish(tab):
    """Do the job that the screen has asked for, and give what it printed."""
    asked = [effect for effect in tab.effects if effect["effect"] == "run"][-1]
    assert Page(tab.html).find(id=asked["output"])
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(
            [sys.executable, "-B", "-c", WORKER],
            input=json.dumps(asked["job"]),
            cwd=folder,
            capture_output=True,
            text=True,
        )
    assert done.returncode == 0, done.stderr
    ended, printed = json.loads(done.stdout)
    tab.press(asked["handler"], json.dumps(ended))
    return printed


def status(tab):
    return Page(tab.html).find(class_="activity-status")[0].text


def editor(tab):
    return Page(tab.html).find(class_="code-editor")[0]


def code(tab):
    return editor(tab).get("data-code")


def downloaded(tab):
    effect = [effect for effect in tab.effects if effect["effect"] == "download"][-1]
    return effect["name"], effect["data"].encode("latin-1")


def submission(tab):
    with zipfile.ZipFile(io.BytesIO(downloaded(tab.click("Download"))[1])) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def tab():
    """A kit, with a learner typed in."""
    return open_kit(Computer().visit("assignment")).press("box.edit", LEARNER)


def test_opening_a_kit_shows_its_brief_and_skeleton_and_runs_nothing():
    tab = open_kit(Computer().visit("assignment"))
    assert "Write a program that learns to push the box" in tab.words
    assert "no NumPy" in tab.words
    assert "raise NotImplementedError" in code(tab)
    assert [effect for effect in tab.effects if effect["effect"] == "run"] == []
    assert tab.app.link() == "mazepup.html#assignment"


def test_a_verdict_goes_when_the_code_changes(tab):
    assert "No bug found." in finish(tab.press("box.run"))  # Ctrl+Enter.
    assert status(tab).startswith("The self-check found no bug.")
    tab.press("box.edit", LEARNER.replace("gamma * future", "future"))
    assert "no bug" not in status(tab)
    assert "You have changed your code since this output." in tab.words
    assert "gamma-ignored" in finish(tab.click("Check"))
    assert status(tab).startswith("There is something to fix.")


def test_a_run_of_code_that_was_changed_meanwhile_gives_no_verdict(tab):
    finish(tab.click("Check").press("box.edit", "x = 1"))
    assert "no bug" not in status(tab)


@pytest.mark.parametrize(
    ("press", "before", "after", "line", "words"),
    [
        ("Train", "env.step(", "env.stepp(", 12, "no attribute 'stepp'"),
        ("Check", "env.step(", "env.stepp(", 12, "There is something to fix."),
        ("Check", "while not done:", "while not done", 8, "Python cannot read this line"),
        ("Check", "import random", "import numpy", 1, "but not NumPy"),
        ("Train", "env.note(table)", "input()", 15, "input() does not work"),
    ],
)
def test_a_mistake_is_marked_on_the_students_own_line(tab, press, before, after, line, words):
    finish(tab.press("box.edit", LEARNER.replace(before, after)).click(press))
    assert words in tab.words
    assert editor(tab).get("data-line") == str(line)


def test_a_kit_from_the_first_version_still_works():
    tab = give(Computer().visit("assignment"), "open_kit", "old.zip", (RELEASED / "boxpushing-s1.zip").read_bytes())
    finish(tab.click("Train"))
    assert "learn() is still the skeleton." in tab.words
    assert "No bug found." in finish(tab.press("box.edit", LEARNER).click("Check"))
    finish(tab.press("report.type", "Words").click("Hand in"))
    assert json.loads(submission(tab)["submission.json"])["version"] == 1


def test_the_button_that_started_a_run_stops_it(tab):
    tab.click("Train").click("Stop")
    assert tab.effects[-1] == {"effect": "end-runner"}
    assert status(tab).startswith("You stopped it.")
    assert "It is training." in status(tab.click("Train"))


def test_training_gives_charts_and_files_to_download(tab):
    finish(tab.click("Train"))
    assert "A chart of reward against episode." in tab.click("Results").html
    name, history = downloaded(tab.click("history.csv"))
    rewards = [float(line.split(",")[2]) for line in history.decode().splitlines()[1:]]
    assert (name, len(rewards)) == ("history.csv", 60)
    tab.press("results.choose", "10", name="batch")
    name, chart = downloaded(tab.click("This chart (SVG)"))
    assert name == "history-reward.svg"
    assert f"from {sum(rewards[:10]) / 10:g} to {sum(rewards[-10:]) / 10:g}." in ElementTree.fromstring(chart)[0].text
    tab.press("results.choose", "results/values.csv", name="file")
    assert "against episode." in tab.press("results.choose", "up", name="column", checked=True).html
    assert "-up" in downloaded(tab.click("This chart (SVG)"))[0]
    with zipfile.ZipFile(io.BytesIO(downloaded(tab.click("All files (zip)"))[1])) as archive:
        assert (archive.read("results/history.csv"), len(archive.namelist())) == (history, 4)
    assert "since these results" not in tab.words
    assert "since these results" in tab.press("box.edit", "x = 1").words


def test_the_whole_file_can_be_run_and_its_own_files_downloaded(tab):
    tab.press(
        "box.edit", 'if __name__ == "__main__":\n    print("x,y\\n1,5\\n2,7", file=open("mine.csv", "w"), flush=True)'
    )
    finish(tab.click("Code").click("Run the whole file"))
    assert "The line goes from 5 to 7." in tab.click("Results").html
    assert downloaded(tab.click("mine.csv")) == ("mine.csv", b"x,y\n1,5\n2,7\n")


def test_a_file_of_words_is_shown_as_a_table_and_small_numbers_on_a_log_scale(tab):
    files = {"a.csv": "state,action\n<b>,up\n", "b.csv": "sweep,change\n1,10\n2,0.001\n3,0\n"}
    tab.press("box.edit", f"import pathlib\nfor name, text in {files}.items(): pathlib.Path(name).write_text(text)")
    finish(tab.click("Code").click("Run the whole file"))
    assert Page(tab.click("Results").html).find(class_="assignment-rows")[0].text == "state action <b> up"
    tab.press("results.choose", "b.csv", name="file").press("results.choose", name="log", checked=True)
    assert {"0.001", "10"} <= {tick.text for tick in Page(tab.html).find(class_="mp-tick")}


def test_files_with_the_same_headings_can_be_compared(tab):
    files = {"a.csv": "step,reward\n1,2\n2,3\n", "b.csv": "step,reward\n1,5\n2,7\n", "c.csv": "run,reward\n1,9\n"}
    tab.press("box.edit", f"import pathlib\nfor name, text in {files}.items(): pathlib.Path(name).write_text(text)")
    finish(tab.click("Code").click("Run the whole file"))
    (chart,) = Page(tab.click("Results").press("results.choose", name="compare", checked=True).html).find(role="img")
    assert chart.get("aria-label") == "A chart of reward against step. a goes from 2 to 3. b goes from 5 to 7."


def test_a_submission_holds_the_typed_report_and_goes_when_the_work_changes(tab):
    assert "There is no report yet." in tab.click("Hand in").words
    finish(tab.press("report.type", "Café <b>").click("Hand in"))
    files = submission(tab)
    assert downloaded(tab)[0] == "submission-s1.zip"
    assert (files["report.md"].decode(), files["code/learner.py"].decode()) == ("Café <b>", LEARNER)
    for handler, changed, before in [("report.type", "More", "Café <b>"), ("box.edit", LEARNER + "\n", LEARNER)]:
        tab.press(handler, changed)
        assert status(tab) == "Your work has changed since your last submission. Press Hand in again."
        assert submission(tab.press(handler, before)) == files
    assert "has changed since" in status(give(tab, "dropped", "essay.pdf", b"%PDF"))


def test_an_attached_report_is_handed_in_and_is_asked_for_again_after_a_reload(tab):
    pdf = b"%PDF" + bytes(range(256))
    finish(give(tab.press("report.type", "Notes"), "dropped", "My Essay.PDF", pdf).click("Hand in"))
    assert {name: data for name, data in submission(tab).items() if "report" in name} == {"report.pdf": pdf}
    assert "Attach My Essay.PDF again." in tab.reload().click("Hand in").words
    assert not tab.app.is_running  # The notes are not handed in by mistake.
    assert Page(tab.click("Remove").html).find(id="assignment-report")[0].text == "Notes"


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("essay.pages", b"x", "cannot be a report"),
        ("essay.pdf", b"", "is empty"),
        ("essay.pdf", b"x" * 10_000_001, "more than 10 MB"),
        ("learner.py", b"\xff\xfe", "not UTF-8"),
        ("other.zip", b"PK", "is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_changes_nothing(tab, name, data, words):
    before = tab.app.work.everything()
    assert words in give(tab, "dropped", name, data).words
    assert tab.app.work.everything() == before


def test_each_assignment_keeps_its_work_through_reloads_and_other_kits(tab):
    tab.press("report.type", "First report")
    assert "This kit is not the same as your other one." in open_kit(tab, "s2").words
    tab.press("box.edit", "second = 2").reload()
    assert code(tab) == "second = 2"
    assert "as you left them" in open_kit(tab, "s1").words
    assert code(tab) == LEARNER
    assert "First report" in tab.reload().click("Report").words
    assert tab.go("assignment").words.count("Carry on") == 2


@pytest.mark.parametrize(
    "lose",
    [
        lambda tab: tab.press("box.edit", ""),
        lambda tab: tab.click("Code").click("Start again"),
        lambda tab: give(tab, "dropped", "old.py", b"old = 1\r\n"),
        lambda tab: tab.go("assignment").click("Delete"),
    ],
    ids=["cleared", "started again", "another file", "deleted"],
)
def test_undo_brings_the_code_back_after_a_reload(tab, lose):
    route = tab.address
    assert "def learn(env, episodes, learning_rate, gamma, explore, seed):\\n    rng, table" not in str(
        lose(tab).app.work.everything()
    ).replace("\\\\", "\\")
    assert code(tab.reload().click("Undo").go(route)) == LEARNER


def test_another_pupil_sees_none_of_it(tab):
    route = tab.address
    tab.close()
    other = tab.computer.visit(route).press("someone_else").click("I am new here")
    assert "That assignment is not in this browser." in other.words
    assert "raise NotImplementedError" in code(open_kit(other))


def test_a_second_tab_follows_the_code_and_a_deletion(tab):
    second = tab.computer.visit(tab.address).press("someone_else").click(tab.nickname)
    second.press("box.edit", "typed = 2")
    assert code(tab) == "typed = 2"
    second.go("assignment").click("Delete")
    assert "Open a kit" in tab.words


def test_with_no_room_for_the_kit_the_code_is_still_kept():
    tab = open_kit(Computer(room=15_000).visit("assignment")).press("box.edit", LEARNER).reload()
    assert "Open its zip again." in tab.words
    assert code(open_kit(tab)) == LEARNER


def test_the_first_screen_imports_none_of_this():
    program = "import sys\nfrom mazepup.lab.app import App\nApp().view()\nprint(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "mazepup.lab.screens.maze.screen" in modules
    assert [name for name in modules if "assignment" in name or "coursework" in name] == []
