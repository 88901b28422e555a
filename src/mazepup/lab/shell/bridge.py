"""Python's end of the line to the shell: one JSON message in, one JSON reply out."""

import json
import time
import zlib
from collections.abc import Callable
from typing import Any

from mazepup.basics.errors import MazepupError
from mazepup.basics.markup import tag
from mazepup.basics.messages import deferred, phrase
from mazepup.lab.app import App
from mazepup.lab.screen import Event, File, Picture
from mazepup.lab.shell.parts import split
from mazepup.lab.work.shelf import COMPUTER, Shelf

APOLOGY = deferred("Sorry, something went wrong in mazepup. It was not your fault, and your work is still here.")
LONGEST_TICK = 0.25  # Seconds. After a closed lid, an animation goes on from where it was.
KEEP_EVERY = 1.0  # Seconds, while the screen is busy.
LIGHT_WORK = 200_000  # Letters. More than this is slow to keep, so it is kept when the presses pause.


def read_event(details: dict[str, Any]) -> Event:
    """Bytes arrive as text, one letter for each byte."""
    if details.get("cell"):
        details["cell"] = tuple(details["cell"])
    if file := details.get("file"):
        picture = None
        if seen := file.get("picture"):
            picture = Picture(seen["width"], seen["height"], zlib.decompress(seen["packed"].encode("latin-1")))
        details["file"] = File(file["name"], file["data"].encode("latin-1"), picture)
    return Event(**details)


class Bridge:
    """Runs the App for the shell, and keeps it alive whatever a screen does."""

    def __init__(self, start: dict[str, Any]) -> None:
        self.faults: list[str] = []
        self.sent: dict[str, str] = {}
        self.stalled = False  # A tick failed, so there are no more until the pupil does something.
        self.unkept = False
        self.looks_the_same = False  # The class server had no news, so the view is not drawn again.
        self.next_keep = 0.0
        self.shelf = Shelf()
        for folder in {COMPUTER, start["owner"]}:
            self.shelf.fill(folder, start["stored"])
        self.released = list(start["released"])  # The first version's keys, until they have been removed.
        if self.released:
            from mazepup.lab.work.released import take_over

            take_over(self.shelf, start["released"])
        if start["isBlocked"]:
            self.shelf.trouble = "blocked"
        given = {"address": start["address"], "has_class": start["hasClass"], "owner": start["owner"]}
        try:
            self.app = App(start["route"], shelf=self.shelf, **given)
        except Exception as error:  # One broken screen must not shut the pupil out of the others.
            self.app = App("", shelf=self.shelf, **given)
            self.apologise(error)

    def receive(self, message: dict[str, Any]) -> dict[str, Any]:
        was_busy = message["kind"] == "tick"
        self.looks_the_same = False
        try:
            self.act(message)
        except Exception as error:
            self.stalled = was_busy
            self.apologise(error)
        return self.reply(
            at_once=message["kind"] not in ("tick", "stored"), is_tick=was_busy, forced=message["kind"] == "keep"
        )

    def act(self, message: dict[str, Any]) -> None:
        app = self.app
        match message["kind"]:
            case "event" if message["screen"] == app.name or message["handler"].startswith("app."):
                self.stalled = False
                self.unkept |= message["event"].get("phase") != "hover"
                app.handle(message["handler"], read_event(message["event"]))
            case "tick" if app.busy():
                self.unkept = True
                app.tick(min(message["seconds"], LONGEST_TICK))
            case "route":
                self.stalled, self.unkept = False, True
                app.menu.close()
                app.show(message["route"])
            case "device":
                app.device_reduces_motion = message["reducedMotion"]
            case "robot" if app.robot_link:
                app.robot_link.hear(message["news"], message["data"])
            case "class" if app.class_post:
                self.looks_the_same = not app.class_post.hear(message["number"], message["status"], message["text"])
            case "say":
                app.say(message["text"])
            case "hidden":
                self.keep(soon=True, forced=True)
                if app.class_line:
                    app.class_line.hurry()
            case "returned":
                app.owners.leave()
            case "records":
                app.owners.hear(message["stored"], message["whole"])
            case "stored":
                self.looks_the_same = not self.shelf.trouble
                self.shelf.confirm(message["number"])
            case "not-stored" if self.shelf.refuse(message["number"], message["why"]) and message["why"] == "full":
                from mazepup.lab.work.making_room import make_room

                make_room(app.work, message["paths"])

    def tidy_released(self) -> None:
        from mazepup.lab.work.released import is_taken_over

        if is_taken_over(self.shelf):
            self.app.ask_shell("drop-released", keys=self.released)
            self.released = []

    def apologise(self, error: Exception) -> None:
        if isinstance(error, MazepupError):
            self.app.say(str(error))
        else:
            import traceback

            self.faults.append("".join(traceback.format_exception(error)))
            self.app.say(phrase(APOLOGY))

    def keep(self, soon: bool, forced: bool) -> None:
        began = time.monotonic()
        if self.unkept and (forced or began >= self.next_keep or (soon and self.app.work.size < LIGHT_WORK)):
            self.unkept = False
            self.app.work.keep()
            self.next_keep = began + max(KEEP_EVERY, 10 * (time.monotonic() - began))

    def reply(self, at_once: bool, is_tick: bool, forced: bool) -> dict[str, Any]:
        app, busy = self.app, False
        try:
            busy = app.busy() and not self.stalled
            run_is_over = is_tick and not busy  # Its result is kept at once, however long that takes.
            self.keep(at_once, forced or run_is_over)
            caught_up = app.times_caught_up
            app.catch_up()
            self.looks_the_same &= caught_up == app.times_caught_up
            app.owners.tend()
            if app.class_post:
                app.class_post.tend()
            if self.released:
                self.tidy_released()
        except Exception as error:
            self.apologise(error)
        try:
            parts = self.sent if self.looks_the_same else split(app.view())
        except Exception as error:
            self.apologise(error)
            busy = False
            parts = split(app.view(tag("p", phrase("This page cannot be shown. Try another one."))))
        else:
            busy = app.busy() and not self.stalled  # The view may have asked for something to be worked out.
        reply = {
            "screen": app.name,
            "route": app.route,
            "title": phrase("{title} - mazepup", title=phrase(app.screen.title)) if app.screen.title else "mazepup",
            "options": app.options,
            "parts": {name: markup for name, markup in parts.items() if self.sent.get(name) != markup},
            "gone": list(self.sent.keys() - parts.keys()),
            "effects": app.effects,
            "owner": "" if app.owners.is_asking else app.work.owner,
            "store": self.shelf.batch(),
            "unkept": self.unkept,
            "refused": self.shelf.is_refused,
            "busy": busy,
            "faults": self.faults,
        }
        self.sent, app.effects, self.faults = parts, [], []
        return reply


def connect(post: Callable[[str], None]) -> Callable[[str], None]:
    """Called once by the worker. The first message that follows must be "start"."""
    bridge: Bridge | None = None

    def receive(text: str) -> None:
        nonlocal bridge
        message = json.loads(text)
        if bridge is None:
            bridge = Bridge(message)
            message["kind"] = "device"
        post(json.dumps(bridge.receive(message)))

    return receive
