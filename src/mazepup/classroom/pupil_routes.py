"""What a pupil's lab may ask of the server. No request names a pupil: the token says whose it is."""

import json
from contextlib import suppress
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, Response
from pydantic import BaseModel, Field, JsonValue, TypeAdapter, ValidationError

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase
from mazepup.classroom.codes import CODE_LENGTH, PASS_LENGTH, digest, spaced
from mazepup.classroom.limits import Allowance
from mazepup.classroom.medals import add_entry
from mazepup.classroom.school import School
from mazepup.classroom.store import Pupil, Room
from mazepup.classroom.stuck import is_a_reason
from mazepup.course.study.part import SLIPS
from mazepup.lab.work.class_copy import LONGEST_KEY, MOST_LETTERS, MOST_RECORDS
from mazepup.lab.work.class_events import CURVE_POINTS
from mazepup.lab.work.class_line import EVENT_NAME, MOST_EVENTS
from mazepup.lab.work.joining import as_meant
from mazepup.publishing.serving import Refusal, read_body

MOST_BYTES, LONGEST_EVENT = 3 * MOST_LETTERS, 4_000
EVERY, EVERY_IN_A_QUIZ = 5, 1.5  # Seconds between reports with no news.
ORDERS_LAST = 3600  # Seconds. Next week, nobody is sent to where this lesson ended.
Name = Annotated[str, Field(max_length=LONGEST_KEY)]
Count = Annotated[int, Field(ge=0, le=10**9)]


class Typed(BaseModel, extra="forbid"):
    code: str = Field(max_length=40)


class Report(BaseModel, extra="forbid"):
    route: str | None = Field(max_length=80)  # None for a pupil who has left that computer.
    events: dict[Annotated[str, Field(pattern=f"^{EVENT_NAME}$")], str] = Field(max_length=MOST_EVENTS)
    work: dict[Name, str | None] = Field(max_length=MOST_RECORDS)
    over: dict[Name, int | None] = Field({}, max_length=MOST_RECORDS)  # The copies that `work` is meant to replace.
    wanted: list[Name] = Field([], max_length=MOST_RECORDS)


class Try(BaseModel, extra="forbid"):
    kind: Literal["try"]
    place: str
    level: int = Field(ge=0, le=3)
    why: str = ""
    reply: Count | None = None  # These two are from the first version of the lab.
    cause: str = ""
    answer: dict[str, JsonValue] | None = None


class Curve(BaseModel, extra="forbid"):
    kind: Literal["curve"]
    place: str
    points: list[tuple[Count, Count]] = Field(min_length=1, max_length=CURVE_POINTS + 4)


class Vote(BaseModel, extra="forbid"):
    kind: Literal["vote"]
    place: str = Field(pattern=r"^[0-9]{1,9}/[0-9]{1,2}$")
    said: bool


EVENT: TypeAdapter[Try | Curve | Vote] = TypeAdapter(Annotated[Try | Curve | Vote, Field(discriminator="kind")])


def token_of(request: Request) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")  # verbatim


def caller(request: Request) -> str:
    """The address, only ever to count its requests."""
    return request.client.host if request.client else ""


def answer(**fields: Any) -> Response:
    return JSONResponse({"mazepup": 1, **fields})


