"""One pupil's line to a class server. It does no input or output: the shell posts for it, and hands back each answer.

Every event is a record of its own, named by its number and this page's stream. It stays in storage until the server
has answered for it, and the server ignores a name that it has had before. So none is lost, and none counts twice.
"""

import os
import re
from typing import TYPE_CHECKING, Any

from mazepup.basics.messages import deferred, phrase
from mazepup.lab.work.class_copy import PROGRESS, ClassCopy
from mazepup.lab.work.earlier import TWO_COPIES
from mazepup.lab.work.records import CLASS, as_record, is_own_work
from mazepup.lab.work.roster import OWING, Seat, enrol, owner_of
from mazepup.lab.work.shelf import COMPUTER
from mazepup.lab.work.work import Work

if TYPE_CHECKING:
    from mazepup.lab.work.class_post import Answer, ClassPost

EVENT = f"{CLASS}event/"
TOLD = f"{CLASS}told"  # The key of the newest Earlier work from two computers that the pupil has been told of.
EVENT_NAME = r"[0-9]{7}\.[0-9a-f]{16}"
SOONEST, RETRY = 0.5, 3.0  # Seconds between reports: with news, and after a failure.
KEEP_EVERY = 10.0  # Seconds between copies of work that is changing all the time, as in training.
MOST_EVENTS = 100  # In one report.
PARTING_LETTERS = 60_000  # A browser sends at most 64 KiB for a page that is closing.
UNKNOWN = deferred("The class does not know you just now. Tell your teacher. Your work is still on this computer.")


