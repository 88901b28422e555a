"""The lab's line to a class server. It does no input or output: the shell posts for it, and hands back each answer.

Every event is a record of its own, named by its number and this page's stream. It stays in storage until the server
has answered for it, and the server ignores a name that it has had before. So none is lost, and none counts twice.
"""

import json
import os
import re
import time
from binascii import crc32
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from mazepup.basics.markup import Markup, tag
from mazepup.lab.work.records import CLASS, Records, as_record, is_own_work

if TYPE_CHECKING:
    from mazepup.lab.app import App

SEAT, EVENT = f"{CLASS}seat", f"{CLASS}event/"
EVENT_NAME = r"[0-9]{7}\.[0-9a-f]{16}"
PROGRESS = "CourseWork@1"  # The record that the teacher's page is drawn from. The others are only kept.
SOONEST, RETRY = 0.5, 3.0  # Seconds between reports: with news, and after a failure.
KEEP_EVERY = 10.0  # Seconds between copies of work that is changing all the time, as in training.
MOST_EVENTS, MOST_LETTERS, MOST_RECORDS = 100, 1_000_000, 50  # In one report. The server keeps no more work than this.
TOO_BIG = "Some of your work is too big for the class to keep. Use Save to a file to take it to another computer."
GONE = {
    "moved": "You carried on at another computer, or you have a new pass. Type your pass to go on here.",
    "removed": "You are no longer in the class. Your work is still on this computer.",
}


class Seat(NamedTuple):
    """A pupil's place in a class, on this computer."""

    token: str
    nickname: str
    room: str
    pass_code: str
    obeyed: int = 0  # The number of the last time that the teacher sent everyone somewhere.


def fingerprint(record: str) -> int:
    """The server answers with these, so that the lab sends just the work that it lacks."""
    return crc32(record.encode())


