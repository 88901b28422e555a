"""All that a lab sends to its class server: for the pupil who is here, and for any who left with work unsent."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from mazepup.lab.work.class_line import ClassLine
from mazepup.lab.work.records import as_record
from mazepup.lab.work.roster import OWING, Seat, everyone
from mazepup.lab.work.shelf import COMPUTER
from mazepup.lab.work.work import Work

if TYPE_CHECKING:
    from mazepup.lab.app import App


class Answer(NamedTuple):
    """A status of 0 says that there was none."""

    status: int
    text: str

    @property
    def data(self) -> dict[str, Any] | None:
        """Only the class server's own answer counts. A school's filter may answer in its place, with a page."""
        with suppress(ValueError):
            data = json.loads(self.text)
            if self.status in (200, 401) and isinstance(data, dict) and data.get("mazepup") == 1:
                return data
        return None


class ClassPost:
    """Held as `app.class_post`, but only by a lab that a class server has served."""

    def __init__(self, app: "App") -> None:
        self.app = app
        self.clock: Callable[[], float] = time.monotonic
        self._lines: dict[str, ClassLine] = {}
        self._hearers: dict[int, Callable[[Answer], None]] = {}
        self._posts, self._wake, self._parting = 0, 0.0, ""
        shelf = app.owners.shelf
        for owner in everyone(shelf):
            if owner.folder != app.work.owner and OWING + owner.folder in shelf.folders[COMPUTER]:
                app.owners.read(owner.folder, partial(self._send_for, owner.folder))

    def _send_for(self, folder: str) -> None:
        self._lines.setdefault(folder, ClassLine(self, Work(self.app, self.app.owners.shelf, folder)))

    @property
    def line(self) -> ClassLine:
        """That of the pupil who is here."""
        work = self.app.work
        if work.owner not in self._lines or self._lines[work.owner].work is not work:
            self._lines[work.owner] = ClassLine(self, work)
        return self._lines[work.owner]

    def holds(self, line: ClassLine) -> bool:
        return self._lines.get(line.work.owner) is line

    def send(self, path: str, sent: dict[str, Any], hear: Callable[[Answer], None], seat: Seat | None = None) -> None:
        self._posts += 1
        self._hearers[self._posts] = hear
        self.app.ask_shell(
            "post", number=self._posts, path=path, token=seat.token if seat else "", body=as_record(sent)
        )

    def hear(self, number: int, status: int, text: str) -> bool:
        """Take a message from the shell, and say whether the page may have changed. Number 0 is only a wake-up."""
        app = self.app

        def looks() -> object:
            line = self.line
            state = line.seat, line.hands, line.place, line.is_lost, line.is_unknown
            return state, list(app.notices), app.route, app.times_caught_up

        before = looks()
        if number == 0:
            self._wake = 0
        elif hear := self._hearers.pop(number, None):
            hear(Answer(status, text))
        return looks() != before or app.name in ("join", "who") or app.menu.question is not None

    def tend(self) -> None:
        """Called after every message: report if it is time, or else ask to be woken when it will be."""
        present, times = self.line, []
        for folder, line in list(self._lines.items()):
            is_done = line is not present and not line.is_waiting and not (line.seat and line.has_more)
            if is_done:
                line.note_owing()
                del self._lines[folder]
            elif (due := line.tend()) is not None:
                times.append(due)
        if times and min(times) != self._wake:
            self._wake = min(times)
            self.app.ask_shell("wake", seconds=self._wake - self.clock())
        if (body := present.parting()[1]) != self._parting:
            self._parting, seat = body, present.seat
            self.app.ask_shell("parting", path="report", token=seat.token if seat else "", body=body)
