"""`report`, `assignment` and `mark`, from the command line."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

LEARNER = Path(__file__).parents[1] / "course" / "coursework" / "learners" / "dictionary.py"


def test_a_new_agent_is_trained_and_a_saved_one_is_taken_as_it_is(mazepup):
    Path("words.txt").write_text("# Why\nBecause 1 < 2.")
    assert mazepup("report classic --seed 1 --runs 2 --prose words.txt --figures out").code == 0
    assert "Because 1 &lt; 2." in Path("report.html").read_text()
    assert Path("out/rewards.svg").exists()
    mazepup("train classic --episodes 7 --save pup.json")
    assert mazepup("report pup.json --save pup.html").code == 0
    assert "trained for 7 episodes" in Path("pup.html").read_text()


def test_setting_doing_reporting_and_marking_an_assignment(mazepup):
    assert "earned full marks" in mazepup("assignment --level corner").words
    shutil.unpack_archive("assignment/hand-out/boxpushing.zip")
    script = Path("boxpushing/learner.py")
    script.write_text(script.read_text().replace("\n# %% [markdown]\n# ## Check", LEARNER.read_text() + "#"))
    subprocess.run([sys.executable, "-S", script], capture_output=True)
    assert mazepup("report boxpushing/results --save boxpushing/report.html").code == 0
    page = Path("boxpushing/report.html").read_text()
    assert ("Q in state" in page, "explore 0.05 and seed 1." in page) == (True, True)
    subprocess.run([sys.executable, "-S", script], check=True, capture_output=True)
    Path("inbox").mkdir()
    for name in ("ada", "alan"):
        shutil.copy("boxpushing/submission.zip", f"inbox/{name}.zip")
    assert "2 submissions: 0 with problems, 2 flagged" in mazepup("mark inbox --processes 2").words
    assert "ada,ada,,25,25," in Path("assignment/private/marks/marks.csv").read_text()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("mark .", "There is none here"),
        ("assignment --level clif", "Did you mean 'cliff'"),
        ("assignment --roster nobody.csv", "no file called"),
        ("report --save r.pdf", "ends in .html"),
        ("report nothing.zip", "must hold the results"),
    ],
)
def test_bad_input_gets_one_message(mazepup, line, words):
    result = mazepup(line)
    assert result.code == 2
    assert words in result.error


def test_no_file_is_lost_under_a_name_that_was_not_typed(mazepup):
    Path("report.html").write_text("My essay.")
    Path("program.py").write_text("My program.")
    line = "report classic --seed 1 --episodes 3 --runs 1"
    assert "report-1.html" in mazepup(f"{line} --figures .").words
    first = Path("report.html").read_text()
    mazepup(line)  # The same page again, so there is nothing to keep.
    mazepup(f"{line} --title Second")
    kept = {path.name: path.read_text() for path in Path("earlier").iterdir()}
    assert kept == {"report-1.html": "My essay.", "report-2.html": first, "program-1.py": "My program."}
    assert "Second" in Path("report.html").read_text()
