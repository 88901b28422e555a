"""A real class server on loopback, and real labs with no browser: the test carries each post, as the shell would."""

import http.client
import json
import re
import secrets
import threading
import time
from contextlib import ExitStack, closing
from typing import NamedTuple

import pytest
from browser_model import Computer, Tab

from mazepup.classroom.school import School
from mazepup.classroom.server import listen, make_app, make_server
from mazepup.classroom.store import Store

TINY_LAB = "<html lang=en><meta content='worker-src data:;'>"  # The real one takes seconds to put together.
AGENT = "Telltale-Browser/7"


class Answer(NamedTuple):
    status: int
    text: str
    headers: dict

    @property
    def json(self):
        return json.loads(self.text)


class Client:
    """Talks to a server on this computer."""

    def __init__(self, port, secret):
        self.port, self.secret, self.ahead = port, secret, 0.0
        self.is_heard = True  # If not, the server takes what labs post, but they get no answer.

    def now(self):
        """A clock that a test can put forward."""
        return time.time() + self.ahead

    def pass_time(self, seconds):
        self.ahead += seconds

    def post(self, path, body, token):
        try:
            answer = self.ask(f"/{path}", body, token)[:2]
        except (OSError, http.client.HTTPException):
            return 0, ""
        return answer if self.is_heard else (0, "")

    def ask(self, path, body=None, token=None, **headers):
        headers |= {"User-Agent": AGENT} | ({} if token is None else {"Authorization": f"Bearer {token}"})
        body = body if body is None or isinstance(body, str | bytes) else json.dumps(body)
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request("GET" if body is None else "POST", path, body, headers)
            reply = connection.getresponse()
            return Answer(reply.status, reply.read().decode(errors="replace"), dict(reply.headers))

    def teacher(self, path):
        answer = self.ask(f"/teacher/{path}", token=self.secret)
        assert answer.status == 200, answer.text
        return answer.text

    def view(self, route):
        return self.teacher(f"view?route={route}")

    def board(self, task):
        """Each medal and its winner, once every entry has been tried again."""
        until = time.monotonic() + 120
        while "Still to check" in (board := self.view(f"1/board/{task}")) and time.monotonic() < until:
            time.sleep(0.1)
        return re.findall('aria-label="(Gold|Silver|Bronze)".*?<b>(.*?)</b>', board.partition("room-board")[2])

    def act(self, action, value="", route="1", press=None):
        sent = {"press": press or secrets.token_hex(8), "action": action, "value": value, "route": route}
        return self.ask("/teacher/act", sent, self.secret)

    def new_pass(self, pupil, room=1):
        return re.search('room-pass">([^<]+)', self.act("new_pass", route=f"{room}/pupil/{pupil}").json["dialog"])[1]

    def code(self, room=1):
        return self.view(f"{room}/join").partition('class="room-code">')[2][:7]

    def join(self, room=1):
        answer = self.ask("/join", {"code": self.code(room)})
        assert answer.status == 200, answer.text
        return answer.json

    def report(self, seat, *events, route="maze", work=None, stream="0" * 16):
        named = {f"{at:07}.{stream}": json.dumps(event) for at, event in enumerate(events)}
        return self.ask("/report", {"route": route, "events": named, "work": work or {}}, seat["token"])

    def lab(self, route="", released=None):
        laptop = Laptop(Computer(self, released=released))
        laptop.start(route, "")
        return laptop

    def pupil(self, room=1):
        laptop = self.lab()
        laptop.press("send", name="join", fields={"code": self.code(room)})
        return laptop.sync()


class Laptop(Tab):
    """A lab on a computer of its own."""

    @property
    def line(self):
        return self.app.class_line

    def sync(self, rounds=2):
        """Let five seconds pass, some number of times."""
        for _ in range(rounds):
            self.computer.settle()
            self.computer.server.pass_time(5)
            self.send(kind="class", number=0, status=0, text="")
            self.computer.settle()
        return self

    def answer(self, task, **settings):
        """Have some settings checked in a task."""
        if self.app.route != f"task/{task}":
            self.go(f"task/{task}")
        self.app.screen.go_to(("try", 0))
        self.app.screen.trying.change(**settings)
        self.press("trying.train")

    @property
    def shown(self):
        return "".join(self.bridge.sent.values())


@pytest.fixture
def client_of():
    return Client


@pytest.fixture
def serve(tmp_path):
    """Each call stops the last server, and starts one on the same file. `.stop()` gives the store, to look in."""
    with ExitStack() as stack:

        def serve(lessons=None):
            stack.close()
            store, socket = Store(tmp_path), listen("127.0.0.1", 0)
            stack.callback(store.db.close)
            client = Client(socket.getsockname()[1], store.secret)
            client.school = School(store, f"http://127.0.0.1:{client.port}/", client.now, lessons)
            client.app = make_app(client.school, TINY_LAB)
            running = make_server(client.app)
            thread = threading.Thread(target=running.run, args=([socket],))
            thread.start()

            def stop():
                running.should_exit = True
                thread.join()
                return store

            client.stop = stack.callback(stop)
            return client

        yield serve


@pytest.fixture
def server(serve):
    """A server with one class."""
    client = serve()
    client.act("add", "8B")
    return client
