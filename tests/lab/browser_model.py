"""A stand-in for the browser and the shell (web/src), in plain Python. Each tab drives a real Bridge.

    server = ClassServer(tmp_path)       # Optional. `server.state` is "up", "down", "hung" or "deaf".
    computer = Computer(server)          # `computer.room` is how many letters its storage holds.
    tab = computer.visit("maze")         # A new tab, which is a new visit.
    tab.click("Train")                   # Or tab.press("run.train"). Both wait for the run to end.
    tab.reload(), tab.close(), computer.wait(10)

Messages between the tabs, storage and the server are delivered before each call returns. Inside `with computer.slow():`
they wait, as they do for a moment in a real browser. Nothing is posted until `computer.wait()` or `computer.settle()`.
"""

import asyncio
import json
import re
from collections import deque
from contextlib import contextmanager
from html import unescape

from mazepup.lab.shell.bridge import Bridge

PATIENCE = 20  # Seconds until the shell gives up on a post.
MOST_PARTING_BYTES = 65_536


class ClassServer:
    """The real class server, called with no socket. It has one class, whose code is `code`."""

    def __init__(self, folder):
        self.seconds, self.state, self.store = 1_800_000_000.0, "up", None
        self.heard = []  # The path and the body of each post that has reached it.
        self.start(folder)

    def now(self):
        return self.seconds

    def pass_time(self, seconds):
        self.seconds += seconds

    def start(self, folder):
        """Start again with this as `--data`."""
        from mazepup.classroom.school import School
        from mazepup.classroom.server import make_app
        from mazepup.classroom.store import Store

        self.close()
        self.store = Store(folder)
        self.school = School(self.store, "http://127.0.0.1/", self.now)
        self.app = make_app(self.school, "<html lang=en>")
        self.code = (self.store.rooms() or [self.add_class("8B")])[0].code

    def close(self):
        if self.store:
            self.store.db.close()

    def add_class(self, name):
        with self.store.db:
            return self.store.room(self.store.add_room(name, self.school.today))

    def pupil(self, nickname):
        return self.store.pupils("nickname = ?", nickname)[0]

    def work_of(self, nickname):
        return self.store.work(self.pupil(nickname))

    def remove(self, nickname):
        self.store.delete("pupils", "nickname = ?", nickname)

    def new_pass(self, nickname):
        with self.store.db:
            return self.store.new_pass(self.pupil(nickname))

    def post(self, path, body, token):
        """Give the status and the text, or None for no answer. When it is "deaf", the post arrives all the same."""
        if self.state in ("down", "hung"):
            return (0, "") if self.state == "down" else None
        self.heard.append((path, body))
        sent = []

        async def receive():
            return {"type": "http.request", "body": body.encode()}

        async def send(message):
            sent.append(message)

        headers = [(b"authorization", f"Bearer {token}".encode()), (b"host", b"127.0.0.1")]
        request = {"type": "http", "method": "POST", "path": f"/{path}", "query_string": b"", "headers": headers}
        asyncio.run(self.app(request | {"client": ("127.0.0.1", 1)}, receive, send))
        answer = sent[0]["status"], b"".join(message.get("body", b"") for message in sent).decode()
        return None if self.state == "deaf" else answer