class ClassLine:
    """Held as `app.class_line`, but only by a lab that a class server has served."""

    def __init__(self, app: "App", clock: Callable[[], float] = time.monotonic) -> None:
        self.app, self.clock = app, clock
        self.stream, self.events = os.urandom(8).hex(), 0
        self.posts = 0
        self.waiting: Callable[[int, str], None] | None = None  # What will hear the answer to the last post.
        self.reported = self.kept = self.wake = -KEEP_EVERY
        self.every = 0.0  # Seconds between reports with no news. The server says.
        self.is_lost = False
        self.stored: dict[str, int] | None = None  # The server's fingerprints, once it has answered.
        self.told: object = None  # The news in the last report that was answered.
        self.hands: dict[str, Any] | None = None  # The quiz question that is up.
        self.sent_from = "course"  # Where the pupil was before the teacher last sent them somewhere.
        self.place: list[Any] | None = None  # In the class's study.
        self.drawn: tuple[int, int] | None = None  # Which curve was last noted.
        self.has_warned = False

    @property
    def seat(self) -> Seat | None:
        """Read from its record each time, so that every tab agrees."""
        with suppress(KeyError, TypeError, ValueError):
            return Seat(**json.loads(self.app.work.records[SEAT]))
        return None

    def sit(self, seat: Seat | None) -> None:
        self.app.work.write(SEAT, seat and as_record(seat._asdict()))

    def note(self, kind: str, place: str, **details: Any) -> None:
        """Queue an event."""
        if self.seat:
            before = [int(key.removeprefix(EVENT).partition(".")[0]) for key in self.queued()[-1:]]
            self.events = max([self.events, *before]) + 1  # After a reload, it goes behind those still waiting.
            event = {"kind": kind, "place": place, **details}
            self.app.work.write(f"{EVENT}{self.events:07}.{self.stream}", as_record(event))

    def queued(self) -> list[str]:
        return sorted(key for key in self.app.work.records if re.fullmatch(EVENT + EVENT_NAME, key))

    def work(self) -> Records:
        """The work that the class keeps: progress first, and then as much as fits, smallest first."""
        records = {
            key: record for key, record in self.app.work.records.items() if is_own_work(key) and record.isascii()
        }
        fitting, room = {}, MOST_LETTERS
        for key in sorted(records, key=lambda key: (key != PROGRESS, len(records[key])))[:MOST_RECORDS]:
            if len(records[key]) <= room:
                fitting[key], room = records[key], room - len(records[key])
        if len(fitting) < len(records) and not self.has_warned:
            self.has_warned = True
            self.app.say(TOO_BIG, stays=True)
        return fitting

    def unsent(self) -> Records:
        return {
            key: record for key, record in self.work().items() if (self.stored or {}).get(key) != fingerprint(record)
        }

    @property
    def is_behind(self) -> bool:
        """Whether anything has yet to reach the class."""
        return bool(self.queued() or self.unsent())

    def post(self, path: str, sent: dict[str, Any], hear: Callable[[int, str], None]) -> None:
        """Any earlier post's answer will be ignored."""
        seat, self.posts, self.waiting = self.seat, self.posts + 1, hear
        self.app.ask_shell("post", number=self.posts, path=path, token=seat.token if seat else "", body=as_record(sent))

    def hear(self, number: int, status: int, text: str) -> bool:
        """Take a message from the shell, and say whether the page may have changed. Number 0 is only a wake-up."""

        def looks() -> object:
            return self.seat, self.hands, self.place, self.is_lost, list(self.app.notices), self.app.route

        before = looks()
        if number == 0:
            self.wake = 0
        elif number == self.posts and (hear := self.waiting):
            self.waiting = None
            hear(status, text)
        return looks() != before or self.app.name == "join"

    def news(self) -> object:
        """What the teacher should see at once. Before the first answer, it is not known what work the server lacks."""
        return self.app.route, self.app.work.records.get(PROGRESS), self.stored is None

    def tend(self) -> None:
        """Called after every message: report if it is time, or else ask to be woken when it will be."""
        if self.waiting or not self.seat:
            return
        from mazepup.lab.work.class_events import note_curve

        note_curve(self)
        now, has_news = self.clock(), self.queued() or self.told != self.news()
        due = self.reported + (RETRY if self.is_lost else SOONEST if has_news else self.every)
        if now >= due:
            self.report(with_all_work=now >= self.kept + KEEP_EVERY or not self.app.busy())
        elif due != self.wake:
            self.wake = due
            self.app.ask_shell("wake", seconds=due - now)

    def report(self, *, with_all_work: bool) -> None:
        keys, route, events = self.queued()[:MOST_EVENTS], self.app.route, {}
        for key in keys:
            events[key.removeprefix(EVENT)] = self.app.work.records[key]
        work = {key: record for key, record in self.unsent().items() if with_all_work or key == PROGRESS}
        self.reported = self.clock()
        if with_all_work:
            self.kept = self.reported
        sent = {"route": "/".join(route.split("/")[:2])[:80], "events": events}
        token, news = self.seat and self.seat.token, self.news()

        def answered(status: int, text: str) -> None:
            if (seat := self.seat) and seat.token == token:
                self.told = news
                self.take_answer(seat, keys, status, text)

        self.post("report", sent | {"work": {} if self.stored is None else work}, answered)

    def take_answer(self, seat: Seat, keys: list[str], status: int, text: str) -> None:
        answer = read_answer(status, text)
        self.is_lost = not answer
        if not answer:
            return
        for key in keys:
            self.app.work.write(key, None)
        if answer["gone"] == "removed" or (answer["gone"] and not self.queued()):
            self.leave(answer["gone"])
        if answer["gone"]:
            return
        self.stored, self.every, self.hands = answer["stored"], answer["every"], answer["hands"]
        if answer["study"] != self.place:
            self.take_place(answer["study"])
        if answer["order"] > seat.obeyed:
            self.sit(seat._replace(obeyed=answer["order"]))
            if answer["go"] and self.app.route != answer["go"]:
                self.sent_from = self.app.route
                self.app.menu.close()
                self.app.go(answer["go"])
                self.app.say("Your teacher has sent everyone here. Your work is safe.")

    def take_place(self, place: list[Any] | None) -> None:
        """The class draws each pupil's place in its study."""
        from mazepup.course.study.part import Place
        from mazepup.lab.screens.course.work import CourseWork

        self.place = place
        self.app.shared(CourseWork).progress.study.join(Place(*place or (None, "")))
        self.app.work.keep()

    def leave(self, why: str) -> None:
        self.sit(None)
        for key in self.queued():
            self.app.work.write(key, None)
        self.stored = self.hands = None
        if why == "moved":  # What is left here is stale, and is not for whoever joins next.
            self.app.work.swap({}, "Before you carried on at another computer")
            self.app.go("join")
        self.app.say(GONE[why], stays=True)

    def take_seat(self, answer: dict[str, Any]) -> None:
        """Begin in a class, with any work that it has kept."""
        if answer["work"]:
            self.app.work.swap(answer["work"], "Before you carried on in your class")
        self.sit(Seat(answer["token"], answer["nickname"], answer["room"], answer["pass_code"], answer["order"]))
        self.stored = {key: fingerprint(record) for key, record in answer["work"].items()}
        self.told, self.is_lost, self.place, self.drawn = None, False, None, None
        self.app.restart()

    def parting_words(self) -> Markup | None:
        """What starting afresh would mean for the pupil's place in the class."""
        if (seat := self.seat) is None:
            return None
        if self.is_lost and self.is_behind:
            rest = "The class cannot be reached, so it does not have your latest work. Save to a file first."
        else:
            rest = "The class keeps your work, and your pass brings it back."
        return tag("p", f"It also takes {seat.nickname} off this computer. {rest}")

    def before_erasing(self) -> None:
        """Send what is left, as the pupil goes."""
        if self.seat:
            self.app.work.keep()
            self.report(with_all_work=True)
        self.stored = self.hands = self.waiting = None


def read_answer(status: int, text: str) -> dict[str, Any] | None:
    """Only the class server's own answer counts. A school's filter may answer in its place, with a page."""
    with suppress(ValueError):
        answer = json.loads(text)
        if status in (200, 401) and isinstance(answer, dict) and answer.get("mazepup") == 1:
            return answer
    return None
