"""An assignment done in a real browser gives the submission, and the marks, that plain Python gives."""

import csv
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from playwright.sync_api import expect

TESTS = Path(__file__).parents[1]
RELEASED = TESTS / "stored" / "version-1" / "coursework" / "assignment" / "hand-out" / "boxpushing-s1.zip"
REPORT = "\nMy report, with a café.\n"
DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.querySelector("h1").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""


def python(*arguments, folder):
    done = subprocess.run([sys.executable, *map(str, arguments)], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def type_code(lab, code):
    lab.page.locator(".cm-content").press("Control+a")
    lab.page.keyboard.insert_text(code)


def run(lab, button):
    lab.press(button)
    expect(lab.page.locator(".code-stop")).to_have_count(0)
    return lab.page.inner_text(".activity-status")


def contents(submission):
    """Every file in it, less the time at which it was written."""
    with zipfile.ZipFile(submission) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    return files | {"submission.json": json.loads(files["submission.json"]) | {"written": None}}


def marks(course, submission):
    """Mark it with a fresh copy of the assignment. The column `automatic` has a fingerprint of when it was written."""
    shutil.copytree(course, submission.parent / "assignment")
    python("-m", "mazepup", "mark", submission, *["--run"] * bool(shutil.which("bwrap")), folder=submission.parent)
    with (submission.parent / "assignment/private/marks/marks.csv").open(encoding="utf-8-sig") as sheet:
        return [row | {"automatic": None} for row in csv.DictReader(sheet)]


def test_the_lab_hands_in_what_a_laptop_does(lab, tmp_path):
    (tmp_path / "roster.csv").write_text("id,name\nu401,Ada Lovelace\n")
    python("-m", "mazepup", "assignment", "course", "--level", "corner", "--roster", "roster.csv", folder=tmp_path)
    (kit,) = (tmp_path / "course" / "hand-out").glob("*.zip")
    shutil.unpack_archive(kit, tmp_path / "laptop")
    (folder,) = (tmp_path / "laptop").iterdir()
    before, _, rest = (folder / "learner.py").read_text().partition("def learn(")
    code = (
        before + (TESTS / "course/coursework/learners/dictionary.py").read_text() + rest.partition("return table\n")[2]
    )
    (folder / "learner.py").write_text(code, "utf-8", newline="\n")
    (folder / "report.md").write_text(REPORT, "utf-8", newline="\n")
    python("-S", "-E", "learner.py", folder=folder)

    page = lab.open("assignment")
    page.get_by_label("Open a kit").set_input_files(kit)
    type_code(lab, code)
    lab.press("Report").get_by_label("Type your report").fill(REPORT)
    lab.reload()
    assert "found no bug" in run(lab, "Check")
    assert "Training has finished" in run(lab, "Train")
    expect(lab.press("Results").locator(".mp-chart")).to_be_visible()
    assert "is ready" in run(lab, "Hand in")
    with page.expect_download() as download:
        lab.press("Download")
    download.value.save_as(from_lab := tmp_path / "lab" / download.value.suggested_filename)

    from_laptop = folder / "submission-u401.zip"
    assert (from_lab.name, contents(from_lab)) == (from_laptop.name, contents(from_laptop))
    (row,) = marks(tmp_path / "course", from_lab)
    assert [row] == marks(tmp_path / "course", from_laptop)
    assert float(row["policy"]) > 0


def test_a_dropped_kit_works_by_keyboard_and_on_a_phone(lab):
    page = lab.open("assignment")
    lab.check_accessibility()
    page.evaluate(DROP, [RELEASED.name, list(RELEASED.read_bytes())])
    expect(page.locator("#assignment-beside")).to_contain_text("Write a program that learns")
    lab.check_accessibility()

    type_code(lab, "SETTINGS = {}\ndef learn(env, **settings):\n    print('going')\n    while True: pass")
    for key in ("Escape", "Tab", "Tab", "Enter"):  # Past Check, to Train.
        page.keyboard.press(key)
    expect(page.locator(".code-output")).to_have_text("going")
    lab.press("Brief")
    expect(lab.press("Output").locator(".code-output")).to_have_text("going")
    expect(lab.press("Stop").locator(".activity-status")).to_contain_text("You stopped it.")

    page.set_viewport_size({"width": 360, "height": 640})
    expect(page.locator("#assignment-above")).to_be_visible()
    type_code(lab, "SETTINGS = {}\ndef learn(env, **settings):\n    env.stepp(1)")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".code-wrong-line")).to_have_text("    env.stepp(1)")
    for tab in ("Report", "Code"):
        assert lab.press(tab).evaluate("document.documentElement.scrollWidth") == 360
        lab.check_accessibility()