class Computer:
    """One browser profile. `released` is what version 0.1.0 left in its localStorage, with or without "mazepup:"."""

    def __init__(self, server=None, *, room=float("inf"), released=None, is_blocked=False):
        self.server, self.room, self.is_blocked = server, room, is_blocked
        self.released = {key.removeprefix("mazepup:"): record for key, record in (released or {}).items()}
        self.rows = {}  # IndexedDB: the text and the mark under each path.
        self.notes = []  # What closing tabs had yet to store.
        self.tabs = []
        self.is_online, self._is_slow = True, False

    def visit(self, route=""):
        tab = Tab(self)
        tab.start(route, "")
        return tab

    @property
    def stored(self):
        """The text under each path."""
        return {path: text for path, (text, _) in self.rows.items()}

    @property
    def used(self):
        return sum(len(text) for text, _ in self.rows.values())

    def folder(self, folder):
        return {path: text for path, text in self.stored.items() if path.startswith(f"{folder}/")}

    def store(self, changes, writer=None):
        """Make every change or none, as storage.ts does. Give where copies were moved aside, or None if it is full."""
        rows, asides = dict(self.rows), []
        for change in changes:
            path = change["path"]
            if "over" in change and path in rows and rows[path][1] not in change["over"]:
                rows[change["aside"]] = rows[path]
                asides.append(change["aside"])
            rows.pop(path, None)
            if change["text"] is not None:
                rows[path] = change["text"], change["mark"]
        if sum(len(text) for text, _ in rows.values()) > max(self.room, self.used):
            return None
        self.rows = rows
        for tab in self.tabs:
            if tab is not writer:
                tab.jobs.append((tab.tell_of, [change["path"] for change in changes]))
        return asides

    @contextmanager
    def slow(self):
        self._is_slow = True
        try:
            yield
        finally:
            self._is_slow = False
        self.deliver()

    def deliver(self):
        """Let storage and the tabs finish talking."""
        for _ in range(0 if self._is_slow else 2000):
            busy = [tab for tab in self.tabs if tab.jobs]
            if not busy:
                return
            for tab in busy:
                job, given = tab.jobs.popleft()
                job(given)
        assert self._is_slow, "The tabs never stop talking."

    def settle(self):
        """Carry every post and its answer too, with no time passing."""
        self.deliver()
        while waiting := [tab for tab in self.tabs if tab.posts]:
            for tab in waiting:
                tab.carry()
            self.deliver()

    def wait(self, seconds=12):
        """Let time pass for the class. Runs do not move on: see `Tab.run`."""
        self.settle()
        for _ in range(seconds if self.server else 0):
            self.server.pass_time(1)
            for tab in list(self.tabs):
                tab.wake()
            self.settle()


