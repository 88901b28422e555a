"""The command line in a real terminal: colour, keys, watching and Ctrl-C."""

import os
import re
import signal
import subprocess
import sys

import pytest

from mazepup import Agent, Maze
from mazepup.cli.terminal.output import window
from mazepup.pictures.page.picture import Part


def plain(shown):
    return " ".join(re.sub(r"\x1b\[[\d;?]*\w", "", shown).split())


def test_the_arrow_keys_and_letters_steer_and_the_terminal_is_put_back(terminal, tmp_path):
    import termios

    (tmp_path / "maze.txt").write_text("X11\n00Y")
    session = terminal("play maze.txt")
    session.read_until("Q quits")
    session.press("dr\x1b[C\x1b[Ax\x1bOCS")  # Right, restart, right, up (not possible), nothing, right, down.
    shown = session.read_until()
    assert session.process.wait() == 0
    assert "Your route reaches the goal in 3 steps" in plain(shown)
    assert termios.tcgetattr(session.keyboard)[3] & termios.ECHO


def test_watching_is_in_colour_and_learns_the_same_table(terminal, tmp_path):
    (tmp_path / "maze.txt").write_text("[bold]My maze\nX1Y")
    session = terminal("train maze.txt --watch --seed 1 --episodes 2 --save pup.json")
    shown = session.read_until()
    assert session.process.wait() == 0
    assert re.search(r"\x1b\[[\d;]*48;5;\d+m @", shown)
    assert "'[bold]My maze'" in plain(shown)
    assert "Step 1: chose right" in plain(shown)
    agent = Agent(Maze("X1Y"), seed=1)
    agent.train(2)
    assert list(Agent.open(tmp_path / "pup.json").table.records()) == list(agent.table.records())


def test_ctrl_c_shows_what_was_learnt_and_still_saves(terminal, tmp_path):
    session = terminal("train --episodes 100000000 --seed 1 --save pup.json")
    session.read_until("Training [")
    os.killpg(session.process.pid, signal.SIGINT)
    shown = plain(session.read_until())
    assert session.process.wait() == 130
    saved = Agent.open(tmp_path / "pup.json")
    assert saved.steps > 0
    assert f"({saved.steps:,} steps). What it has learnt is kept. {saved.route().sentence('Its route')}" in shown


def test_ctrl_c_ends_every_process_of_a_comparison_quietly(terminal):
    session = terminal("compare --runs 1500 --episodes 20000 --processes 2")
    session.read_until("Comparing [")
    os.killpg(session.process.pid, signal.SIGINT)
    assert "Traceback" not in session.read_until()  # This returns only when no process holds the terminal.
    assert session.process.wait() == 130


HALF_SENT = """
import os, struct, sys
from mazepup.cli.workers import on_processes

with on_processes(2) as pool:
    pool.submit(abs, 1).result()
    os.write(pool._result_queue._writer.fileno(), struct.pack("!i", 100) + b"half")
    sys.exit(130)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Its pipes carry whole messages.")
def test_stopping_does_not_wait_for_the_rest_of_a_result_that_was_half_sent():
    run = subprocess.run([sys.executable, "-c", HALF_SENT], capture_output=True, timeout=30)
    assert (run.returncode, run.stderr) == (130, b"")


def test_a_picture_larger_than_the_screen_follows_the_pup():
    lines = [[Part("." * 30), Part("@", "pup") if row == 40 else Part("."), Part("." * 30)] for row in range(60)]
    shown = ["".join(part.text for part in line) for line in window(lines, width=20, height=10)]
    assert (len(shown), shown[5].index("@")) == (10, 10)
