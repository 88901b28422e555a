"""Films and progress, in a pipe, a terminal and a window."""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest

from mazepup.pictures.outputs import film, progress
from mazepup.pictures.page.picture import Words


@pytest.mark.parametrize("length", [1, 2, 41, 570, 5000, 10**6])
def test_a_film_of_any_length_starts_slowly_and_ends_within_twenty_seconds(length):
    frames = [film.frame_at(tenth / 10, length) for tenth in range(200)]
    assert frames == sorted(frames)
    assert (frames[0], frames[-1]) == (0, length - 1)
    assert frames[10] <= 5


def test_nothing_is_played_into_a_pipe(capsys):
    assert not film.play(film.Film(lambda index: Words(f"frame {index}"), 3, Words("summary")))
    assert capsys.readouterr() == ("", "")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pty module.")
def test_a_terminal_shows_each_frame_over_the_one_before():
    import pty

    ours, theirs = pty.openpty()
    code = "from mazepup.pictures.outputs import film; from mazepup.pictures.page import picture\n"
    code += "assert film.play(film.Film(lambda i: picture.Words('frame', str(i)), 3, None))"
    subprocess.run([sys.executable, "-c", code], stdout=theirs, env=os.environ | {"TERM": "xterm"}, check=True)
    shown = os.read(ours, 9999).decode()
    os.close(ours)
    os.close(theirs)
    assert shown.endswith("\x1b[2F\x1b[2Kframe\r\n\x1b[2K2\r\n\x1b[J")


@pytest.mark.skipif(not (shutil.which("xvfb-run") and find_spec("_tkinter")), reason="It needs Tk and Xvfb.")
def test_closing_the_window_ends_a_film_early():
    code = """
from mazepup import Maze
from mazepup.pictures.outputs import film
from mazepup.pictures.outputs import window
asked = []
def frame(index):
    asked.append(index)
    if len(asked) == 2:
        assert len(window.Window.open_now.canvas.find_all()) > 100
        window.Window.open_now.root.after(0, window.Window.open_now.close)
    return Maze().picture()
assert window.play(film.Film(frame, 500, None))
assert len(asked) <= 3
"""
    done = subprocess.run(["xvfb-run", "-a", sys.executable, "-c", code], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.skipif(not (shutil.which("xvfb-run") and find_spec("_tkinter")), reason="It needs Tk and Xvfb.")
def test_the_window_draws_maps_surfaces_and_diagrams():
    code = """
from mazepup import solve, worlds
from mazepup.pictures.outputs.window import open_window
window = open_window()
for world, label in [(worlds.Blackjack(), "Value, no usable ace"), (worlds.RacingCar(), "overheated")]:
    window.show(solve(world).picture())
    canvas = window.canvas
    assert label in [canvas.itemcget(item, "text") for item in canvas.find_all() if canvas.type(item) == "text"]
    left, top, right, bottom = canvas.bbox("all")
    assert min(left, top) >= 0 and right <= canvas.winfo_reqwidth() and bottom <= canvas.winfo_reqheight()
    assert window.words["text"].startswith("At gamma")
"""
    done = subprocess.run(["xvfb-run", "-a", sys.executable, "-c", code], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_short_job_says_nothing(capsys):
    with progress.progress("Training") as report:
        report(0.5, "half")
    assert capsys.readouterr() == ("", "")


def test_a_long_job_keeps_one_line_on_standard_error_and_rubs_it_out(capsys, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(progress, "DISPLAYS", [progress.in_terminal])
    with progress.progress("Training") as report:
        report(0.5, "half")
    out, err = capsys.readouterr()
    assert out == ""
    assert [line.strip() for line in err.split("\r")] == ["Training [##########..........] 50% half", "", ""]
