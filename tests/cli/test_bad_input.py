"""Bad input exits 2 with one message, which names options as they are typed."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

FILES = {
    "ragged.txt": "X11\n11\n11Y",
    "empty.txt": "",
    "unclear.txt": "S11\n001\nG11",
    "arena.map": "type octile\nheight 1\nwidth 3\nmap\n...",
    "damaged.json": '{"format": "mazepup-agent", "vers',
    "marked.txt": "X1Y\n[/]",
    "maze.csv": "X,1,Y",
    "maze.dat": "X1Y",
}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("trian", "Did you mean 'train'?"),
        ("train clasic", "Did you mean 'classic'?"),
        ("train raged.txt", "Did you mean 'ragged.txt'?"),
        ("train .", "cannot be opened"),
        ("train ragged.txt", "line 2"),
        ("train empty.txt", "empty"),
        ("solve marked.txt", "line 2"),
        ("solve unclear.txt", "You can give --wall 0 or --wall 1."),
        ("solve arena.map", "You can give --start ROW,COL and --goal ROW,COL."),
        ("solve arena.map --start 0,0", "You can give --goal ROW,COL."),
        ("solve arena.map --format pakman", "Did you mean 'pacman'?"),
        ("train damaged.json", "damaged"),
        ("train --explore 15", "--explore must be from 0 to 1, not 15. For 15%, type 0.15."),
        ("train --learning-rate 0,5", "--learning-rate must be a number, not '0,5'. Decimals take a dot"),
        ("train --slip nan", "--slip must be from 0 to 1"),
        ("train --step-limit 2.5", "--step-limit must be a whole number"),
        ("train --explore 1:0", "START:END:EPISODES"),
        ("train --episodes -1", "--episodes must be from 0"),
        ("train --episodes", "'--episodes' requires"),
        ("train --seed [bold]x", "--seed must be a number, not '[bold]x'"),
        ("train --epsilon 0.1", "Type --explore instead."),
        ("train --epochs 5", "Type --episodes instead."),
        ("train --moves up,dwon", "--moves: There is no move called 'dwon'. Did you mean 'down'?"),
        ("train --start 0,1", "wall"),
        ("train --goal 15,15", "off the board"),
        ("train --start 3", "--start takes a row and a column"),
        ("train --exit 0,9", "--exit takes a square and its reward"),
        ("train --wall 1", "--wall says how to read a map file"),
        ("train --save nowhere/pup.json", "cannot be written"),
        ("train maze.dat --save maze.dat", "is not a saved agent"),
        ("train --save pup.csv", "end the name with .json"),
        ("solve --gamma 2", "--gamma must be from 0 to 1"),
        ("solve --explore 1", "No such option: --explore"),
        ("compare --explore 0,2", "--explore must be from 0 to 1"),
        ("compare --runs 0", "--runs must be from 1"),
        ("compare --runs 100000 --explore 0,1", "more than 100,000 runs"),
        ("compare --y-limits 5", "--y-limits takes two numbers"),
        ("compare --y-limits 5,1", "--y-limits"),
        ("compare --measure regert", "Did you mean 'regret'"),
        ("compare --machine each", "--machine is not a setting"),
        ("compare --save chart.png", "--save needs a name that ends in"),
        ("compare maze.csv --save maze.csv", "the map itself"),
        ("--port 70000", "0 to 65535"),
        ("--no-browser train", "cannot come before a command"),
        ("pack", "FOLDER"),
    ],
)
def test_bad_input_gets_one_message_and_changes_nothing(mazepup, line, message):
    for name, text in FILES.items():
        Path(name).write_text(text)
    result = mazepup(line)
    assert (result.code, result.out) == (2, "")
    assert message in result.error
    assert result.error.count("\n") == 1
    assert {path.name: path.read_text() for path in Path().iterdir()} == FILES


@pytest.mark.parametrize("line", ["solve maze.txt", "train --help"])
def test_a_console_that_knows_only_ascii_is_fine(tmp_path, line):
    (tmp_path / "maze.txt").write_text("迷路\n█S.G█", encoding="utf-8")
    command, environment = [sys.executable, "-m", "mazepup", *line.split()], os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"step" in done.stdout


@pytest.mark.parametrize("line", ["solve", "--help"])
def test_a_closed_pipe_is_no_error_to_report(line):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([sys.executable, "-m", "mazepup", line], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert done.stderr == b""
