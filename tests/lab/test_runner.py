"""Running a pupil's program, and the screen that holds their programs."""

import json

import pytest

from mazepup.lab.app import App
from mazepup.lab.runner.box import CodeBox
from mazepup.lab.runner.examples import examples
from mazepup.lab.runner.running import run
from mazepup.lab.screen import Event
from mazepup.lab.screens.python.screen import open_program
from mazepup.pictures.outputs import film


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(film, "duration", lambda length: 0)  # Films are not waited for.


def shown(code):
    pieces = []
    return run({"code": code}, lambda piece: "started" in piece or pieces.append(piece)), pieces


def printed(pieces):
    return "".join(piece.get("text", "") for piece in pieces)


@pytest.mark.parametrize(
    ("code", "line", "words"),
    [
        ("x = 1\nprint(\u201chi\u201d)", 2, "curly quotes"),
        ('print("hi\u201d)', 1, "curly quotes"),
        ("if True:\nprint(1)", 2, "spaces at the start"),
        ("print(1)\nreturn 5", 2, "cannot read"),
        ("def half(x):\n    return x / 0\nhalf(1)", 2, "divides by zero"),
        ("\nname = input('Who?')", 2, "input() does not work"),
        ("import numpyy", 1, "not in the lab"),
        ("def down():\n    down()\ndown()", 2, "calling itself"),
        ("from mazepup import *\nagent = Agent(Maze())\nagent.explore = 15", 3, "15"),
        ("from mazepup import *\ndef rule(a, b, c, d, e):\n    return f\nAgent(Maze(), rule=rule).train(1)", 3, "name"),
    ],
)
def test_a_mistake_is_put_on_the_pupils_line_in_plain_words(code, line, words):
    result, pieces = shown(code)
    assert result["mistake"].line == line
    assert words in result["mistake"].words
    assert ".py" not in result["mistake"].python_says
    assert pieces == []


def test_print_draws_pictures_among_the_words():
    _, pieces = shown("from mazepup import Maze\nprint('Here', 'is', Maze('X1Y'), 'end', sep='-')\n1 + 1")
    assert printed(pieces) == "Here-is\nend\n2\n"
    assert "<svg" in pieces[4]["html"]


def test_after_too_much_printing_the_last_line_is_still_shown():
    result, pieces = shown("for i in range(100_000): print(i)\nprint('answer')")
    lines = printed(pieces).split()
    assert lines[:5000] == [str(i) for i in range(5000)]
    assert (len(lines) < 5100, lines[-2:], "mistake" in result) == (True, ["99999", "answer"], False)


@pytest.mark.parametrize("name", examples())
def test_every_example_runs_and_draws(name):
    result, pieces = shown(examples()[name])
    assert "mistake" not in result
    assert any("html" in piece for piece in pieces)


def test_the_rule_to_edit_is_the_real_one():
    names = {}
    exec(examples()["Change the rule"].partition("agent =")[0], names)
    assert names["my_rule"](2, -1, 10, 0.25, 0.9) == 3.5  # A quarter of the way from 2 to -1 + 0.9 * 10.


def test_a_check_and_saved_files_come_back_from_the_run():
    app, verdicts = App("python"), []
    code = "answer = 42\nwith open('a.txt', 'w') as file: file.write('hi')"
    box = CodeBox(app, "box", code, check="operator:getitem", data="answer", on_verdict=verdicts.append)
    box.run()
    box.ended(Event(json.dumps(run(app.effects[-1]["job"], print))))
    assert (verdicts, box.files) == ([None, 42], {"a.txt": "hi"})


def run_in(folder, box, code, monkeypatch):
    """Run a program as the lab does: in a new worker, whose folder is empty."""
    folder.mkdir()
    monkeypatch.chdir(folder)
    pieces = []
    box.edit(Event(code))
    box.run()
    box.ended(Event(json.dumps(run(json.loads(json.dumps(box.app.effects[-1]["job"])), pieces.append))))
    return pieces


def test_saved_files_are_there_on_later_runs_until_a_program_removes_them(tmp_path, monkeypatch):
    app = App("python")
    box, other, start = CodeBox(app, "box"), CodeBox(app, "box"), "from pathlib import Path\n"
    saving = "Path('out').mkdir()\nPath('out/a').write_bytes(bytes([0, 255]))\nPath('b').write_text('b')\n1 / 0"
    run_in(tmp_path / "1", box, start + saving, monkeypatch)
    assert set(box.files) == {"out/a", "b"}
    run_in(tmp_path / "2", box, "not python!", monkeypatch)
    reading = "print(list(Path('out/a').read_bytes()))\nPath('b').unlink()"
    assert printed(run_in(tmp_path / "3", other, start + reading, monkeypatch)) == "[0, 255]\n"
    assert other.files == {}
    assert printed(run_in(tmp_path / "4", box, start + "Path('b').exists()", monkeypatch)) == "False\n"


def test_a_file_that_is_too_big_to_keep_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("mazepup.lab.runner.files.MOST_BYTES", 10)
    box = CodeBox(App("python"), "box")
    code = "from pathlib import Path\nfor name in 'a', 'long' * 3: Path(name).write_text(name)"
    assert "longlonglong" in run_in(tmp_path / "1", box, code, monkeypatch)[-1]["note"]
    assert box.files == {"a": "a"}


@pytest.mark.parametrize("then", ["edit", "crash", "stop", "load", "edit while running"])
def test_a_verdict_goes_when_its_program_does(then):
    app, heard = App("python"), []
    box = CodeBox(app, "box", "answer = 42", check="operator:getitem", data="answer", on_verdict=heard.append)
    box.run()
    result = json.dumps(run(app.effects[-1]["job"], print))
    box.ended(Event(result))
    box.edit(Event("answer = 42"))
    assert box.verdict == heard[-1] == 42
    if then == "edit":
        box.edit(Event("answer = 4"))
    elif then == "load":
        box.load("answer = 4")
    else:
        box.run()
        if then == "edit while running":
            box.edit(Event("answer = 4"))
        box.stop() if then == "stop" else box.ended(Event("null" if then == "crash" else result))
    assert (box.verdict, heard[-1]) == (None, None)


def test_leaving_the_screen_stops_the_program():
    app = App("python")
    app.handle("box.run")
    app.go("maze")
    assert [effect["effect"] for effect in app.effects] == ["run", "end-runner", "address"]


def test_a_program_from_another_screen_replaces_only_one_that_was_not_edited():
    app = App("python")
    app.handle("box.edit", Event("mine"))
    open_program(app, "first")
    open_program(app, "second")
    app.handle("box.edit", Event("second, edited"))
    open_program(app, "third")
    assert App("python", app.work.everything()).screen.keep()["programs"] == {
        "Train a pup": "mine",
        "From the maze": "second, edited",
        "From the maze 2": "third",
    }
