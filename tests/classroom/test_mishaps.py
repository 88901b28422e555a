"""The real command, killed mid-lesson; and labs that lose the network."""

import json
import re
import signal
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from mazepup.classroom.store import Store
from mazepup.cli import run

OWN = Path(__file__).parents[2] / "examples" / "own-lessons"


@pytest.fixture
def start(tmp_path):
    running = []

    def start(port, *more):
        line = f"-m mazepup class --no-browser --host 127.0.0.1 --port {port} --data"
        process = subprocess.Popen(
            [sys.executable, *line.split(), tmp_path, *more],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        running.append(process)
        said = ""
        while "Ctrl-C" not in said and (line := process.stdout.readline()):
            said += line
        return process, said

    yield start
    for process in running:
        process.kill()
        process.wait()
        process.stdout.close()


def vote(laptop, number):
    """An event that says which one it is."""
    laptop.line.note("curve", "maze", points=[[1, number]])
    laptop.send(kind="keep")


def votes_in(store):
    curves = store.all("SELECT details FROM events WHERE kind = 'curve' AND place = 'maze' ORDER BY id")
    return [json.loads(details)["points"][0][1] for (details,) in curves]


def test_killing_the_server_loses_no_event_counts_none_twice_and_logs_nothing(start, client_of, tmp_path):
    process, said = start(0, "--lessons", OWN)
    port, secret = re.search(r"http://127.0.0.1:(\d+)/teacher#key=(\S+)", said).groups()
    client = client_of(int(port), secret)
    assert f"{client.code()} is the code for My class" in said
    assert "The school run" in client.view("1/pupils")
    laptop, lab = client.pupil(), client.ask("/").headers["etag"]
    for number in range(12):
        client.is_heard = number < 4  # From then on, the server takes events but the lab never hears so.
        if number == 8:
            process.kill()
            assert process.communicate()[0] == ""
        vote(laptop, number)
        laptop.sync(1)
    laptop.answer("gamma", gamma=0.9)
    process, again = start(port)
    assert said.endswith(f"can take a few seconds.\nYour lessons from {OWN} are in the lab.\n{again}")
    assert client.ask("/").headers["etag"] != lab
    client.is_heard = True
    laptop.reload().sync(3)
    assert not laptop.line.is_behind
    client.ask("/join", "{")
    client.ask("/nowhere?name=Jo")
    process.send_signal(signal.SIGINT)
    assert (process.communicate(timeout=60)[0], process.returncode) == ("", 0)

    (file,) = tmp_path.iterdir()
    assert file.stat().st_mode & 0o077 == 0
    for telltale in ("127.0.0.1", "Telltale", laptop.line.seat.token, laptop.line.seat.pass_code.replace("-", "")):
        assert telltale.encode() not in file.read_bytes()
    store = Store(tmp_path)
    with closing(store.db):
        assert votes_in(store) == list(range(12))
        assert store.one("SELECT count(*) FROM events WHERE kind = 'try'") == 1
        assert json.loads(store.one("SELECT record FROM work WHERE name = 'CourseWork@1'"))["records"]["gamma"]["level"]


def test_ten_minutes_offline_with_a_reload_and_a_second_tab(server):
    laptop = server.pupil()
    laptop.computer.is_online = False
    for number in range(120):  # One every five seconds, which is more than one report holds.
        if number == 50:
            laptop.reload()
        vote(laptop, number)
        laptop.sync(1)
    assert "cannot be reached" in laptop.shown
    assert "0 of 1 pupil here" in server.view("1/pupils")
    other_tab = laptop.computer.visit().type_pass(laptop.seat.pass_code)
    laptop.computer.is_online = True
    laptop.computer.wait()
    assert [tab.app.class_line.queued() for tab in (laptop, other_tab)] == [[], []]
    assert votes_in(server.stop()) == list(range(120))


def test_a_filters_page_is_not_taken_for_the_servers_answer(server):
    laptop = server.pupil()
    vote(laptop, 1)
    for status, text in ((200, "<h1>Sign in to the Wi-Fi</h1>"), (401, '{"error": "proxy"}'), (200, "[]")):
        server.ahead += 5
        laptop.send(kind="class", number=0, status=0, text="")
        laptop.send(kind="class", number=laptop.posts.pop()["number"], status=status, text=text)
        assert laptop.line.seat
        assert len(laptop.line.queued()) == 1


def test_the_command_says_what_is_wrong(tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for port, why in ((taken.getsockname()[1], "is in use"), (70000, "0 to 65535")):
            assert run(["class", "--host", "127.0.0.1", "--port", str(port), "--data", str(tmp_path)]) == 2
            assert why in capsys.readouterr().err
    hidden = "import sys; sys.modules['fastapi'] = None; from mazepup.cli import main; main()"
    options = "class", "--host", "127.0.0.1", "--data", tmp_path
    done = subprocess.run([sys.executable, "-c", hidden, *options], capture_output=True, text=True, timeout=120)
    assert (done.returncode, "install fastapi" in done.stderr, "Traceback" in done.stderr) == (2, True, False)