class ClassLine:
    """The present pupil's is `app.class_line`, in a lab that a class server has served.

    A pupil who has left keeps a line until the class has their work. Such a line never touches the screen.
    """

    def __init__(self, post: "ClassPost", work: Work) -> None:
        self.app, self.post, self.work = post.app, post, work
        self._copy: ClassCopy | None = None
        self.stream, self.events = os.urandom(8).hex(), 0
        self.is_waiting = False
        self.reported = self.kept = float("-inf")
        self.every = 0.0  # Seconds between reports with no news. The server says.
        self.is_lost = False  # The latest report had no answer.
        self.is_unknown = False  # The pupil was removed, or the server was started on another folder.
        self.has_tried_pass = self.has_warned = False
        self.told: object = None  # The news in the last report that was answered.
        self.hands: dict[str, Any] | None = None  # The quiz question that is up.
        self.sent_from = "course"  # Where the pupil was before the teacher last sent them somewhere.
        self.place: list[Any] | None = None  # In the class's study.
        self.drawn: tuple[int, int] | None = None  # Which curve was last noted.

    @property
    def copy(self) -> ClassCopy:
        """Made only once there is a seat, since it writes notes."""
        self._copy = self._copy or ClassCopy(self.work)
        return self._copy

    @property
    def is_present(self) -> bool:
        return self.work is self.app.work

    @property
    def seat(self) -> Seat | None:
        """Read from its record each time, so that every tab agrees."""
        owner = owner_of(self.work.shelf, self.work.owner)
        return owner.seat if owner else None

    def sit(self, seat: Seat) -> None:
        if owner := owner_of(self.work.shelf, self.work.owner):
            enrol(self.work.shelf, owner._replace(seat=seat))

    def note(self, kind: str, place: str, **details: Any) -> None:
        """Queue an event."""
        if self.seat:
            before = [int(key.removeprefix(EVENT).partition(".")[0]) for key in self.queued()[-1:]]
            self.events = max([self.events, *before]) + 1  # After a reload, it goes behind those still waiting.
            event = {"kind": kind, "place": place, **details}
            self.work.write(f"{EVENT}{self.events:07}.{self.stream}", as_record(event))

    def queued(self) -> list[str]:
        waiting = (key for key in self.work.records if key.startswith(EVENT))
        return sorted(key for key in waiting if re.fullmatch(EVENT + EVENT_NAME, key))

    @property
    def is_behind(self) -> bool:
        """Whether there is anything here that the class has not confirmed."""
        return bool(self.queued()) or not self.copy.is_confirmed

    @property
    def has_more(self) -> bool:
        """Whether another report could do any good."""
        copy = self.copy
        return not self.is_unknown and bool(copy.stored is None or self.queued() or copy.to_send() or copy.to_fetch())

    # Reporting.

    def news(self) -> object:
        """What the teacher should see at once. Before the first answer, it is not known what work the server lacks."""
        return self.app.route, self.work.records.get(PROGRESS), self.copy.stored is None

    def note_owing(self) -> None:
        """Tell whoever next opens the lab here whether there is anything of this pupil's to send."""
        is_owing = self.seat and (self.queued() or self.copy.unagreed())
        self.work.shelf.write(COMPUTER, OWING + self.work.owner, "1" if is_owing else None)

    def tend(self) -> float | None:
        """Report if it is time. Otherwise give the time at which it will be."""
        if not self.seat:
            return None
        self.note_owing()
        if self.is_waiting:
            return None
        if self.is_present and not self.app.busy():
            from mazepup.lab.work.class_events import note_curve

            note_curve(self)
        has_news = not self.is_present or self.queued() or self.told != self.news() or self.copy.to_fetch()
        due = self.reported + (RETRY if self.is_lost or self.is_unknown else SOONEST if has_news else self.every)
        if (now := self.post.clock()) < due:
            return due
        self.report(with_all_work=now >= self.kept + KEEP_EVERY or not (self.is_present and self.app.busy()))
        return None

    def _report_of(self, events: list[str], records: list[str]) -> dict[str, Any]:
        route = "/".join(self.app.route.split("/")[:2])[:80] if self.is_present else None
        named = {key.removeprefix(EVENT): self.work.records[key] for key in events}
        return {"route": route, "events": named, **self.copy.offer(records)}

    def report(self, *, with_all_work: bool) -> None:
        """Nothing of the pupil's goes until the class has said that it knows them."""
        copy, news, before = self.copy, self.news(), self.seat
        events = [] if copy.stored is None else self.queued()[:MOST_EVENTS]
        records = [key for key in copy.to_send() if with_all_work or key == PROGRESS]
        copy.note_offers(records)
        self.reported, self.is_waiting = self.post.clock(), True
        if with_all_work:
            self.kept = self.reported

        def answered(answer: "Answer") -> None:
            self.is_waiting, self.told = False, news
            if seat := self._still_seated(before):
                self.take_answer(seat, events, answer.data)

        self.post.send("report", self._report_of(events, records) | {"wanted": copy.to_fetch()}, answered, before)

    def _still_seated(self, before: Seat | None) -> Seat | None:
        """An answer counts for nothing if the pupil has since been given another line or another seat."""
        seat = self.seat
        return seat if seat and before and seat.token == before.token and self.post.holds(self) else None

    def parting(self) -> tuple[list[str], str]:
        """A report for the shell to send by itself if the page is hidden or closed, with the records that are in it."""
        if not self.seat or self.copy.stored is None:
            return [], ""
        room, fitting, records = PARTING_LETTERS, [], self.work.records | self.copy.outgoing()
        waiting = self.copy.to_send() + self.queued()[:MOST_EVENTS]
        for key in sorted(waiting, key=lambda key: 0 if key.startswith(EVENT) else len(records.get(key, ""))):
            if len(record := records.get(key, "")) < room and (size := len(as_record(record)) + 200) <= room:
                fitting.append(key)
                room -= size
        events, work = (
            [key for key in fitting if key.startswith(EVENT)],
            [key for key in fitting if not key.startswith(EVENT)],
        )
        return work, as_record(self._report_of(events, work)) if fitting else ""

    def hurry(self) -> None:
        """The page is hidden, so the shell has sent the parting report. The rest follows at once."""
        if self.seat:
            self.copy.note_offers(self.parting()[0])
            self.reported = self.kept = float("-inf")

    # Answers.

    def take_answer(self, seat: Seat, events: list[str], answer: dict[str, Any] | None) -> None:
        self.is_lost = answer is None
        if answer is None or answer["gone"]:
            self.copy.stored = None
            if answer:
                self.be_unknown(seat, answer["gone"])
            return
        if self.is_unknown and self.is_present:
            self.app.notices = [notice for notice in self.app.notices if notice.text != phrase(UNKNOWN)]
        self.is_unknown, self.every = False, answer["every"]
        for key in events:
            self.work.write(key, None)
        if seat.mark == seat.released_mark:
            self.copy.build_on_released(answer)
        self.copy.take(answer)
        if self.is_present:
            self.show(seat, answer)

    def show(self, seat: Seat, answer: dict[str, Any]) -> None:
        app, self.hands = self.app, answer["hands"]
        if not self.has_warned and any(map(is_own_work, self.copy.too_big())):
            self.has_warned = True
            words = phrase(
                "Some of your work is too big for the class to keep. Use Save to a file to take it to another computer."
            )
            app.say(words, stays=True)
        app.catch_up()
        self.tell_of_copies()
        if answer["study"] != self.place and PROGRESS not in self.copy.to_fetch():
            self.take_place(answer["study"])
        if answer["order"] > seat.obeyed:
            self.sit(seat._replace(obeyed=answer["order"]))
            if answer["go"] and app.route != answer["go"]:
                self.sent_from = app.route
                app.menu.close()
                app.go(answer["go"])
                app.say(phrase("Your teacher has sent everyone here. Your work is safe."))

    def tell_of_copies(self) -> None:
        """Two copies may have met while the pupil was away, or on another computer. They are told once on each."""
        copies = (earlier.key for earlier in self.work.earlier() if earlier.why == "computer")
        if (newest := next(copies, "")) > self.work.records.get(TOLD, ""):
            self.work.write(TOLD, newest)
            self.app.say(phrase(TWO_COPIES), stays=True, undo=newest)

    def take_place(self, place: list[Any] | None) -> None:
        """The class draws each pupil's place in its study."""
        from mazepup.course.study.part import Place
        from mazepup.lab.screens.course.work import CourseWork

        self.place = place
        self.app.shared(CourseWork).progress.study.join(Place(*place or (None, "")))
        self.work.keep()

    def be_unknown(self, seat: Seat, why: str) -> None:
        """Nothing is dropped. A pupil who was removed looks just like one whose server is on the wrong folder."""
        self.is_unknown, self.hands = True, None
        if not seat.pass_code:
            self.shut_out()
        if self.has_tried_pass or not seat.pass_code or not (self.is_present or why == "pass"):
            return
        self.has_tried_pass = self.is_waiting = True

        def answered(answer: "Answer") -> None:
            self.is_waiting = False
            if not self._still_seated(seat):
                return
            if answer.data:
                self.take_seat(answer.data)
            elif answer.status != 404:
                self.has_tried_pass = False
            elif why != "pass":
                if self.is_present:
                    self.app.say(phrase(UNKNOWN), stays=True)
            else:
                self.sit(seat._replace(pass_code=""))
                self.shut_out()

        self.post.send("resume", {"code": seat.pass_code}, answered)

    def shut_out(self) -> None:
        if self.is_present:
            self.app.owners.leave()
            self.app.say(phrase("Your teacher has made you a new pass. Type it to carry on."), stays=True)

    def take_seat(self, answer: dict[str, Any]) -> None:
        """Begin in a class, or carry on in it, with any work that it has kept."""
        self.sit(seat_in(answer))
        self.told, self.is_lost, self.is_unknown, self.reported = None, False, False, float("-inf")
        self.copy.take(answer)


def seat_in(answer: dict[str, Any]) -> Seat:
    names = {name: answer[name] for name in ("token", "nickname", "room", "pass_code")}
    return Seat(**names, obeyed=answer["order"], mark=answer["marks"][0])