class PupilRoutes:
    """Only wrong codes count against an address, so a whole school behind one can join at once."""

    def __init__(self, school: School) -> None:
        self.school, self.store = school, school.store
        self.wrong_here, self.wrong_anywhere = Allowance(120, 1, school.clock), Allowance(1200, 10, school.clock)
        self.reports, self.resumes = Allowance(40, 5, school.clock), Allowance(10, 0.1, school.clock)
        self.router = APIRouter()
        for route in (self.join, self.resume, self.report):
            self.router.post(f"/{route.__name__}")(route)

    async def code_in(self, request: Request) -> str:
        """After too many wrong codes, a right one is refused too. Otherwise guessing could go on."""
        typed = await read_body(request, Typed, 500)
        if not (self.wrong_here.has(caller(request)) and self.wrong_anywhere.has()):
            raise Refusal(429, phrase("There have been too many wrong codes. Wait a minute, then try again."))
        return as_meant(typed.code)

    def wrong(self, request: Request, words: str) -> Refusal:
        self.wrong_here.take(caller(request))
        self.wrong_anywhere.take()
        return Refusal(404, words)

    async def join(self, request: Request) -> Response:
        code = await self.code_in(request)
        if len(code) == PASS_LENGTH:
            raise self.wrong(request, phrase("That looks like a pass. Type it under Been here before?"))
        room = next(iter(self.store.rooms("code = ?", code)), None)
        if room is None:
            raise self.wrong(request, phrase("No class has that code. Check it against the board."))
        if not room.is_open:
            raise Refusal(403, phrase("Your teacher has closed joining. If you have a pass, use that."))
        try:
            with self.store.db:
                return self.seat(*self.store.add_pupil(room))
        except BadValueError as error:
            raise Refusal(403, str(error)) from None

    async def resume(self, request: Request) -> Response:
        code = await self.code_in(request)
        if len(code) == CODE_LENGTH:
            raise self.wrong(
                request, phrase("That looks like a class code. If you have no pass yet, you are new here.")
            )
        pupil = next(iter(self.store.pupils("pass = ?", digest(code))), None)
        if pupil is None:
            raise self.wrong(
                request,
                phrase("That pass is not right. It has 9 letters and numbers. Your teacher can make a new one."),
            )
        if not self.resumes.take(pupil.id):
            raise Refusal(429, phrase("That is too fast. Wait a minute, then try again."))
        with self.store.db:
            return self.seat(pupil, code)

    def room_of(self, pupil: Pupil) -> Room:
        return self.store.rooms("id = ?", pupil.room)[0]

    def seat(self, pupil: Pupil, code: str) -> Response:
        """A newcomer is not sent anywhere by an earlier order, so that there is time to write down the pass."""
        room, marks, token = self.room_of(pupil), self.store.marks(pupil), self.store.add_seat(pupil)
        names = {"nickname": pupil.nickname, "room": room.name, "pass_code": spaced(code)}
        return answer(token=token, marks=marks, order=room.orders, **names, **self.copies(pupil, None))

    def copies(self, pupil: Pupil, wanted: list[str] | None) -> dict[str, Any]:
        """What the class has of a pupil's work, with the records that are wanted, or with all of them."""
        work = {} if wanted == [] else self.store.work(pupil)
        work = {name: record for name, record in work.items() if wanted is None or name in wanted}
        return {"stored": self.store.fingerprints(pupil), "changed": self.store.changed(pupil), "work": work}

    async def report(self, request: Request) -> Response:
        token = token_of(request)
        if (pupil := self.store.seated(token)) and not self.reports.take(pupil.id):
            raise Refusal(429, phrase("That is too fast."))
        report = pupil and await read_body(request, Report, MOST_BYTES)
        if not report or not (pupil := self.store.seated(token)):  # They may have been removed while it arrived.
            return JSONResponse({"mazepup": 1, "gone": "removed"}, 401)
        if not self.store.is_valid_seat(token):
            return answer(gone="pass")
        room = self.room_of(pupil)
        with self.store.db:
            for name, text in report.events.items():
                with suppress(ValidationError):  # A damaged event must not hold up those behind it.
                    if len(text) <= LONGEST_EVENT:
                        self.take(pupil, room, name, EVENT.validate_json(text))
            if report.events:
                self.store.trim_events(pupil)
            if report.work:
                self.store.keep_work(pupil, report.work, report.over, self.school.clock())
            slip = self.school.slip_for(pupil, room)
            self.school.hear(pupil, room, report.route)
        is_recent = self.school.clock() - room.ordered_at < ORDERS_LAST
        hands = self.hands(pupil, room) if is_recent and room.question is not None else None
        return answer(
            gone="",
            every=EVERY_IN_A_QUIZ if hands else EVERY,
            order=room.orders,
            go=room.go if is_recent else "",
            hands=hands,
            study=SLIPS.get(slip),
            **self.copies(pupil, report.wanted),
        )

    def take(self, pupil: Pupil, room: Room, name: str, event: Try | Curve | Vote) -> None:
        tasks = self.school.served  # A lab that is still open may have tasks that are not served today.
        if isinstance(event, Try):
            if event.place not in tasks:
                return
            event.why, event.cause = (key if is_a_reason(key) else "" for key in (event.why, event.cause))
            if event.answer is not None and tasks[event.place].has_board:
                add_entry(self.store, pupil, f"{name}+", event.place, event.answer)
        elif isinstance(event, Vote):
            if not room.takes_votes_on(event.place):
                return
        elif event.place != "maze" and event.place.removeprefix("task/") not in tasks:
            return
        details = event.model_dump_json(exclude={"kind", "place", "answer"})
        self.store.add_event(pupil, name, event.kind, event.place, details)

    def hands(self, pupil: Pupil, room: Room) -> dict[str, Any]:
        query = "SELECT details FROM events WHERE pupil = ? AND kind = 'vote' AND place = ? ORDER BY id DESC"
        said = json.loads(self.store.one(query, pupil.id, room.ballot) or "{}").get("said")
        return {"question": room.question, "place": room.ballot, "shown": bool(room.is_shown), "said": said}
