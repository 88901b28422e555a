"""`play` with moves piped in, `compare`, `pack`, and the lab."""

import csv
import subprocess
import sys
import urllib.request
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest

from mazepup import Agent, __version__, compare
from mazepup.worlds import Bandit


@pytest.mark.parametrize("moves", ["right right down", "dds", "RIGHT,right\nDown\n", "up d d s left left", "1 2 1"])
def test_moves_can_be_piped_in(mazepup, moves):
    Path("maze.txt").write_text("X11\n00Y")
    result = mazepup("play maze.txt", typed=moves)
    assert result.code == 0
    assert "Your route reaches the goal in 3 steps, for a reward of 0.85. No route is shorter." in result.words


def test_play_says_what_each_move_did(mazepup):
    Path("maze.txt").write_text("X11\nH0Y")
    assert "You cannot choose up here." in mazepup("play maze.txt", typed="up").out
    assert "ends in a hazard after 1 step" in mazepup("play maze.txt", typed="down").words
    assert "is stopped after 1 step" in mazepup("play maze.txt", typed="right q right").words
    assert "The shortest route has 3 steps." in mazepup("play maze.txt", typed="dadds").out
    assert "You chose right and slipped" in mazepup("play maze.txt --slip 1", typed="right").out
    assert "Did you mean 'right'?" in mazepup("play maze.txt", typed="rihgt").error


def rows_of(name):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_compare_tries_every_combination_and_saves_it(mazepup):
    result = mazepup("compare --learning-rate 0,0.5 --goal 9,9 --goal 5,5 --runs 2 --seed 1 --save a.csv --save a.svg")
    assert "learnt" in result.out
    found = {(row["learning_rate"], row["goal"]): row["steps"] for row in rows_of("a.csv")}
    assert found == {("0.0", "(9, 9)"): "", ("0.0", "(5, 5)"): "", ("0.5", "(9, 9)"): "40.0", ("0.5", "(5, 5)"): "20.0"}
    assert ElementTree.parse("a.svg").getroot().tag.endswith("svg")


def test_compare_takes_lists_of_moves_and_of_episodes(mazepup):
    mazepup("compare shortcut --moves down,right --moves up,left --episodes 1,200 --runs 2 --seed 1 --save a.csv")
    found = {(row["moves"], row["episodes"]): row["steps"] for row in rows_of("a.csv")}
    assert (len(found), found["down right", "200"], found["up left", "200"]) == (4, "18.0", "")


def test_compare_draws_measures_over_many_bandits_within_limits(mazepup):
    line = "compare bandit --machine each --choice ucb,softmax --measure optimal,regret --runs 30 --steps 40 --seed 1"
    shown = mazepup(f"{line} --y-limits=0,800 --median --save a.csv").out
    assert ("800 |" in shown, "regret so far" in shown, "median of 30 runs" in shown) == (True, True, True)
    [group] = compare(Agent(Bandit(), choice="ucb", seed=1), machine="each", measure="regret", runs=30, steps=40)
    assert float(rows_of("a.csv")[0]["regret"]) == group["regret"]


def test_more_processes_give_the_same_figures(mazepup):
    line = "compare --slip 0,0.2 --runs 3 --episodes 20 --seed 1 --save"
    mazepup(f"{line} one.csv --processes 1")
    # Started afresh, as they are on Windows and macOS.
    code = "import multiprocessing, mazepup.cli; multiprocessing.set_start_method('spawn'); mazepup.cli.main()"
    subprocess.run([sys.executable, "-c", code, *line.split(), "two.csv", "--processes", "2"], check=True)
    assert rows_of("one.csv") == rows_of("two.csv") != []


def test_the_version(mazepup):
    assert mazepup("--version") == (0, f"mazepup {__version__}\n", "")


@pytest.mark.parametrize(
    ("line", "unwanted"), [("--help", "mazepup.worlds"), ("solve --json", "mazepup.training.agent")]
)
def test_a_command_loads_only_what_it_needs(line, unwanted):
    code = f"import sys, mazepup.cli; mazepup.cli.run({line.split()}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code]).decode(errors="replace").split()
    assert "mazepup.cli" in loaded
    assert not {unwanted, "PIL", "mazepup.publishing"} & set(loaded)


@pytest.fixture
def built_lab():
    from mazepup import MazepupError
    from mazepup.publishing import lab_page

    try:
        lab_page()
    except MazepupError as error:
        pytest.skip(str(error))


def test_pack_writes_the_lab_and_the_library(mazepup, built_lab):
    result = mazepup("pack", "for school")
    assert "mazepup.html" in result.out
    assert Path("for school/mazepup.html").read_bytes().lower().startswith(b"<!doctype html>")
    assert zipfile.is_zipfile("for school/mazepup.zip")


def test_with_no_command_it_serves_the_lab(terminal, built_lab):
    session = terminal("--no-browser --port 0")
    address = session.read_until("Ctrl-C").split()[4]
    assert address.startswith("http://127.0.0.1:")
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as page:
        assert b"mazepup" in page.read()