class Tab:
    """`app` is its App. `effects` has all that it has asked the shell for. Any fault in Python fails the test."""

    def __init__(self, computer):
        self.computer = computer

    def start(self, route, owner):
        computer = self.computer
        self.jobs, self.posts, self.timers, self.effects = deque(), deque(), {}, []
        self.address, self.watched, self.unstored, self.parting = route, {"", owner}, None, None
        computer.notes = [changes for changes in computer.notes if computer.store(changes) is None]
        stored = {} if computer.is_blocked else computer.folder("") | computer.folder(owner)
        address = "http://127.0.0.1/" if computer.server else "mazepup.html"
        start = {"route": route, "address": address, "hasClass": bool(computer.server), "owner": owner}
        self.bridge = Bridge(
            start | {"stored": stored, "released": dict(computer.released), "isBlocked": computer.is_blocked}
        )
        self.app = self.bridge.app
        if self.app.class_post:
            self.app.class_post.clock = computer.server.now
        computer.tabs.append(self)
        self.send(kind="device", reducedMotion=False)

    # What a pupil does.

    def go(self, route):
        self.address = route
        self.send(kind="route", route=route)
        return self

    def press(self, handler, value="", *, run=True, **event):
        self.send(kind="event", screen=self.reply["screen"], handler=handler, event={"value": value, **event})
        return self.run() if run else self

    def click(self, words, *, run=True):
        """Press the button, or follow the link, that has just these words. One in a dialog comes first."""
        page = self.html.partition("<dialog")[2] or self.html
        for _, attributes, inside in re.findall(r"<(button|a) ([^>]*)>(.*?)</\1>", page, re.DOTALL):
            if words_in(inside) == words:
                given = {name: unescape(value) for name, value in re.findall(r'([\w-]+)="([^"]*)"', attributes)}
                if "data-click" not in given:
                    return self.go(given["href"].removeprefix("#"))
                return self.press(given["data-click"], given.get("data-value", ""), name=given.get("name", ""), run=run)
        raise LookupError(f"Nothing to press says {words!r}: {self.words}")

    def run(self, ticks=10_000):
        """Let any run go on, to its end or for so many ticks. Then pause for long enough that heavy work is kept."""
        for _ in range(ticks):
            if self.reply["busy"]:
                self.send(kind="tick", seconds=0.25)
        if self.reply["unkept"] and not self.reply["busy"]:
            self.send(kind="keep")
        return self

    def join(self, code=None, **fields):
        """Join the class as a new pupil, from any page on which there is no question."""
        code = code or self.computer.server.code
        self.go(f"join/{code}").press("send", name="join", fields={"code": code, **fields})
        self.computer.settle()
        return self

    def type_pass(self, pass_code):
        self.go("who").press("send", name="resume", fields={"code": pass_code})
        self.computer.settle()
        return self

    def hide(self):
        self._send_parting()
        self.send(kind="hidden")

    def close(self):
        """Python hears nothing more. The browser would ask first about work that is `unkept`, so that is kept."""
        if self.reply["unkept"] and not self.reply["busy"]:
            self.send(kind="keep")
        self._send_parting()
        self.crash()
        if self.unstored:
            self.computer.notes.append(self.unstored["changes"])

    def crash(self):
        """End with no warning, as in a power cut."""
        self.computer.tabs.remove(self)

    def reload(self):
        self.close()
        self.start(self.address, self.reply["owner"])
        return self

    # What they see.

    @property
    def html(self):
        """The page, put together from the parts that the shell was sent."""

        def filled(name):
            return re.sub(r'data-part="([^"]*)"[^>]*>', lambda part: part[0] + filled(part[1]), self.bridge.sent[name])

        return filled("")

    @property
    def words(self):
        return words_in(self.html)

    @property
    def nickname(self):
        owner = self.app.owners.present
        return owner and owner.nickname

    @property
    def seat(self):
        owner = self.app.owners.present
        return owner and owner.seat

    # The shell.

    def send(self, **message):
        self._hear(message)
        self.computer.deliver()
        return self.reply

    def _hear(self, message):
        reply = self.reply = json.loads(json.dumps(self.bridge.receive(json.loads(json.dumps(message)))))
        assert reply["faults"] == [], reply["faults"][0]
        self.watched.add(reply["owner"])
        if reply["store"]:
            self.unstored = reply["store"]
            self.jobs.append((self._write, reply["store"]))
        for effect in reply["effects"]:
            self.effects.append(effect)
            match effect["effect"]:
                case "address":
                    self.address = effect["route"]
                case "read":
                    self.jobs.append((self._read, effect["folder"]))
                case "post":
                    self.posts.append(effect)
                case "wake":
                    self.timers[0] = self.computer.server.now() + effect["seconds"]
                case "parting":
                    self.parting = effect
                case "drop-released":
                    for key in effect["keys"]:
                        self.computer.released.pop(key, None)

    def _write(self, batch):
        if batch is not self.unstored:
            return
        asides = self.computer.store(batch["changes"], self)
        if asides is None:
            self._hear({"kind": "not-stored", "number": batch["number"], "why": "full", "paths": [*self.computer.rows]})
        else:
            self.unstored = None
            self._hear({"kind": "stored", "number": batch["number"]})
            self.tell_of(asides)

    def _read(self, folder):
        self.watched.add(folder)
        self._hear({"kind": "records", "stored": self.computer.folder(folder), "whole": folder})

    def tell_of(self, paths):
        stored = self.computer.stored
        if news := {path: stored.get(path) for path in paths if path.partition("/")[0] in self.watched}:
            self._hear({"kind": "records", "stored": news, "whole": None})

    def _post(self, post):
        computer = self.computer
        return computer.server.post(post["path"], post["body"], post["token"]) if computer.is_online else (0, "")

    def _send_parting(self):
        parting, self.parting = self.parting, None
        if parting and parting["body"]:
            assert len(parting["body"].encode()) <= MOST_PARTING_BYTES
            self._post(parting)

    def carry(self):
        while self.posts:
            post = self.posts.popleft()
            if answer := self._post(post):
                self.send(kind="class", number=post["number"], status=answer[0], text=answer[1])
            else:
                self.timers[post["number"]] = self.computer.server.now() + PATIENCE

    def wake(self):
        for number, due in list(self.timers.items()):
            if due <= self.computer.server.now():
                del self.timers[number]
                self.send(kind="class", number=number, status=0, text="")


def words_in(markup):
    """The text, with what is typed in any field."""
    markup = re.sub(r'<(?:input|div)[^>]* (?:value|data-code)="([^"]*)"[^>]*>', r" \1 ", markup)
    return " ".join(unescape(re.sub("<[^>]*>", " ", markup)).split())
