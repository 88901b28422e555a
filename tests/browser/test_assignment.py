"""An assignment done in a real browser gives the submission, and the marks, that plain Python gives."""

import csv
import json
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from mazepup.course.coursework.outline import shipped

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


def nearly(cell):
    """From Python 3.12, `sum` rounds less, and each system has its own `exp`. So a last digit may differ."""
    return pytest.approx(float(cell), rel=1e-9, abs=1e-12)


def cells(sheet, number):
    rows = csv.reader(sheet.decode().splitlines())
    return [number(cell) if re.fullmatch(r"-?\d[\d.e+-]*", cell) else cell for row in rows for cell in row]


def marks(course, submission):
    """Mark it with a fresh copy of the assignment. The column `automatic` has a fingerprint of when it was written."""
    shutil.copytree(course, submission.parent / "assignment")
    python("-m", "mazepup", "mark", submission, *["--run"] * bool(shutil.which("bwrap")), folder=submission.parent)
    with (submission.parent / "assignment/private/marks/marks.csv").open(encoding="utf-8-sig") as sheet:
        return [row | {"automatic": None} for row in csv.DictReader(sheet)]


def on_a_laptop(name, place, *options):
    """Set an assignment, and hand in its model solution with plain Python. Give the kit, the code and the zip."""
    place.mkdir()
    python("-m", "mazepup", "assignment", "course", "--from", name, *options, folder=place)
    (kit,) = (place / "course" / "hand-out").glob("*.zip")
    shutil.unpack_archive(kit, place / "laptop")
    (folder,) = (place / "laptop").iterdir()
    code = (place / "course" / "private" / "solution.py").read_text("utf-8")
    (folder / "learner.py").write_text(code, "utf-8", newline="\n")
    (folder / "report.md").write_text(REPORT, "utf-8", newline="\n")
    python("-S", "-E", "learner.py", folder=folder)
    return kit, code, next(folder.glob("submission*.zip"))


def fill_in(lab, kit, code):
    lab.open("assignment").get_by_label("Open a kit").set_input_files(kit)
    type_code(lab, code)
    lab.press("Report").get_by_label("Type your report").fill(REPORT)


def hand_in(lab, place):
    assert "is ready" in run(lab, "Hand in"), lab.page.inner_text(".code-results")
    with lab.page.expect_download() as download:
        lab.press("Download")
    download.value.save_as(path := place / "lab" / download.value.suggested_filename)
    return path


def test_the_lab_earns_the_marks_that_a_laptop_does(lab, tmp_path):
    place = tmp_path / "boxpushing"
    (roster := tmp_path / "roster.csv").write_text("id,name\nu401,Ada Lovelace\n")
    kit, code, from_laptop = on_a_laptop("boxpushing", place, "--level", "corner", "--roster", roster)
    fill_in(lab, kit, code)
    lab.reload()
    assert "found no bug" in run(lab, "Check")
    assert "Training has finished" in run(lab, "Train")
    from_lab = hand_in(lab, place)
    assert (from_lab.name, contents(from_lab)) == (from_laptop.name, contents(from_laptop))
    (row,) = marks(place / "course", from_lab)
    assert [row] == marks(place / "course", from_laptop)
    assert float(row["policy"]) > 0
    expect(lab.press("Results").locator(".mp-chart")).to_be_visible()
    lab.check_accessibility()


def test_every_other_assignment_gives_the_same_submission_too(lab, tmp_path):
    for name in sorted(set(shipped()) - {"boxpushing"}):
        kit, code, from_laptop = on_a_laptop(name, tmp_path / name)
        fill_in(lab, kit, code)
        in_the_lab = contents(hand_in(lab, tmp_path / name))
        for file, content in contents(from_laptop).items():
            if file.endswith(".csv"):
                assert cells(in_the_lab.pop(file), float) == cells(content, nearly), (name, file)
            else:
                assert in_the_lab.pop(file) == content, (name, file)
        assert in_the_lab == {}
        expect(lab.press("Results").locator(".mp-chart")).to_be_visible()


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
